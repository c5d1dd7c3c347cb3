using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Worldloom
{
    /// <summary>The menu command that makes a prefab of an export. ExportFolder does the arithmetic.</summary>
    sealed class PrefabMaker
    {
        const string Command = "Assets/Worldloom/Make Prefab";

        readonly ExportAssets assets;
        readonly GameObject root;
        readonly Dictionary<string, Transform> parents = new Dictionary<string, Transform>();

        PrefabMaker(string folder)
        {
            assets = new ExportAssets(folder);
            root = new GameObject(Path.GetFileName(folder));
        }

        static string SelectedFolder()
        {
            return AssetDatabase.GetAssetPath(Selection.activeObject);
        }

        [MenuItem(Command, true)]
        static bool IsExportSelected()
        {
            return File.Exists(Path.Combine(SelectedFolder(), "manifest.json"));
        }

        [MenuItem(Command)]
        static void MakePrefab()
        {
            var maker = new PrefabMaker(SelectedFolder());
            try
            {
                var export = new ExportFolder(SelectedFolder());
                maker.assets.Prepare();
                for (var index = 0; index < export.Tiles.Count; index++)
                {
                    var done = (float)index / export.Tiles.Count;
                    EditorUtility.DisplayProgressBar("Worldloom", "Making the prefab", done);
                    maker.AddTile(export.Tiles[index], index);
                }
                export.Markers.ForEach(maker.AddMarker);
                Selection.activeObject = maker.assets.SavePrefab(maker.root, maker.root.name);
                AssetDatabase.SaveAssets();
            }
            catch (IOException error)
            {
                EditorUtility.DisplayDialog("Worldloom", error.Message, "OK");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
                Object.DestroyImmediate(maker.root);
            }
        }

        internal static Vector3 Vector(Float3 it)
        {
            return new Vector3(it.X, it.Y, it.Z);
        }

        Transform Parent(string name)
        {
            if (!parents.ContainsKey(name))
            {
                parents[name] = new GameObject(name).transform;
                parents[name].SetParent(root.transform);
            }
            return parents[name];
        }

        void AddTile(Tile tile, int index)
        {
            foreach (var plan in tile.Groups)
            {
                MakeGroup(plan).transform.SetParent(Parent(plan.Parent));
            }
            foreach (var source in assets.MeshesOf(tile.WaterFile))
            {
                assets.CopyRenderer(source, Parent("Water"));
            }
            foreach (var source in assets.MeshesOf(tile.CollidersFile))
            {
                var solid = ExportAssets.PlacedLike(source, Parent("Colliders"));
                solid.AddComponent<MeshCollider>().sharedMesh = source.sharedMesh;
            }

            var terrain = new TerrainMaker(assets, tile.Terrain);
            for (var number = 0; number < tile.Scatters.Count; number++)
            {
                var scatter = tile.Scatters[number];
                var model = MakeGroup(scatter.Group);
                var prefab = assets.SavePrefab(model, string.Join("_", model.name, index, number));
                Object.DestroyImmediate(model);
                if (scatter.IsPlant)
                {
                    terrain.AddTrees(prefab, scatter.Copies);
                }
                else
                {
                    scatter.Copies.ForEach(copy => AddPiece(prefab, copy));
                }
            }
            terrain.Finish("Terrain_" + index).transform.SetParent(Parent("Terrain"));
        }

        GameObject MakeGroup(LodGroupPlan plan)
        {
            var holder = new GameObject(plan.Name);
            holder.transform.position = Vector(plan.Centre);
            var levels = plan.Levels.Select(level =>
            {
                // A cell may have nothing at some level.
                var sources = level.Mesh == null ? new MeshFilter[0] : assets.Find(level.Mesh);
                var renderers = Array.ConvertAll(sources, source => assets.CopyRenderer(source, holder.transform));
                return new LOD(level.UntilScreenHeight, renderers);
            });
            var group = holder.AddComponent<LODGroup>();
            group.SetLODs(levels.ToArray());
            group.size = plan.SizeM;
            group.localReferencePoint = Vector3.zero;
            return holder;
        }

        void AddPiece(GameObject prefab, Placement copy)
        {
            var piece = ((GameObject)PrefabUtility.InstantiatePrefab(prefab, Parent("Pieces"))).transform;
            piece.localPosition = Vector(copy.Position);
            piece.localRotation = new Quaternion(copy.Rotation.X, copy.Rotation.Y, copy.Rotation.Z, copy.Rotation.W);
            piece.localScale = Vector(copy.Scale);
        }

        void AddMarker(MarkerPlan plan)
        {
            var marker = new GameObject(plan.Name).AddComponent<Marker>();
            marker.transform.SetParent(Parent("Gameplay"));
            var rotation = Quaternion.LookRotation(Vector(plan.Forward));
            marker.transform.SetPositionAndRotation(Vector(plan.Position), rotation);
            marker.id = plan.Id;
            marker.type = plan.Type;
            marker.tags = plan.Tags;
            marker.propertiesJson = plan.PropertiesJson;
            marker.points = Array.ConvertAll(plan.Points, Vector);
        }
    }
}
