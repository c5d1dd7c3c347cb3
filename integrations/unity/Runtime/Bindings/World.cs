using System;
using System.Text;

namespace Worldloom
{
    /// <summary>A world that was opened from a .loom file. Any thread may use it.</summary>
    public sealed class World : Resource
    {
        /// <summary>The number of the ground's first material. The others follow it.</summary>
        public const uint FirstGroundMaterial = 65536;

        public readonly WorldInfo Info;

        /// <exception cref="WorldloomException">The bytes are cut short or damaged.</exception>
        public World(byte[] loom) : base(Open(loom))
        {
            Check(Native.wl_world_info(Handle, out Info));
        }

        static uint Open(byte[] loom)
        {
            uint handle;
            var size = (UIntPtr)(loom == null ? 0 : loom.Length);
            // An empty array may be passed as null.
            var bytes = loom != null && loom.Length == 0 ? new byte[1] : loom;
            Native.Check(Native.wl_world_open(bytes, size, out handle));
            return handle;
        }

        /// <summary>The text of layout.json: the towns, doors, roads, markers and more.</summary>
        public string LayoutJson()
        {
            return Native.Text((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.wl_world_layout(Handle, buffer, capacity, out size));
        }

        /// <summary>Row by row from the north.</summary>
        public float[] Heights()
        {
            return Native.Array<float>((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.wl_world_heights(Handle, buffer, capacity, out size));
        }

        public Ground GroundAt(float x, float z)
        {
            Ground ground;
            Check(Native.wl_ground_at(Handle, x, z, out ground));
            return ground;
        }

        public MeshData GroundMesh(uint level)
        {
            uint mesh;
            Check(Native.wl_ground_mesh(Handle, level, out mesh));
            return MeshData.Take(mesh);
        }

        /// <summary>The rivers and lakes.</summary>
        public MeshData WaterMesh()
        {
            uint mesh;
            Check(Native.wl_water_mesh(Handle, out mesh));
            return MeshData.Take(mesh);
        }

        /// <summary>Layer 0 is the ground's colour, and each other has the shares of four ground materials.</summary>
        public Image GroundMaps(uint sidePx)
        {
            uint image;
            Check(Native.wl_ground_maps(Handle, sidePx, out image));
            return Image.Take(image);
        }

        public MaterialInfo Material(uint material)
        {
            MaterialInfo info;
            Check(Native.wl_material_info(Handle, material, out info));
            return info;
        }

        public string MaterialName(uint material)
        {
            return Native.Text((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.wl_material_name(Handle, material, buffer, capacity, out size));
        }

        /// <summary>Null if the material has no such texture.</summary>
        public Image Texture(uint material, TextureSlot slot)
        {
            uint image;
            Check(Native.wl_material_texture(Handle, material, slot, out image));
            return image == 0 ? null : Image.Take(image);
        }

        public Instances InstancesIn(float west, float north, float east, float south)
        {
            uint list;
            Check(Native.wl_instances_in(Handle, west, north, east, south, out list));
            return new Instances(this, list);
        }

        /// <summary>Lists the one instance that has an id, or none.</summary>
        public Instances InstancesWithId(string id)
        {
            uint list;
            Check(Native.wl_instances_with_id(Handle, id == null ? null : Encoding.UTF8.GetBytes(id + "\0"), out list));
            return new Instances(this, list);
        }
    }

    /// <summary>Some of a world's buildings, streets, props and plants, by index.</summary>
    public sealed class Instances : Resource
    {
        /// <summary>In place of a level: the inside of an enterable building, to go with its level 0.</summary>
        public const uint Interior = 256;
        /// <summary>In place of a level: its colliders, as triangles.</summary>
        public const uint Colliders = 257;

        public readonly uint Count;
        readonly World world;

        internal Instances(World world, uint handle) : base(handle)
        {
            this.world = world;
            Check(Native.wl_instances_count(Handle, out Count));
        }

        public InstanceInfo Info(uint index)
        {
            InstanceInfo info;
            Check(Native.wl_instance_info(Handle, index, out info));
            return info;
        }

        public string Text(uint index, InstanceText text)
        {
            return Native.Text((IntPtr buffer, UIntPtr capacity, out UIntPtr size) =>
                Native.wl_instance_text(Handle, index, text, buffer, capacity, out size));
        }

        public Box Bounds(uint index, uint level)
        {
            Box bounds;
            Check(Native.wl_instance_bounds(Handle, index, level, out bounds));
            return bounds;
        }

        public MeshData Mesh(uint index, uint level)
        {
            return MeshData.Take(Inflate(index, level));
        }

        /// <summary>The same mesh with one or two materials, and a part for each.</summary>
        public MeshData MergedMesh(uint index, uint level)
        {
            return MeshData.TakeMerged(world, Inflate(index, level));
        }

        uint Inflate(uint index, uint level)
        {
            uint mesh;
            Check(Native.wl_instance_mesh(Handle, index, level, out mesh));
            return mesh;
        }
    }
}
