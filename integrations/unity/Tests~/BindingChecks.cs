// Checks the bindings' structs, their errors, their streamer, and their conversion to Unity's axes.

using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using Worldloom;

static class BindingChecks
{
    public static void Run(World world)
    {
        var town = JObject.Parse(world.LayoutJson())["towns"].OrderBy(it => it["buildings"].Count()).Last();
        var building = world.InstancesWithId((string)town["buildings"][0]["id"]);
        Probe.Require(building.Count == 1, "a building is found by its id");
        CheckStructs(world, building);
        CheckErrors(world, building);
        CheckUnityAxes(world, building.MergedMesh(0, 0));
        CheckStreaming(world, building.Info(0).Position);
    }

    static void CheckStructs(World world, Instances building)
    {
        var info = world.Info;
        Probe.Require(world.Heights().Length == info.HeightColumns * info.HeightRows, "the heights fill their grid");
        Probe.Require(world.Heights().Max() == info.HighestM, "the highest ground is known");
        var at = building.Info(0).Position;
        var bounds = building.Bounds(0, 3);
        Probe.Require(building.Info(0).Kind == InstanceKind.Building, "a building is one");
        Probe.Require(bounds.Min.X < at.X && at.X < bounds.Max.X, "a building stands in its bounds");
        Probe.Require(world.GroundAt(at.X, at.Z).Normal.Y > 0.7, "the ground faces up");

        var atlas = building.MergedMesh(0, 0).Parts[0].Material;
        var material = world.Material(atlas);
        Probe.Require(material.WrapU == Wrap.Repeat && material.WrapV == Wrap.Clamp, "the atlas repeats along U");
        Probe.Require(world.MaterialName(atlas).StartsWith("Atlas"), "a merged mesh has the atlas");
        var image = world.Texture(atlas, TextureSlot.Colour);
        Probe.Require(image.Pixels.Length == 4 * image.Size.Width * image.Size.Height, "the atlas has its pixels");
        Probe.Require(world.Texture(World.FirstGroundMaterial, TextureSlot.Emission) == null, "grass does not glow");
    }

    static void CheckErrors(World world, Instances building)
    {
        Fails(Status.BadArgument, () => new World(null));
        Fails(Status.BadArgument, () => world.InstancesWithId(null));
        Fails(Status.BadArgument, () => building.Mesh(1, 0));
        var stale = world.InstancesIn(0, 0, 1, 1);
        stale.Dispose();
        Fails(Status.BadHandle, () => stale.Info(0));
    }

    static void Fails(Status status, Func<object> call)
    {
        try
        {
            call();
        }
        catch (WorldloomException error)
        {
            Probe.Require(error.Status == status && error.Message.Length > 0, "the error is " + status);
            return;
        }
        Probe.Require(false, "a call fails with " + status);
    }

    /// <summary>In Unity, the cross product of a front face's first two edges points outwards.</summary>
    static void CheckUnityAxes(World world, MeshData mesh)
    {
        var southM = mesh.Origin.Z + mesh.Positions[0].Z;
        ForUnity.ConvertInstances(mesh, world);
        Probe.Require(Math.Abs(mesh.Origin.Z + mesh.Positions[0].Z + southM - world.Info.DepthM) < 0.01, "+Z is north");

        int outward = 0, textured = 0, upright = 0;
        for (var first = 0; first < mesh.Indices.Length; first += 3)
        {
            int a = mesh.Indices[first], b = mesh.Indices[first + 1], c = mesh.Indices[first + 2];
            Float3 ab = Sum(mesh.Positions[b], 1, mesh.Positions[a], -1);
            Float3 ac = Sum(mesh.Positions[c], 1, mesh.Positions[a], -1);
            outward += Dot(Cross(ab, ac), mesh.Normals[a]) > 0 ? 1 : 0;

            float abU = mesh.Uvs[b].X - mesh.Uvs[a].X, acU = mesh.Uvs[c].X - mesh.Uvs[a].X;
            var area = abU * (mesh.Uvs[c].Y - mesh.Uvs[a].Y) - acU * (mesh.Uvs[b].Y - mesh.Uvs[a].Y);
            var tangent = mesh.Tangents[a];
            var bitangent = Cross(mesh.Normals[a], new Float3(tangent.X, tangent.Y, tangent.Z));
            textured += area != 0 ? 1 : 0;
            upright += Dot(bitangent, Sum(ac, abU, ab, -acU)) * tangent.W * area > 0 ? 1 : 0;
        }
        Probe.Require(outward > 0.99 * mesh.Indices.Length / 3, "faces look outwards");
        Probe.Require(textured > 100 && upright > 0.99 * textured, "bitangents run up their textures");

        var image = new Image { Size = { Width = 1, Height = 2 }, Pixels = new byte[] { 1, 1, 1, 1, 2, 2, 2, 2 } };
        Probe.Require(ForUnity.Pixels(image)[0] == 2, "a picture starts at its bottom");
        mesh.Colours[0] = 188;
        Probe.Require(Math.Abs(ForUnity.Colours(mesh)[0].X - 0.503) < 0.001, "colours are linear");
    }

    static void CheckStreaming(World world, Float3 at)
    {
        var view = new View
        {
            Eye = new Float3(at.X, at.Y + 30, at.Z), FieldOfView = 0.8f, HeightPx = 400, CoverReachM = 40,
        };
        var shown = new Dictionary<ulong, MeshData>();
        using (var streamer = new Streamer(world))
        {
            Changes changes;
            var groundCount = 0;
            do
            {
                changes = streamer.Update(view);
                Probe.Require(changes.Removed.All(shown.Remove), "only what was added is removed");
                changes.Added.ToList().ForEach(cell => shown.Add(cell.Key, cell.Value));
                groundCount += changes.Ground != null && changes.Ground.Indices.Length > 0 ? 1 : 0;
            }
            while (!changes.IsFinished);

            Probe.Require(groundCount > 0, "there is ground");
            Probe.Require(shown.Values.Any(mesh => mesh.Levels.Contains((byte)0)), "what is near is fine");
            Probe.Require(shown.Values.All(mesh => mesh.Parts.Length <= 2), "a cell has one or two materials");
            Probe.Require(streamer.Update(view).Added.Count == 0, "a still camera changes nothing");
        }
    }

    static Float3 Sum(Float3 a, float ofA, Float3 b, float ofB)
    {
        return new Float3(a.X * ofA + b.X * ofB, a.Y * ofA + b.Y * ofB, a.Z * ofA + b.Z * ofB);
    }

    static Float3 Cross(Float3 a, Float3 b)
    {
        return new Float3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
    }

    static float Dot(Float3 a, Float3 b)
    {
        return a.X * b.X + a.Y * b.Y + a.Z * b.Z;
    }
}
