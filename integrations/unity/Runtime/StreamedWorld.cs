using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Rendering;

namespace Worldloom
{
    /// <summary>Shows a recipe, and makes its meshes on another thread as a camera moves.</summary>
    public sealed class StreamedWorld : MonoBehaviour
    {
        const float EyeToleranceM = 6;
        const uint MaxMapSidePx = 2048;

        public Recipe recipe;
        [Tooltip("By default, the main camera.")]
        public Camera viewer;
        [Tooltip("0 is the designer's budget.")]
        public uint mostTriangles;
        public float interiorReachM = 30;

        /// <summary>Null until it has been opened.</summary>
        public World World { get; private set; }

        readonly Dictionary<ulong, GameObject> cells = new Dictionary<ulong, GameObject>();
        readonly List<GameObject> waters = new List<GameObject>();
        StreamedMaterials materials;
        Streamer streamer;
        GameObject ground;
        Material groundMaterial;
        /// <summary>Its result is what is left to do on the main thread.</summary>
        Task<Action> work;
        Vector3? finishedAt;

        void Start()
        {
            var bytes = recipe.bytes;
            work = Task.Run(() => Open(bytes));
        }

        Action Open(byte[] bytes)
        {
            var world = new World(bytes);
            var maps = world.GroundMaps(Math.Min(world.Info.GroundMapSidePx, MaxMapSidePx));
            var water = world.WaterMesh();
            ForUnity.ConvertLand(water, world.Info);
            var opened = new Streamer(world);
            return () =>
            {
                World = world;
                streamer = opened;
                materials = new StreamedMaterials(world);
                groundMaterial = materials.Ground(maps);
                var waterMaterial = materials.Water();
                waters.Add(Show("Rivers and lakes", water, waterMaterial));
                waters.Add(ShowSea(waterMaterial));
            };
        }

        void Update()
        {
            if (work != null && work.IsCompleted)
            {
                // If it failed, this throws, and the component stays off.
                enabled = false;
                work.GetAwaiter().GetResult()();
                enabled = true;
                work = null;
            }
            var eyes = viewer != null ? viewer : Camera.main;
            if (work != null || eyes == null)
            {
                return;
            }
            var eye = transform.InverseTransformPoint(eyes.transform.position);
            if (finishedAt.HasValue && Vector3.Distance(finishedAt.Value, eye) < EyeToleranceM)
            {
                return;
            }
            var view = new View
            {
                Eye = ForUnity.Point(new Float3(eye.x, eye.y, eye.z), World.Info),
                FieldOfView = eyes.fieldOfView * Mathf.Deg2Rad,
                HeightPx = eyes.pixelHeight,
                MostTriangles = mostTriangles,
                InteriorReachM = interiorReachM,
            };
            work = Task.Run(() => Stream(view, eye));
        }

        Action Stream(View view, Vector3 eye)
        {
            var changes = streamer.Update(view);
            foreach (var mesh in changes.Added.Values)
            {
                ForUnity.ConvertInstances(mesh, World);
            }
            if (changes.Ground != null)
            {
                ForUnity.ConvertLand(changes.Ground, World.Info);
            }
            return () =>
            {
                Apply(changes);
                finishedAt = changes.IsFinished ? eye : (Vector3?)null;
            };
        }

        void Apply(Changes changes)
        {
            foreach (var key in changes.Removed)
            {
                Remove(cells[key]);
                cells.Remove(key);
            }
            foreach (var cell in changes.Added)
            {
                var parts = Array.ConvertAll(cell.Value.Parts, part => materials.Get(part.Material));
                cells[cell.Key] = Show("Cell", cell.Value, parts);
            }
            if (changes.Ground != null)
            {
                Remove(ground);
                ground = Show("Ground", changes.Ground, groundMaterial);
                ground.AddComponent<MeshCollider>();
            }
        }

        GameObject Show(string label, MeshData data, params Material[] parts)
        {
            var mesh = new Mesh { indexFormat = IndexFormat.UInt32 };
            mesh.vertices = Array.ConvertAll(data.Positions, Vector);
            mesh.normals = Array.ConvertAll(data.Normals, Vector);
            mesh.tangents = Array.ConvertAll(data.Tangents, it => new Vector4(it.X, it.Y, it.Z, it.W));
            mesh.uv = Array.ConvertAll(data.Uvs, it => new Vector2(it.X, it.Y));
            mesh.colors = Array.ConvertAll(ForUnity.Colours(data), it => new Color(it.X, it.Y, it.Z, it.W));
            var whole = new[] { new MeshPart { IndexCount = (uint)data.Indices.Length } };
            mesh.subMeshCount = parts.Length;
            for (var index = 0; index < parts.Length; index++)
            {
                var part = (data.Parts.Length > 0 ? data.Parts : whole)[index];
                mesh.SetTriangles(data.Indices, (int)part.FirstIndex, (int)part.IndexCount, index);
            }

            var shown = new GameObject(label);
            shown.transform.SetParent(transform, false);
            shown.transform.localPosition = Vector(data.Origin);
            shown.AddComponent<MeshFilter>().sharedMesh = mesh;
            shown.AddComponent<MeshRenderer>().sharedMaterials = parts;
            return shown;
        }

        GameObject ShowSea(Material material)
        {
            var info = World.Info;
            var sea = GameObject.CreatePrimitive(PrimitiveType.Quad);
            sea.name = "Sea";
            Destroy(sea.GetComponent<Collider>());
            sea.GetComponent<MeshRenderer>().sharedMaterial = material;
            sea.transform.SetParent(transform, false);
            sea.transform.localPosition = new Vector3(info.WidthM / 2, info.SeaLevelM, info.DepthM / 2);
            sea.transform.localRotation = Quaternion.Euler(90, 0, 0);
            sea.transform.localScale = new Vector3(info.WidthM, info.DepthM, 1);
            return sea;
        }

        static Vector3 Vector(Float3 it)
        {
            return new Vector3(it.X, it.Y, it.Z);
        }

        static void Remove(GameObject shown)
        {
            if (shown != null)
            {
                Destroy(shown.GetComponent<MeshFilter>().sharedMesh);
                Destroy(shown);
            }
        }

        void OnDestroy()
        {
            foreach (var cell in cells.Values)
            {
                Remove(cell);
            }
            Remove(ground);
            if (World != null)
            {
                Remove(waters[0]);
                Destroy(waters[1]);
                materials.Dispose();
                // Work that is still running then gets an error, which nothing reads.
                streamer.Dispose();
                World.Dispose();
            }
        }
    }
}
