using System;

namespace Worldloom
{
    /// <summary>
    /// Converts to Unity's conventions. Its axes are left-handed, with +Z north and the world's south-west corner at
    /// the origin, as in an exported folder.
    /// </summary>
    public static class ForUnity
    {
        static readonly float[] Linear = LinearTable();

        /// <summary>Converts a point either way.</summary>
        public static Float3 Point(Float3 point, WorldInfo world)
        {
            return new Float3(point.X, point.Y, world.DepthM - point.Z);
        }

        /// <summary>Converts a mesh of instances in place. Its UVs then count repeats of its textures.</summary>
        public static void ConvertInstances(MeshData mesh, World world)
        {
            var material = -1;
            var spanM = 1f;
            for (var vertex = 0; vertex < mesh.Uvs.Length; vertex++)
            {
                if (mesh.Materials[vertex] != material)
                {
                    material = mesh.Materials[vertex];
                    spanM = world.Material((uint)material).SpanM;
                }
                mesh.Uvs[vertex].X /= spanM;
                mesh.Uvs[vertex].Y /= spanM;
            }
            Mirror(mesh, world.Info);
        }

        /// <summary>Converts ground or water in place. Its UVs then run from 0 to 1 across the world.</summary>
        public static void ConvertLand(MeshData mesh, WorldInfo world)
        {
            for (var vertex = 0; vertex < mesh.Uvs.Length; vertex++)
            {
                mesh.Uvs[vertex].X = mesh.Positions[vertex].X / world.WidthM;
                mesh.Uvs[vertex].Y = 1 - mesh.Positions[vertex].Z / world.DepthM;
            }
            Mirror(mesh, world);
        }

        /// <summary>Returns a mesh's colours in linear light.</summary>
        public static Float4[] Colours(MeshData mesh)
        {
            var colours = new Float4[mesh.Positions.Length];
            for (var vertex = 0; vertex < colours.Length; vertex++)
            {
                colours[vertex].X = Linear[mesh.Colours[4 * vertex]];
                colours[vertex].Y = Linear[mesh.Colours[4 * vertex + 1]];
                colours[vertex].Z = Linear[mesh.Colours[4 * vertex + 2]];
                colours[vertex].W = mesh.Colours[4 * vertex + 3] / 255f;
            }
            return colours;
        }

        /// <summary>Returns an image's first layer from its bottom row up.</summary>
        public static byte[] Pixels(Image image)
        {
            var rowBytes = 4 * (int)image.Size.Width;
            var height = (int)image.Size.Height;
            var pixels = new byte[rowBytes * height];
            for (var row = 0; row < height; row++)
            {
                Buffer.BlockCopy(image.Pixels, row * rowBytes, pixels, (height - 1 - row) * rowBytes, rowBytes);
            }
            return pixels;
        }

        static void Mirror(MeshData mesh, WorldInfo world)
        {
            mesh.Origin = Point(mesh.Origin, world);
            for (var vertex = 0; vertex < mesh.Positions.Length; vertex++)
            {
                mesh.Positions[vertex].Z *= -1;
                mesh.Normals[vertex].Z *= -1;
                mesh.Tangents[vertex].Z *= -1;
                // A mirror reverses a cross product, and so the bitangent.
                mesh.Tangents[vertex].W *= -1;
            }
            for (var first = 0; first < mesh.Indices.Length; first += 3)
            {
                Array.Reverse(mesh.Indices, first, 3);
            }
        }

        static float[] LinearTable()
        {
            var table = new float[256];
            for (var value = 0; value < table.Length; value++)
            {
                var srgb = value / 255.0;
                table[value] = (float)(srgb <= 0.04045 ? srgb / 12.92 : Math.Pow((srgb + 0.055) / 1.055, 2.4));
            }
            return table;
        }
    }
}
