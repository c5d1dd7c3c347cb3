// Drives the bindings under Mono, for tests/tests/product/integrations. That file describes the commands.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Worldloom;

static class Probe
{
    static void Main(string[] arguments)
    {
        if (arguments[0] == "open")
        {
            Array.ForEach(arguments.Skip(1).ToArray(), path => Console.WriteLine(Open(path)));
            return;
        }
        using (var world = new World(File.ReadAllBytes(arguments[1])))
        {
            if (arguments[0] == "dump")
            {
                var edges = arguments.Skip(3).Select(text => float.Parse(text, CultureInfo.InvariantCulture));
                Dump(world, arguments[2], edges.ToArray());
            }
            else
            {
                BindingChecks.Run(world);
                ExportChecks.Run(world, arguments[2]);
            }
        }
    }

    static string Open(string path)
    {
        try
        {
            new World(File.ReadAllBytes(path)).Dispose();
            return "0";
        }
        catch (WorldloomException error)
        {
            return (int)error.Status + " " + error.Message;
        }
    }

    static void Dump(World world, string path, float[] edges)
    {
        var levels = Enumerable.Range(0, (int)world.Info.LevelCount).Select(level => (uint)level);
        using (var file = new BinaryWriter(File.Create(path)))
        using (var list = world.InstancesIn(edges[0], edges[1], edges[2], edges[3]))
        {
            for (uint index = 0; index < list.Count; index++)
            {
                file.Write(System.Text.Encoding.UTF8.GetBytes(list.Text(index, InstanceText.Id)));
                foreach (var level in levels.Concat(new[] { Instances.Interior, Instances.Colliders }))
                {
                    Write(file, list.Mesh(index, level));
                }
                Write(file, list.MergedMesh(index, 1));
            }
        }
    }

    static void Write(BinaryWriter file, MeshData mesh)
    {
        foreach (var vector in mesh.Positions.Concat(mesh.Normals))
        {
            file.Write(vector.X);
            file.Write(vector.Y);
            file.Write(vector.Z);
        }
        foreach (var uv in mesh.Uvs)
        {
            file.Write(uv.X);
            file.Write(uv.Y);
        }
        file.Write(mesh.Colours);
        Array.ForEach(mesh.Materials, file.Write);
        Array.ForEach(mesh.Indices, file.Write);
    }

    public static void Require(bool holds, string what)
    {
        if (!holds)
        {
            throw new InvalidOperationException("It is not so that " + what);
        }
    }
}
