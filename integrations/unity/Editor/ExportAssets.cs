using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Worldloom
{
    /// <summary>Finds what Unity has imported from an export, and saves what is made of it in Prefab/.</summary>
    sealed class ExportAssets
    {
        /// <summary>The atlas is this tall, and Unity would shrink it to 2048.</summary>
        const int MaxTextureSidePx = 8192;

        readonly string folder;
        readonly Dictionary<string, Material> materials = new Dictionary<string, Material>();

        public ExportAssets(string folder)
        {
            this.folder = folder;
        }

        public string PathOf(string file)
        {
            return folder + "/" + file;
        }

        public void Prepare()
        {
            if (!AssetDatabase.IsValidFolder(PathOf("Prefab")))
            {
                AssetDatabase.CreateFolder(folder, "Prefab");
            }
            foreach (var path in Directory.GetFiles(folder, "*.png", SearchOption.AllDirectories))
            {
                var importer = (TextureImporter)AssetImporter.GetAtPath(path.Replace('\\', '/'));
                var isNormalMap = path.EndsWith("-normal.png") || path.EndsWith(".normal.png");
                if (Path.GetFileName(path).StartsWith("the_atlas") || isNormalMap)
                {
                    importer.maxTextureSize = MaxTextureSidePx;
                    importer.sRGBTexture = !isNormalMap && !path.EndsWith("-roughness.png");
                    importer.textureType = isNormalMap ? TextureImporterType.NormalMap : TextureImporterType.Default;
                    importer.SaveAndReimport();
                }
            }
        }

        public T Load<T>(string file) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(PathOf(file));
            if (asset == null)
            {
                throw new IOException(PathOf(file) + " has not been imported. A .glb needs the package glTFast.");
            }
            return asset;
        }

        public void Save(Object asset, string name)
        {
            AssetDatabase.CreateAsset(asset, PathOf("Prefab/" + name));
        }

        public GameObject SavePrefab(GameObject model, string name)
        {
            return PrefabUtility.SaveAsPrefabAsset(model, PathOf("Prefab/" + name + ".prefab"));
        }

        public MeshFilter[] MeshesOf(string file)
        {
            return file == null ? new MeshFilter[0] : Load<GameObject>(file).GetComponentsInChildren<MeshFilter>(true);
        }

        /// <summary>glTFast may put a node's further primitives in children of it.</summary>
        public MeshFilter[] Find(MeshSource source)
        {
            return Array.FindAll(MeshesOf(source.File), mesh => source.Node == null || mesh.name == source.Node
                || (mesh.transform.parent != null && mesh.transform.parent.name == source.Node));
        }

        public static GameObject PlacedLike(MeshFilter source, Transform parent)
        {
            var copy = new GameObject(source.name);
            copy.transform.SetPositionAndRotation(source.transform.position, source.transform.rotation);
            copy.transform.SetParent(parent, true);
            return copy;
        }

        public Renderer CopyRenderer(MeshFilter source, Transform parent)
        {
            var copy = PlacedLike(source, parent);
            copy.AddComponent<MeshFilter>().sharedMesh = source.sharedMesh;
            var renderer = copy.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = Array.ConvertAll(source.GetComponent<MeshRenderer>().sharedMaterials, Shared);
            return renderer;
        }

        /// <summary>Each file brings its own copy of a material. One copy lets Unity batch them.</summary>
        Material Shared(Material own)
        {
            if (!materials.ContainsKey(own.name))
            {
                materials[own.name] = new Material(own) { enableInstancing = true };
                Save(materials[own.name], own.name + ".mat");
            }
            return materials[own.name];
        }
    }
}
