using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Worldloom
{
    /// <summary>Makes one tile's Terrain, with its layers and its trees.</summary>
    sealed class TerrainMaker
    {
        /// <summary>The roads lie close over the ground, so it must keep close to its heights.</summary>
        const float PixelError = 1;

        readonly ExportAssets assets;
        readonly TerrainPlan plan;
        readonly List<TreePrototype> prototypes = new List<TreePrototype>();
        readonly List<TreeInstance> trees = new List<TreeInstance>();

        public TerrainMaker(ExportAssets assets, TerrainPlan plan)
        {
            this.assets = assets;
            this.plan = plan;
        }

        public void AddTrees(GameObject prefab, List<Placement> copies)
        {
            trees.AddRange(copies.Select(plan.Tree).Select(tree => new TreeInstance
            {
                prototypeIndex = prototypes.Count,
                position = PrefabMaker.Vector(tree.Position),
                rotation = tree.Rotation,
                widthScale = tree.Scale,
                heightScale = tree.Scale,
                color = Color.white,
                lightmapColor = Color.white,
            }));
            prototypes.Add(new TreePrototype { prefab = prefab });
        }

        public GameObject Finish(string name)
        {
            // The resolution scales the size, so it comes first. The splat maps are kept only in a saved asset.
            var data = new TerrainData { heightmapResolution = plan.Resolution };
            data.size = PrefabMaker.Vector(plan.Size);
            data.alphamapResolution = plan.SplatResolution;
            assets.Save(data, name + ".asset");
            data.SetHeights(0, 0, plan.Heights());
            data.terrainLayers = Array.ConvertAll(plan.Layers, layer => MakeLayer(layer, name));
            data.SetAlphamaps(0, 0, plan.Alphamaps(Decode));
            data.treePrototypes = prototypes.ToArray();
            data.SetTreeInstances(trees.ToArray(), false);

            var terrain = Terrain.CreateTerrainGameObject(data);
            terrain.name = name;
            terrain.transform.position = PrefabMaker.Vector(plan.Position);
            terrain.GetComponent<Terrain>().heightmapPixelError = PixelError;
            return terrain;
        }

        TerrainLayer MakeLayer(LayerPlan layer, string terrainName)
        {
            var made = new TerrainLayer
            {
                diffuseTexture = layer.ColourFile == null ? null : assets.Load<Texture2D>(layer.ColourFile),
                normalMapTexture = layer.NormalFile == null ? null : assets.Load<Texture2D>(layer.NormalFile),
                tileSize = new Vector2(layer.SpanM, layer.SpanM),
            };
            assets.Save(made, terrainName + "_" + layer.Name + ".terrainlayer");
            return made;
        }

        /// <summary>Reads the file itself, since the imported texture may be compressed.</summary>
        byte[] Decode(string file)
        {
            var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
            texture.LoadImage(File.ReadAllBytes(assets.PathOf(file)));
            var pixels = texture.GetPixels32().SelectMany(it => new[] { it.r, it.g, it.b, it.a }).ToArray();
            Object.DestroyImmediate(texture);
            return pixels;
        }
    }
}
