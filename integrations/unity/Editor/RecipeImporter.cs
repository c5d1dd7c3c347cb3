using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Worldloom
{
    [ScriptedImporter(1, "loom")]
    sealed class RecipeImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var recipe = ScriptableObject.CreateInstance<Recipe>();
            recipe.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("recipe", recipe);
            context.SetMainObject(recipe);
        }
    }
}
