// The header's structs and constants. Lengths are metres: +X is east, +Y up and +Z south.

using System.Runtime.InteropServices;

namespace Worldloom
{
    public enum InstanceKind : uint { Building, Street, Prop, Nature }

    /// <summary>The last three are JSON, in world metres.</summary>
    public enum InstanceText : uint { Id, Generator, Town, Attachments, Interior, Colliders }

    public enum AlphaMode : uint { Opaque, CutOut, Blend }

    public enum Wrap : uint { Repeat, Clamp, Mirror }

    public enum TextureSlot : uint { Colour, Normal, Roughness, Emission }

    enum MeshArray : uint { Positions, Normals, Uvs, Colours, Tangents, Materials, Levels, Indices, Parts, Copies }

    [StructLayout(LayoutKind.Sequential)]
    public struct Float2
    {
        public float X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Float3
    {
        public float X, Y, Z;

        public Float3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Float4
    {
        public float X, Y, Z, W;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Float3 Min, Max;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct WorldInfo
    {
        public float WidthM, DepthM, SeaLevelM, LowestM, HighestM, Hour;
        public uint LevelCount;
        public bool IsIsland;
        public uint HeightColumns, HeightRows, GroundMapSidePx, GroundMaterialCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Ground
    {
        public float HeightM;
        public Float3 Normal;
        public float WaterLevelM;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ImageInfo
    {
        public uint Width, Height, Layers;
    }

    /// <summary>A material in glTF's metallic-roughness model. Colours are in sRGB, from 0 to 1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MaterialInfo
    {
        public Float4 Colour;
        public Float3 Emission;
        public float EmissionStrength, Metallic, Roughness, SpanM;
        public AlphaMode Alpha;
        public float Cutoff;
        public Wrap WrapU, WrapV;
        public bool IsTwoSided, IsUnlit, IsPixelated;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct MeshInfo
    {
        public Float3 Origin;
        public uint VertexCount, TriangleCount;
        public bool TakesGroundColour;
    }

    /// <summary>One draw call of a merged mesh.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MeshPart
    {
        public uint Material, FirstIndex, IndexCount;
    }

    /// <summary>Where one tuft of ground cover stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Copy
    {
        public Float3 Position;
        public float Heading, Scale;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct InstanceInfo
    {
        public Float3 Position;
        public float Heading, Scale;
        public InstanceKind Kind;
        public bool IsEnterable;
    }

    /// <summary>Where the camera is, and what may be spent on it. A budget of 0 is the default.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct View
    {
        public Float3 Eye;
        /// <summary>Vertical, in radians.</summary>
        public float FieldOfView;
        public float HeightPx;
        public uint MostTriangles, MostGroundTriangles;
        public float CoverReachM, InteriorReachM;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct UpdateInfo
    {
        public uint CellCount, CoverCount;
        public bool IsFinished, HasGroundChanged, HasCoverChanged;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct CellInfo
    {
        public uint KeyLow, KeyHigh;
        public Box Bounds;
        public uint TriangleCount;
    }
}
