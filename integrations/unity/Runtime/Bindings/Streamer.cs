using System.Collections.Generic;

namespace Worldloom
{
    /// <summary>What has changed since a streamer's last update. The meshes are merged, but for the ground's.</summary>
    public sealed class Changes
    {
        public readonly Dictionary<ulong, MeshData> Added = new Dictionary<ulong, MeshData>();
        public readonly List<ulong> Removed = new List<ulong>();
        /// <summary>Null if it is the same.</summary>
        public MeshData Ground;
        /// <summary>Null if it is the same.</summary>
        public List<MeshData> Cover;
        /// <summary>False if another update from the same place would give finer meshes.</summary>
        public bool IsFinished;
    }

    /// <summary>Keeps a world's meshes at their levels of detail round a camera.</summary>
    public sealed class Streamer : Resource
    {
        readonly World world;
        HashSet<ulong> keys = new HashSet<ulong>();

        public Streamer(World world) : base(Create(world))
        {
            this.world = world;
        }

        static uint Create(World world)
        {
            uint handle;
            world.Check(Native.wl_streamer_new(world.Handle, out handle));
            return handle;
        }

        /// <summary>It may take a second, so call it off the main thread.</summary>
        public Changes Update(View view)
        {
            UpdateInfo update;
            uint mesh;
            Check(Native.wl_streamer_update(Handle, ref view, out update));
            var changes = new Changes { IsFinished = update.IsFinished };

            var current = new HashSet<ulong>();
            for (uint index = 0; index < update.CellCount; index++)
            {
                CellInfo cell;
                Check(Native.wl_streamer_cell_info(Handle, index, out cell));
                var key = (ulong)cell.KeyHigh << 32 | cell.KeyLow;
                if (cell.TriangleCount > 0 && current.Add(key) && !keys.Remove(key))
                {
                    Check(Native.wl_streamer_cell_mesh(Handle, index, out mesh));
                    changes.Added[key] = MeshData.TakeMerged(world, mesh);
                }
            }
            changes.Removed.AddRange(keys);
            keys = current;

            if (update.HasGroundChanged)
            {
                Check(Native.wl_streamer_ground_mesh(Handle, out mesh));
                changes.Ground = MeshData.Take(mesh);
            }
            if (update.HasCoverChanged)
            {
                changes.Cover = new List<MeshData>();
                for (uint index = 0; index < update.CoverCount; index++)
                {
                    Check(Native.wl_streamer_cover_mesh(Handle, index, out mesh));
                    changes.Cover.Add(MeshData.TakeMerged(world, mesh));
                }
            }
            return changes;
        }
    }
}
