using UnityEngine;

namespace Worldloom
{
    /// <summary>What a .loom file becomes when it is imported.</summary>
    [PreferBinarySerialization]
    public sealed class Recipe : ScriptableObject
    {
        [HideInInspector] public byte[] bytes;
    }
}
