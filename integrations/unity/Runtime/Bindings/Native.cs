// The C interface, which integrations/c/include/worldloom.h documents. Nothing in this folder needs Unity.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Worldloom
{
    public enum Status : uint { Ok, BadArgument, BadHandle, BufferTooSmall, BadWorld, InternalError }

    public sealed class WorldloomException : Exception
    {
        public readonly Status Status;

        public WorldloomException(Status status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>Something that the library holds until it is disposed, or collected.</summary>
    public abstract class Resource : IDisposable
    {
        internal uint Handle { get; private set; }

        internal Resource(uint handle)
        {
            Handle = handle;
        }

        ~Resource()
        {
            Release();
        }

        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        void Release()
        {
            if (Handle != 0)
            {
                Native.wl_release(Handle);
                Handle = 0;
            }
        }

        /// <summary>Throws unless a call has succeeded. Until then, this cannot be collected.</summary>
        internal void Check(Status status)
        {
            GC.KeepAlive(this);
            Native.Check(status);
        }
    }

    static class Native
    {
        const string Library = "worldloom_c";

        public delegate Status Filler(IntPtr buffer, UIntPtr capacity, out UIntPtr size);

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new WorldloomException(status, Text(wl_error_message));
            }
        }

        /// <summary>Calls a function that fills a buffer: once for the size, and once for the items.</summary>
        public static T[] Array<T>(Filler fill) where T : struct
        {
            UIntPtr size;
            Check(fill(IntPtr.Zero, UIntPtr.Zero, out size));
            var items = new T[(long)size.ToUInt64() / Marshal.SizeOf(typeof(T))];
            if (items.Length == 0)
            {
                return items;
            }
            var pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            try
            {
                Check(fill(pinned.AddrOfPinnedObject(), size, out size));
                return items;
            }
            finally
            {
                pinned.Free();
            }
        }

        public static string Text(Filler fill)
        {
            var bytes = Array<byte>(fill);
            return Encoding.UTF8.GetString(bytes, 0, bytes.Length - 1);
        }

        [DllImport(Library)]
        public static extern Status wl_error_message(IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_release(uint handle);
        [DllImport(Library)]
        public static extern Status wl_world_open(byte[] bytes, UIntPtr size, out uint world);
        [DllImport(Library)]
        public static extern Status wl_world_info(uint world, out WorldInfo info);
        [DllImport(Library)]
        public static extern Status wl_world_layout(uint world, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_world_heights(uint world, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_ground_at(uint world, float x, float z, out Ground ground);
        [DllImport(Library)]
        public static extern Status wl_ground_mesh(uint world, uint level, out uint mesh);
        [DllImport(Library)]
        public static extern Status wl_ground_maps(uint world, uint sidePx, out uint image);
        [DllImport(Library)]
        public static extern Status wl_water_mesh(uint world, out uint mesh);
        [DllImport(Library)]
        public static extern Status wl_image_info(uint image, out ImageInfo info);
        [DllImport(Library)]
        public static extern Status wl_image_name(uint image, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_image_pixels(uint image, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_material_info(uint world, uint material, out MaterialInfo info);
        [DllImport(Library)]
        public static extern Status wl_material_name(
            uint world, uint material, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_material_texture(uint world, uint material, TextureSlot slot, out uint image);
        [DllImport(Library)]
        public static extern Status wl_mesh_info(uint mesh, out MeshInfo info);
        [DllImport(Library)]
        public static extern Status wl_mesh_array(
            uint mesh, MeshArray array, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_mesh_merge(uint world, uint mesh, out uint merged);
        [DllImport(Library)]
        public static extern Status wl_instances_in(
            uint world, float west, float north, float east, float south, out uint list);
        [DllImport(Library)]
        public static extern Status wl_instances_with_id(uint world, byte[] id, out uint list);
        [DllImport(Library)]
        public static extern Status wl_instances_count(uint list, out uint count);
        [DllImport(Library)]
        public static extern Status wl_instance_info(uint list, uint index, out InstanceInfo info);
        [DllImport(Library)]
        public static extern Status wl_instance_text(
            uint list, uint index, InstanceText text, IntPtr buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library)]
        public static extern Status wl_instance_mesh(uint list, uint index, uint level, out uint mesh);
        [DllImport(Library)]
        public static extern Status wl_instance_bounds(uint list, uint index, uint level, out Box bounds);
        [DllImport(Library)]
        public static extern Status wl_streamer_new(uint world, out uint streamer);
        [DllImport(Library)]
        public static extern Status wl_streamer_update(uint streamer, ref View view, out UpdateInfo update);
        [DllImport(Library)]
        public static extern Status wl_streamer_cell_info(uint streamer, uint index, out CellInfo info);
        [DllImport(Library)]
        public static extern Status wl_streamer_cell_mesh(uint streamer, uint index, out uint mesh);
        [DllImport(Library)]
        public static extern Status wl_streamer_cover_mesh(uint streamer, uint index, out uint mesh);
        [DllImport(Library)]
        public static extern Status wl_streamer_ground_mesh(uint streamer, out uint mesh);
    }
}
