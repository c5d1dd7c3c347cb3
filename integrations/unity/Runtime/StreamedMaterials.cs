using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Worldloom
{
    /// <summary>
    /// Makes a world's materials from those of WorldloomMaterials.gltf. glTFast has made those to suit the render
    /// pipeline, and they multiply by vertex colours, which Unity's own shaders do not.
    /// </summary>
    sealed class StreamedMaterials : IDisposable
    {
        /// <summary>glTFast's names, in the order of TextureSlot.</summary>
        static readonly string[] TextureProperties =
            { "baseColorTexture", "normalTexture", "metallicRoughnessTexture", "emissiveTexture" };
        static readonly TextureWrapMode[] WrapModes =
            { TextureWrapMode.Repeat, TextureWrapMode.Clamp, TextureWrapMode.Mirror };
        const int Anisotropy = 8;

        readonly World world;
        readonly Material[] templates = Resources.LoadAll<Material>("WorldloomMaterials");
        readonly Dictionary<uint, Material> byNumber = new Dictionary<uint, Material>();
        readonly Dictionary<string, Texture2D> textures = new Dictionary<string, Texture2D>();
        readonly List<Object> made = new List<Object>();

        public StreamedMaterials(World world)
        {
            this.world = world;
        }

        public Material Get(uint number)
        {
            Material material;
            if (!byNumber.TryGetValue(number, out material))
            {
                var info = world.Material(number);
                material = byNumber[number] = Make(world.MaterialName(number), info);
                foreach (TextureSlot slot in Enum.GetValues(typeof(TextureSlot)))
                {
                    SetTexture(material, slot, world.Texture(number, slot), info);
                }
            }
            return material;
        }

        public Material Ground(Image maps)
        {
            var white = new Float4 { X = 1, Y = 1, Z = 1, W = 1 };
            var info = new MaterialInfo { Colour = white, Roughness = 1, WrapU = Wrap.Clamp, WrapV = Wrap.Clamp };
            var material = Make("The ground", info);
            SetTexture(material, TextureSlot.Colour, maps, info);
            return material;
        }

        public Material Water()
        {
            var blue = new Float4 { X = 0.18f, Y = 0.46f, Z = 0.57f, W = 0.85f };
            return Make("The water", new MaterialInfo { Colour = blue, Roughness = 0.15f, Alpha = AlphaMode.Blend });
        }

        Material Make(string name, MaterialInfo info)
        {
            var material = new Material(Array.Find(templates, it => it.name == info.Alpha.ToString())) { name = name };
            var emission = new Color(info.Emission.X, info.Emission.Y, info.Emission.Z, 1);
            material.SetColor("baseColorFactor", new Color(info.Colour.X, info.Colour.Y, info.Colour.Z, info.Colour.W));
            material.SetColor("emissiveFactor", emission * info.EmissionStrength);
            material.SetFloat("metallicFactor", info.Metallic);
            material.SetFloat("roughnessFactor", info.Roughness);
            material.SetFloat("alphaCutoff", info.Cutoff);
            made.Add(material);
            return material;
        }

        void SetTexture(Material material, TextureSlot slot, Image image, MaterialInfo info)
        {
            if (image == null)
            {
                return;
            }
            Texture2D texture;
            var key = string.Join(" ", image.Name, slot, info.WrapU, info.WrapV, info.IsPixelated);
            if (!textures.TryGetValue(key, out texture))
            {
                var isLinear = slot == TextureSlot.Normal || slot == TextureSlot.Roughness;
                var size = image.Size;
                texture = new Texture2D((int)size.Width, (int)size.Height, TextureFormat.RGBA32, true, isLinear)
                {
                    wrapModeU = WrapModes[(int)info.WrapU],
                    wrapModeV = WrapModes[(int)info.WrapV],
                    filterMode = info.IsPixelated ? FilterMode.Point : FilterMode.Trilinear,
                    anisoLevel = Anisotropy,
                };
                texture.SetPixelData(ForUnity.Pixels(image), 0);
                texture.Apply(true, true);
                made.Add(textures[key] = texture);
            }
            material.SetTexture(TextureProperties[(int)slot], texture);
        }

        public void Dispose()
        {
            made.ForEach(Object.Destroy);
        }
    }
}
