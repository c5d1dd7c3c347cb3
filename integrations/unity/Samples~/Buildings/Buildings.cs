// Lists the buildings in the middle of a world. It needs only the bindings, so it also runs outside Unity.

using System;
using System.IO;
using Worldloom;

public static class Buildings
{
    public static void Main(string[] arguments)
    {
        using (var world = new World(File.ReadAllBytes(arguments[0])))
        using (var near = world.InstancesIn(
            world.Info.WidthM / 4, world.Info.DepthM / 4, world.Info.WidthM * 3 / 4, world.Info.DepthM * 3 / 4))
        {
            for (uint index = 0; index < near.Count; index++)
            {
                if (near.Info(index).Kind == InstanceKind.Building)
                {
                    var mesh = near.MergedMesh(index, 2);
                    Console.WriteLine("{0}: {1} triangles in {2} draws", near.Text(index, InstanceText.Id),
                        mesh.Indices.Length / 3, mesh.Parts.Length);
                }
            }
        }
    }
}
