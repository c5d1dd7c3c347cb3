// A world and its instances.

import type { Library } from "./library.js";
import { takeImage, takeMerged, takeMesh } from "./resources.js";
import { Streamer } from "./streamer.js";
import type { Bounds, Image, InstanceInfo, Layout, Level, MaterialInfo, MeshData, Place, WorldInfo } from "./types.js";

// These follow the header's constants.
const FIRST_GROUND_MATERIAL = 65536;
const KINDS = ["building", "street", "prop", "nature"] as const;
const ALPHAS = ["opaque", "cutOut", "blend"] as const;
const WRAPS = ["repeat", "clamp", "mirror"] as const;
const TEXTURES = ["colour", "normal", "roughness", "emission"] as const;
const TEXTS = { id: 0, generator: 1, town: 2, attachments: 3, interior: 4, colliders: 5 };
const LEVELS = { interior: 256, colliders: 257 };

export class World {
  readonly info: WorldInfo;
  private readonly handle: number;
  /** Materials share their images. */
  private readonly images = new Map<string, Image>();

  /** Opens the bytes of a .loom file. Throws a WorldloomError if they are cut short or damaged. */
  constructor(
    private readonly library: Library,
    bytes: Uint8Array,
  ) {
    this.handle = library.withCopy(bytes, (start) => library.struct("wl_world_open", start, bytes.length).whole());
    const fields = library.struct("wl_world_info", this.handle);
    this.info = {
      sizeM: fields.place(),
      seaLevelM: fields.float(),
      heightRangeM: fields.place(),
      hour: fields.float(),
      levelCount: fields.whole(),
      isIsland: fields.flag(),
      heightSamples: [fields.whole(), fields.whole()],
      groundMapSidePx: fields.whole(),
      groundMaterialCount: fields.whole(),
    };
  }

  /** Frees its memory, once its lists and streamers have been released too. */
  release(): void {
    this.library.call("wl_release", this.handle);
  }

  layout(): Layout {
    return JSON.parse(this.library.text("wl_world_layout", this.handle)) as Layout;
  }

  /** Row by row from the north. The outer samples lie on the world's edges. */
  heights(): Float32Array {
    return new Float32Array(this.library.bytes("wl_world_heights", this.handle));
  }

  groundHeightM([x, z]: Place): number {
    return this.library.struct("wl_ground_at", this.handle, x, z).float();
  }

  groundMesh(level: number): MeshData {
    return takeMesh(this.library, this.library.struct("wl_ground_mesh", this.handle, level).whole());
  }

  /** The rivers and lakes. */
  waterMesh(): MeshData {
    return takeMesh(this.library, this.library.struct("wl_water_mesh", this.handle).whole());
  }

  /** Layer 0 is the ground's colour, and each other has the shares of four ground materials. */
  groundMaps(sidePx: number): Image {
    return takeImage(this.library, this.library.struct("wl_ground_maps", this.handle, sidePx).whole());
  }

  groundMaterials(): MaterialInfo[] {
    const length = this.info.groundMaterialCount;
    return Array.from({ length }, (_, layer) => this.material(FIRST_GROUND_MATERIAL + layer));
  }

  /** Describes a material that a mesh names. */
  material(index: number): MaterialInfo {
    const fields = this.library.struct("wl_material_info", this.handle, index);
    return {
      name: this.library.text("wl_material_name", this.handle, index),
      colour: fields.point(),
      opacity: fields.float(),
      emission: fields.point(),
      emissionStrength: fields.float(),
      metallic: fields.float(),
      roughness: fields.float(),
      spanM: fields.float(),
      alpha: ALPHAS[fields.whole()],
      cutoff: fields.float(),
      wrap: [WRAPS[fields.whole()], WRAPS[fields.whole()]],
      isTwoSided: fields.flag(),
      isUnlit: fields.flag(),
      isPixelated: fields.flag(),
      textures: this.texturesOf(index),
    };
  }

  /** Lists the instances whose positions lie from `min` up to `max`. Release the list. */
  instancesIn(min: Place, max: Place): Instances {
    return this.list(this.library.struct("wl_instances_in", this.handle, ...min, ...max).whole());
  }

  /** Lists the one instance that has an id, or none. Release the list. */
  instancesWithId(id: string): Instances {
    const text = new TextEncoder().encode(`${id}\0`);
    const find = (start: number): number => this.library.struct("wl_instances_with_id", this.handle, start).whole();
    return this.list(this.library.withCopy(text, find));
  }

  streamer(): Streamer {
    return new Streamer(this.library, this.handle);
  }

  private list(handle: number): Instances {
    return new Instances(this.library, this.handle, handle);
  }

  private texturesOf(material: number): MaterialInfo["textures"] {
    const textures: MaterialInfo["textures"] = {};
    for (const [number, slot] of TEXTURES.entries()) {
      const handle = this.library.struct("wl_material_texture", this.handle, material, number).whole();
      if (handle !== 0) {
        const image = takeImage(this.library, handle);
        textures[slot] = this.images.get(image.name) ?? image;
        this.images.set(image.name, textures[slot]);
      }
    }
    return textures;
  }
}

/** Some of a world's buildings, streets, props and plants, by index. */
export class Instances {
  readonly count: number;

  /** @internal */
  constructor(
    private readonly library: Library,
    private readonly world: number,
    private readonly handle: number,
  ) {
    this.count = library.struct("wl_instances_count", handle).whole();
  }

  release(): void {
    this.library.call("wl_release", this.handle);
  }

  info(index: number): InstanceInfo {
    const fields = this.library.struct("wl_instance_info", this.handle, index);
    return {
      id: this.text(index, "id"),
      generator: this.text(index, "generator"),
      town: this.text(index, "town"),
      position: fields.point(),
      heading: fields.float(),
      scale: fields.float(),
      kind: KINDS[fields.whole()],
      isEnterable: fields.flag(),
    };
  }

  bounds(index: number, level: number): Bounds {
    const fields = this.library.struct("wl_instance_bounds", this.handle, index, level);
    return { min: fields.point(), max: fields.point() };
  }

  /** Its sockets and lights, its rooms, or its shapes for a physics engine, in world metres. */
  details(index: number, which: "attachments" | "interior" | "colliders"): unknown {
    return JSON.parse(this.text(index, which));
  }

  mesh(index: number, level: Level): MeshData {
    return takeMesh(this.library, this.inflate(index, level));
  }

  /** The same mesh with one or two materials, and a part for each. */
  mergedMesh(index: number, level: Level): MeshData {
    return takeMerged(this.library, this.world, this.inflate(index, level));
  }

  private inflate(index: number, level: Level): number {
    const number = typeof level === "number" ? level : LEVELS[level];
    return this.library.struct("wl_instance_mesh", this.handle, index, number).whole();
  }

  private text(index: number, which: keyof typeof TEXTS): string {
    return this.library.text("wl_instance_text", this.handle, index, TEXTS[which]);
  }
}
