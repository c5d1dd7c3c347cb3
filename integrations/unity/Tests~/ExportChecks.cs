// Holds what the menu command would give Unity against the world that the folder was exported from.

using System;
using System.IO;
using System.Linq;
using System.Text;
using Worldloom;

static class ExportChecks
{
    public static void Run(World world, string folder)
    {
        var export = new ExportFolder(folder);
        Probe.Require(export.Tiles.Count == 4, "every tile is read");
        foreach (var tile in export.Tiles)
        {
            CheckTerrain(world, tile.Terrain, folder);
            tile.Groups.Concat(tile.Scatters.Select(it => it.Group)).ToList().ForEach(it => CheckGroup(it, folder));
            foreach (var scatter in tile.Scatters.Where(it => it.IsPlant).Take(5))
            {
                CheckTree(world, tile.Terrain, tile.Terrain.Tree(scatter.Copies[0]));
            }
        }
        var groups = export.Tiles.SelectMany(tile => tile.Groups).ToList();
        Probe.Require(groups.Any(it => it.Name.EndsWith("_proxy") && it.Levels[0].Mesh == null), "a town has a proxy");
        Probe.Require(groups.Any(it => it.Name.StartsWith("interior_")), "there are interiors");
        Probe.Require(export.Tiles.Any(it => it.WaterFile != null && it.CollidersFile != null), "there is water");

        var marker = export.Markers.Single(it => it.Type == "spawn");
        var place = ForUnity.Point(marker.Position, world.Info);
        Probe.Require(Math.Abs(world.GroundAt(place.X, place.Z).HeightM - place.Y) < 0.5, "a marker is on the ground");
    }

    static void CheckTerrain(World world, TerrainPlan terrain, string folder)
    {
        var heights = terrain.Heights();
        var errorsM = Enumerable.Range(0, 200).Select(sample =>
        {
            int x = sample * 37 % terrain.Resolution, z = sample * 101 % terrain.Resolution;
            var steps = terrain.Resolution - 1f;
            var at = InWorld(world, terrain, new Float3(x / steps, heights[z, x], z / steps));
            return Math.Abs(world.GroundAt(at.X, at.Z).HeightM - at.Y);
        });
        Probe.Require(errorsM.Average() < 0.05, "the terrain has the world's heights");

        // The test's driver has decoded each splat map, from its bottom row up.
        var weights = terrain.Alphamaps(file => File.ReadAllBytes(Path.Combine(folder, file + ".rgba")));
        var maps = world.GroundMaps(256);
        var side = terrain.SplatResolution;
        var agreed = Enumerable.Range(0, 200).Count(sample =>
        {
            int x = sample * 37 % side, z = sample * 101 % side;
            var at = InWorld(world, terrain, new Float3((x + 0.5f) / side, 0, (z + 0.5f) / side));
            var pixel = (int)(at.Z / world.Info.DepthM * 256) * 256 + (int)(at.X / world.Info.WidthM * 256);
            var layers = Enumerable.Range(0, terrain.Layers.Length).ToList();
            return layers.OrderBy(layer => weights[z, x, layer]).Last()
                == layers.OrderBy(layer => maps.Pixels[4 * ((1 + layer / 4) * 256 * 256 + pixel) + layer % 4]).Last();
        });
        Probe.Require(agreed > 170, "the terrain has the world's layers, at " + agreed + " places of 200");
    }

    static Float3 InWorld(World world, TerrainPlan terrain, Float3 fraction)
    {
        Float3 corner = terrain.Position, size = terrain.Size;
        var point = new Float3(
            corner.X + fraction.X * size.X, corner.Y + fraction.Y * size.Y, corner.Z + fraction.Z * size.Z);
        return ForUnity.Point(point, world.Info);
    }

    /// <summary>Unity refuses transitions that do not fall, or that are above 1.</summary>
    static void CheckGroup(LodGroupPlan group, string folder)
    {
        var ends = group.Levels.Select(level => level.UntilScreenHeight).ToList();
        Probe.Require(ends[0] < 1 && ends.Zip(ends.Skip(1), (a, b) => a > b).All(it => it), group.Name + " switches");
        var isDrawn = group.Levels.Any(level => level.Mesh != null && Has(level.Mesh, folder));
        Probe.Require(isDrawn, group.Name + " is drawn");
    }

    static bool Has(MeshSource source, string folder)
    {
        using (var file = new BinaryReader(File.OpenRead(Path.Combine(folder, source.File))))
        {
            const int HeaderBytes = 12;
            file.ReadBytes(HeaderBytes);
            var length = file.ReadInt32();
            file.ReadInt32();
            var json = Encoding.UTF8.GetString(file.ReadBytes(length));
            return source.Node == null || json.Contains("{\"name\":\"" + source.Node + "\",\"mesh\"");
        }
    }

    static void CheckTree(World world, TerrainPlan terrain, TreePlan tree)
    {
        var at = InWorld(world, terrain, tree.Position);
        var near = world.InstancesIn(at.X - 0.01f, at.Z - 0.01f, at.X + 0.01f, at.Z + 0.01f);
        Probe.Require(near.Count == 1 && Math.Abs(near.Info(0).Position.Y - at.Y) < 0.01, "a tree is where it grows");
        // Unity turns +Z towards +X, and its +Z is north.
        var heading = near.Info(0).Heading;
        var apart = Math.Abs(Math.Sin(tree.Rotation) - Math.Sin(heading))
            + Math.Abs(Math.Cos(tree.Rotation) + Math.Cos(heading));
        Probe.Require(apart < 0.01, "a tree faces as it grew");
    }
}
