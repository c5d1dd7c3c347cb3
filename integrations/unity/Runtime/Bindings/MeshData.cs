using System;

namespace Worldloom
{
    /// <summary>A mesh, copied out of the library. Its triangles are anticlockwise from outside.</summary>
    public sealed class MeshData
    {
        /// <summary>The world position that the positions are measured from.</summary>
        public Float3 Origin;
        public Float3[] Positions, Normals;
        public Float4[] Tangents;
        /// <summary>To be divided by the material's span. V runs up the picture.</summary>
        public Float2[] Uvs;
        /// <summary>Four for each vertex: red, green and blue in sRGB, and alpha.</summary>
        public byte[] Colours;
        /// <summary>For each vertex.</summary>
        public ushort[] Materials;
        /// <summary>For each vertex, its instance's level of detail.</summary>
        public byte[] Levels;
        public int[] Indices;
        /// <summary>Only a merged mesh has any.</summary>
        public MeshPart[] Parts;
        /// <summary>Only ground cover has any.</summary>
        public Copy[] Copies;
        public bool TakesGroundColour;

        /// <summary>Copies a mesh, and releases its handle.</summary>
        internal static MeshData Take(uint handle)
        {
            try
            {
                MeshInfo info;
                Native.Check(Native.wl_mesh_info(handle, out info));
                return new MeshData
                {
                    Origin = info.Origin,
                    TakesGroundColour = info.TakesGroundColour,
                    Positions = Read<Float3>(handle, MeshArray.Positions),
                    Normals = Read<Float3>(handle, MeshArray.Normals),
                    Tangents = Read<Float4>(handle, MeshArray.Tangents),
                    Uvs = Read<Float2>(handle, MeshArray.Uvs),
                    Colours = Read<byte>(handle, MeshArray.Colours),
                    Materials = Read<ushort>(handle, MeshArray.Materials),
                    Levels = Read<byte>(handle, MeshArray.Levels),
                    Indices = Read<int>(handle, MeshArray.Indices),
                    Parts = Read<MeshPart>(handle, MeshArray.Parts),
                    Copies = Read<Copy>(handle, MeshArray.Copies),
                };
            }
            finally
            {
                Native.wl_release(handle);
            }
        }

        internal static MeshData TakeMerged(World world, uint handle)
        {
            try
            {
                uint merged;
                world.Check(Native.wl_mesh_merge(world.Handle, handle, out merged));
                return Take(merged);
            }
            finally
            {
                Native.wl_release(handle);
            }
        }

        static T[] Read<T>(uint handle, MeshArray array) where T : struct
        {
            return Native.Array<T>((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.wl_mesh_array(handle, array, buffer, capacity, out size));
        }
    }

    /// <summary>A picture, copied out of the library.</summary>
    public sealed class Image
    {
        /// <summary>No different texture of the world has it.</summary>
        public string Name;
        public ImageInfo Size;
        /// <summary>RGBA, from the top row down, and layer after layer.</summary>
        public byte[] Pixels;

        internal static Image Take(uint handle)
        {
            try
            {
                var image = new Image
                {
                    Name = Native.Text((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                        Native.wl_image_name(handle, buffer, capacity, out size)),
                    Pixels = Native.Array<byte>((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                        Native.wl_image_pixels(handle, buffer, capacity, out size)),
                };
                Native.Check(Native.wl_image_info(handle, out image.Size));
                return image;
            }
            finally
            {
                Native.wl_release(handle);
            }
        }
    }
}
