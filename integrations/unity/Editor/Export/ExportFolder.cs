// Reads a folder that `worldloom export --to unity` wrote. Nothing in this folder needs Unity.

using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Worldloom
{
    /// <summary>One mesh of a file: the node that has a name, or with no name the whole file.</summary>
    public sealed class MeshSource
    {
        public string File, Node;
    }

    public sealed class LodLevel
    {
        /// <summary>Null if nothing is drawn at this level.</summary>
        public MeshSource Mesh;
        /// <summary>The level is shown until the group is less high than this share of the screen.</summary>
        public float UntilScreenHeight;
    }

    public sealed class LodGroupPlan
    {
        public string Name;
        /// <summary>The name of the object that it goes under.</summary>
        public string Parent;
        public Float3 Centre;
        public float SizeM;
        public List<LodLevel> Levels = new List<LodLevel>();
    }

    public sealed class Placement
    {
        public Float3 Position, Scale;
        public Float4 Rotation;
    }

    /// <summary>The copies of one tree, rock or kit piece.</summary>
    public sealed class Scatter
    {
        public LodGroupPlan Group;
        /// <summary>Whether they all stand upright, as a terrain's trees must.</summary>
        public bool IsPlant;
        public List<Placement> Copies;
    }

    public sealed class MarkerPlan
    {
        public string Id, Name, Type, PropertiesJson;
        public string[] Tags;
        public Float3 Position, Forward;
        /// <summary>Measured from its position.</summary>
        public Float3[] Points;
    }

    public sealed class Tile
    {
        public TerrainPlan Terrain;
        public readonly List<LodGroupPlan> Groups = new List<LodGroupPlan>();
        public readonly List<Scatter> Scatters = new List<Scatter>();
        /// <summary>Null if there is none.</summary>
        public string WaterFile, CollidersFile;
    }

    /// <summary>All that a prefab is made of, in Unity's axes. Files are named from the folder.</summary>
    public sealed class ExportFolder
    {
        public readonly List<Tile> Tiles = new List<Tile>();
        public readonly List<MarkerPlan> Markers = new List<MarkerPlan>();
        readonly string folder;

        /// <exception cref="IOException">A file is missing, or the export is for another engine.</exception>
        public ExportFolder(string folder)
        {
            this.folder = folder;
            var index = Read("manifest.json");
            if ((string)index["engine"] != "unity")
            {
                throw new IOException(folder + " is an export for " + index["engine"] + "; export with --to unity");
            }
            // With tiles, manifest.json lists a manifest for each.
            foreach (var file in index["tiles"] ?? new JArray("manifest.json"))
            {
                Tiles.Add(ReadTile(Read((string)file)));
            }
            var gameplay = Read("gameplay.json")["gameplay"];
            foreach (var list in new[] { "markers", "areas", "paths", "objects" })
            {
                Markers.AddRange(gameplay[list].Select(ReadMarker));
            }
        }

        JObject Read(string file)
        {
            return JObject.Parse(File.ReadAllText(Path.Combine(folder, file)));
        }

        internal static Float3 Point(JToken numbers, int first = 0)
        {
            return new Float3((float)numbers[first], (float)numbers[first + 1], (float)numbers[first + 2]);
        }

        Tile ReadTile(JObject manifest)
        {
            if (manifest["other_nodes"] == null)
            {
                throw new IOException(folder + " was exported by an older Worldloom; export it again");
            }
            var tile = new Tile
            {
                Terrain = new TerrainPlan(folder, manifest["terrain"]),
                WaterFile = (string)manifest["other_meshes"]["water"],
                CollidersFile = (string)manifest["other_meshes"]["colliders"],
            };
            foreach (var town in manifest["meshes"])
            {
                tile.Groups.AddRange(town["cells"].Select(cell => ReadCell(cell, town)));
                if (town["proxy"] != null)
                {
                    tile.Groups.Add(ReadProxy(town["proxy"], (string)town["name"]));
                }
            }
            if (manifest["interiors"] != null)
            {
                tile.Groups.AddRange(Read((string)manifest["interiors"])["interiors"].Select(ReadInterior));
            }
            tile.Scatters.AddRange(Read((string)manifest["instances"])["lists"].Select(ReadScatter));
            return tile;
        }

        static LodGroupPlan Group(JToken entry, string parent)
        {
            return new LodGroupPlan
            {
                Name = (string)entry["node"],
                Parent = parent,
                Centre = Point(entry["centre"]),
                SizeM = (float)entry["size_m"],
            };
        }

        static LodLevel Level(JToken file, string node, float untilScreenHeight)
        {
            var mesh = (string)file == null ? null : new MeshSource { File = (string)file, Node = node };
            return new LodLevel { Mesh = mesh, UntilScreenHeight = untilScreenHeight };
        }

        /// <summary>Each file is a level. The last is shown until `cull`.</summary>
        static IEnumerable<LodLevel> Levels(JToken files, string node, JToken switches, float cull)
        {
            var ends = switches.Select(height => (float)height).Concat(new[] { cull });
            return files.Zip(ends, (file, end) => Level(file, node, end));
        }

        static LodGroupPlan ReadCell(JToken cell, JToken town)
        {
            var group = Group(cell, (string)town["name"]);
            var cull = (float?)cell["cull_screen_height"] ?? 0;
            group.Levels.AddRange(Levels(town["levels"], group.Name, cell["switch_screen_heights"], cull));
            return group;
        }

        static LodGroupPlan ReadProxy(JToken proxy, string town)
        {
            var group = Group(proxy, town);
            group.Levels.Add(Level(null, null, (float)proxy["screen_height"]));
            group.Levels.Add(Level(proxy["file"], group.Name, 0));
            return group;
        }

        static LodGroupPlan ReadInterior(JToken interior)
        {
            var group = Group(interior, (string)interior["town"]);
            group.Levels.Add(Level(interior["file"], group.Name, (float)interior["cull_screen_height"]));
            return group;
        }

        static Scatter ReadScatter(JToken list)
        {
            var group = new LodGroupPlan { Name = (string)list["asset"], SizeM = (float)list["size_m"] };
            group.Levels.AddRange(Levels(list["levels"], null, list["switch_screen_heights"], 0));
            var copies = list["transforms"].Select(row => new Placement
            {
                Position = Point(row),
                Rotation = new Float4 { X = (float)row[3], Y = (float)row[4], Z = (float)row[5], W = (float)row[6] },
                Scale = Point(row, 7),
            });
            return new Scatter { Group = group, IsPlant = (bool)list["plant"], Copies = copies.ToList() };
        }

        static MarkerPlan ReadMarker(JToken entry)
        {
            var points = (entry["points"] ?? new JArray()).Select(point => Point(point)).ToArray();
            var origin = entry["position"] != null ? Point(entry["position"]) : points[0];
            return new MarkerPlan
            {
                Id = (string)entry["id"],
                Name = (string)entry["name"],
                Type = (string)entry["type"],
                Tags = entry["tags"].Select(tag => (string)tag).ToArray(),
                PropertiesJson = entry["properties"].ToString(),
                Position = origin,
                Forward = entry["forward"] != null ? Point(entry["forward"]) : new Float3(0, 0, 1),
                Points = points.Select(it => new Float3(it.X - origin.X, it.Y - origin.Y, it.Z - origin.Z)).ToArray(),
            };
        }
    }
}
