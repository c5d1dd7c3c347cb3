using System;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Worldloom
{
    public sealed class LayerPlan
    {
        public string Name, ColourFile, NormalFile;
        public float SpanM;
    }

    /// <summary>A tree as a terrain keeps it.</summary>
    public struct TreePlan
    {
        /// <summary>From 0 to 1 across the terrain, and up its height.</summary>
        public Float3 Position;
        /// <summary>Radians about Y.</summary>
        public float Rotation;
        public float Scale;
    }

    /// <summary>One Terrain, with its arrays as TerrainData takes them.</summary>
    public sealed class TerrainPlan
    {
        const int LayersPerSplatMap = 4;

        public readonly int Resolution;
        public readonly Float3 Position, Size;
        public readonly LayerPlan[] Layers;
        public readonly string[] SplatFiles;
        readonly string heightsPath;

        internal TerrainPlan(string folder, JToken terrain)
        {
            Resolution = (int)terrain["resolution"];
            Position = ExportFolder.Point(terrain["position"]);
            Size = ExportFolder.Point(terrain["size"]);
            SplatFiles = terrain["weights"].Select(file => (string)file).ToArray();
            heightsPath = Path.Combine(folder, (string)terrain["heights"]);
            Layers = terrain["materials"].Select(layer => new LayerPlan
            {
                Name = (string)layer["layer"],
                ColourFile = (string)layer["colour"],
                NormalFile = (string)layer["normal"],
                SpanM = (float)layer["span_m"],
            }).ToArray();
        }

        public int SplatResolution
        {
            get { return Resolution - 1; }
        }

        /// <summary>From 0 to 1, by row from the south and then by column.</summary>
        public float[,] Heights()
        {
            var heights = new float[Resolution, Resolution];
            using (var reader = new BinaryReader(File.OpenRead(heightsPath)))
            {
                for (var z = 0; z < Resolution; z++)
                {
                    for (var x = 0; x < Resolution; x++)
                    {
                        heights[z, x] = reader.ReadUInt16() / (float)ushort.MaxValue;
                    }
                }
            }
            return heights;
        }

        /// <summary>By row from the south, column and layer.</summary>
        /// <param name="decode">Gives a picture's RGBA from its bottom row up, as Unity loads it.</param>
        public float[,,] Alphamaps(Func<string, byte[]> decode)
        {
            var side = SplatResolution;
            var splats = SplatFiles.Select(decode).ToArray();
            var weights = new float[side, side, Layers.Length];
            for (var pixel = 0; pixel < side * side; pixel++)
            {
                for (var layer = 0; layer < Layers.Length; layer++)
                {
                    var splat = splats[layer / LayersPerSplatMap];
                    var share = splat[LayersPerSplatMap * pixel + layer % LayersPerSplatMap];
                    weights[pixel / side, pixel % side, layer] = share / 255f;
                }
            }
            return weights;
        }

        public TreePlan Tree(Placement copy)
        {
            var at = copy.Position;
            return new TreePlan
            {
                Position = new Float3(
                    (at.X - Position.X) / Size.X, (at.Y - Position.Y) / Size.Y, (at.Z - Position.Z) / Size.Z),
                Rotation = 2 * (float)Math.Atan2(copy.Rotation.Y, copy.Rotation.W),
                Scale = copy.Scale.Y,
            };
        }
    }
}
