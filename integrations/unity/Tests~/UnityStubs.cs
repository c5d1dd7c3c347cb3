// The parts of Unity's API that the package uses, with the signatures in Unity's manual and no behaviour. Compiling
// against these finds the package's own slips. It cannot show that Unity agrees.

using System;

#pragma warning disable 649, 660, 661

namespace UnityEngine
{
    public class Object
    {
        public string name;
        public static void Destroy(Object it) { }
        public static void DestroyImmediate(Object it) { }
    }

    public class ScriptableObject : Object { public static T CreateInstance<T>() { return default(T); } }
    public class PreferBinarySerialization : Attribute { }
    public class HideInInspector : Attribute { }
    public class TextAreaAttribute : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector4 { public Vector4(float x, float y, float z, float w) { } }
    public struct Color32 { public byte r, g, b, a; }

    public struct Vector3
    {
        public float x, y, z;
        public static Vector3 zero;
        public Vector3(float x, float y, float z) : this() { }
        public static float Distance(Vector3 a, Vector3 b) { return 0; }
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
        public static Quaternion Euler(float x, float y, float z) { return default(Quaternion); }
        public static Quaternion LookRotation(Vector3 forward) { return default(Quaternion); }
    }

    public struct Color
    {
        public static Color white;
        public Color(float r, float g, float b, float a) { }
        public static Color operator *(Color colour, float factor) { return colour; }
        public static implicit operator Color32(Color colour) { return default(Color32); }
    }

    public static class Mathf { public const float Deg2Rad = 0.017453292f; }
    public static class Resources { public static T[] LoadAll<T>(string path) { return null; } }
    public enum PrimitiveType { Quad }

    public class GameObject : Object
    {
        public Transform transform;
        public GameObject(string name) { }
        public static GameObject CreatePrimitive(PrimitiveType type) { return null; }
        public T AddComponent<T>() where T : Component { return null; }
        public T GetComponent<T>() { return default(T); }
        public T[] GetComponentsInChildren<T>(bool includeInactive) { return null; }
    }

    public class Component : Object
    {
        public Transform transform;
        public T GetComponent<T>() { return default(T); }
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position, localPosition, localScale;
        public Quaternion rotation, localRotation;
        public void SetParent(Transform parent, bool worldPositionStays = true) { }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
        public Vector3 InverseTransformPoint(Vector3 point) { return point; }
    }

    public class MonoBehaviour : Component { public bool enabled; }
    public class Camera : Component { public static Camera main; public float fieldOfView; public int pixelHeight; }
    public class Collider : Component { }
    public class MeshCollider : Collider { public Mesh sharedMesh; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Renderer : Component { public Material sharedMaterial; public Material[] sharedMaterials; }
    public class MeshRenderer : Renderer { }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }

    public class LODGroup : Component
    {
        public float size;
        public Vector3 localReferencePoint;
        public void SetLODs(LOD[] lods) { }
    }

    public class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat;
        public Vector3[] vertices, normals;
        public Vector4[] tangents;
        public Vector2[] uv;
        public Color[] colors;
        public int subMeshCount;
        public void SetTriangles(int[] triangles, int trianglesStart, int trianglesLength, int submesh) { }
    }

    public class Material : Object
    {
        public bool enableInstancing;
        public Material(Material source) { }
        public void SetColor(string name, Color value) { }
        public void SetFloat(string name, float value) { }
        public void SetTexture(string name, Texture2D value) { }
    }

    public enum TextureFormat { RGBA32 }
    public enum TextureWrapMode { Repeat, Clamp, Mirror }
    public enum FilterMode { Point, Trilinear }

    public class Texture2D : Object
    {
        public TextureWrapMode wrapModeU, wrapModeV;
        public FilterMode filterMode;
        public int anisoLevel;
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) { }
        public void SetPixelData<T>(T[] data, int mipLevel) { }
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) { }
        public bool LoadImage(byte[] data) { return true; }
        public Color32[] GetPixels32() { return null; }
    }

    public class TreePrototype { public GameObject prefab; }
    public class TerrainLayer : Object { public Texture2D diffuseTexture, normalMapTexture; public Vector2 tileSize; }

    public struct TreeInstance
    {
        public int prototypeIndex;
        public Vector3 position;
        public float rotation, widthScale, heightScale;
        public Color32 color, lightmapColor;
    }

    public class TerrainData : Object
    {
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public TreePrototype[] treePrototypes;
        public void SetHeights(int xBase, int yBase, float[,] heights) { }
        public void SetAlphamaps(int x, int y, float[,,] map) { }
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap) { }
    }

    public class Terrain : Component
    {
        public float heightmapPixelError;
        public static GameObject CreateTerrainGameObject(TerrainData data) { return null; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt32 }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string itemName, bool isValidateFunction = false) { } }
    public static class Selection { public static Object activeObject; }
    public enum TextureImporterType { Default, NormalMap }

    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) { return null; }
        public void SaveAndReimport() { }
    }

    public class TextureImporter : AssetImporter
    {
        public int maxTextureSize;
        public bool sRGBTexture;
        public TextureImporterType textureType;
    }

    public static class AssetDatabase
    {
        public static string GetAssetPath(Object asset) { return null; }
        public static bool IsValidFolder(string path) { return true; }
        public static string CreateFolder(string parentFolder, string newFolderName) { return null; }
        public static T LoadAssetAtPath<T>(string path) where T : Object { return null; }
        public static void CreateAsset(Object asset, string path) { }
        public static void SaveAssets() { }
    }

    public static class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject root, string path) { return null; }
        public static Object InstantiatePrefab(Object asset, Transform parent) { return null; }
    }

    public static class EditorUtility
    {
        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
        public static bool DisplayDialog(string title, string message, string ok) { return true; }
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public class AssetImportContext
    {
        public string assetPath;
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) { }
    }
}
