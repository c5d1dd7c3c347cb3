// What the runtime gives. All of it is plain data, which can be posted from a worker.
// Lengths are metres: +X is east, +Y up and +Z south.

export type Place = [x: number, z: number];
export type Point = [x: number, y: number, z: number];

export interface Bounds {
  min: Point;
  max: Point;
}

export interface WorldInfo {
  sizeM: Place;
  seaLevelM: number;
  heightRangeM: [lowest: number, highest: number];
  /** The time of day that the designer chose, from 0 to 24. */
  hour: number;
  levelCount: number;
  isIsland: boolean;
  heightSamples: [width: number, depth: number];
  groundMapSidePx: number;
  groundMaterialCount: number;
}

/** The commonest fields of layout.json. The manual's page on file formats has the rest. */
export interface Layout {
  towns: { id: string; name: string; centre: Point; radius_m: number; buildings: Building[] }[];
  roads: { id: string; width_m: number; points: Point[] }[];
  markers: { id: string; name: string; position: Point; facing: Place; type?: string }[];
}

export interface Building {
  id: string;
  function: string;
  door: Point;
  facing: Place;
  enterable: boolean;
}

export interface InstanceInfo {
  /** It stays the same when the designer edits something else. */
  id: string;
  generator: string;
  /** The id of its town, or empty. */
  town: string;
  kind: "building" | "street" | "prop" | "nature";
  position: Point;
  heading: number;
  scale: number;
  isEnterable: boolean;
}

/** 0 is the finest. An interior is drawn with level 0. */
export type Level = number | "interior" | "colliders";

/** One draw call. */
export interface MeshPart {
  material: number;
  firstIndex: number;
  indexCount: number;
}

export interface MeshData {
  /** The world position that the positions are measured from. */
  origin: Point;
  positions: Float32Array;
  normals: Float32Array;
  /** To be divided by the material's `spanM`. V runs up the picture. */
  uvs: Float32Array;
  /** Red, green and blue in sRGB, and alpha. */
  colours: Uint8Array;
  /** For each vertex. */
  materials: Uint16Array;
  /** For each vertex, its instance's level of detail. */
  levels: Uint8Array;
  indices: Uint32Array;
  /** Only a merged mesh has any. */
  parts: MeshPart[];
  /** For ground cover, five numbers for each copy: its position, its heading and its scale. */
  copies: Float32Array;
  takesGroundColour: boolean;
}

export interface Image {
  /** No different texture of the world has it. */
  name: string;
  width: number;
  height: number;
  layers: number;
  /** RGBA, from the top row down, and layer after layer. */
  pixels: Uint8Array;
}

export type TextureSlot = "colour" | "normal" | "roughness" | "emission";
export type Wrap = "repeat" | "clamp" | "mirror";

/** A material in glTF's metallic-roughness model. Colours are in sRGB, from 0 to 1. */
export interface MaterialInfo {
  name: string;
  colour: Point;
  opacity: number;
  emission: Point;
  emissionStrength: number;
  metallic: number;
  roughness: number;
  spanM: number;
  alpha: "opaque" | "cutOut" | "blend";
  cutoff: number;
  wrap: [Wrap, Wrap];
  isTwoSided: boolean;
  isUnlit: boolean;
  isPixelated: boolean;
  textures: Partial<Record<TextureSlot, Image>>;
}

/** Where the camera is, and what may be spent on it. */
export interface View {
  eye: Point;
  /** Vertical, in radians. */
  fieldOfView: number;
  heightPx: number;
  /** By default, the designer's budget. */
  mostTriangles?: number;
  /** By default, 100,000. */
  mostGroundTriangles?: number;
  /** How far from the eye grass and flowers grow. By default, 30. */
  coverReachM?: number;
  /** How near a building must be to get its interior. By default, 30. */
  interiorReachM?: number;
}

/** What has changed since a streamer's last update. The meshes are merged, but for the ground's. */
export interface Changes {
  added: { key: string; mesh: MeshData }[];
  removed: string[];
  ground?: MeshData;
  cover?: MeshData[];
  /** False if another update from the same place would give finer meshes. */
  isFinished: boolean;
}
