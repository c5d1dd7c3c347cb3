// Copies meshes and images out of the module's memory, and releases them there.

import type { Library } from "./library.js";
import type { Image, MeshData, MeshPart } from "./types.js";

/** The header's WL_POSITIONS and the like. */
const ARRAYS = {
  positions: 0,
  normals: 1,
  uvs: 2,
  colours: 3,
  materials: 5,
  levels: 6,
  indices: 7,
  parts: 8,
  copies: 9,
};

export function takeMesh(library: Library, handle: number): MeshData {
  return library.withHandle(handle, () => {
    const array = (name: keyof typeof ARRAYS): ArrayBuffer => library.bytes("wl_mesh_array", handle, ARRAYS[name]);
    const info = library.struct("wl_mesh_info", handle);
    const origin = info.point();
    // The counts of vertices and triangles follow from the arrays.
    info.whole();
    info.whole();

    const numbers = new Uint32Array(array("parts"));
    const parts: MeshPart[] = [];
    for (let at = 0; at < numbers.length; at += 3) {
      parts.push({ material: numbers[at], firstIndex: numbers[at + 1], indexCount: numbers[at + 2] });
    }
    return {
      origin,
      positions: new Float32Array(array("positions")),
      normals: new Float32Array(array("normals")),
      uvs: new Float32Array(array("uvs")),
      colours: new Uint8Array(array("colours")),
      materials: new Uint16Array(array("materials")),
      levels: new Uint8Array(array("levels")),
      indices: new Uint32Array(array("indices")),
      parts,
      copies: new Float32Array(array("copies")),
      takesGroundColour: info.flag(),
    };
  });
}

export function takeMerged(library: Library, world: number, mesh: number): MeshData {
  const merged = library.withHandle(mesh, () => library.struct("wl_mesh_merge", world, mesh).whole());
  return takeMesh(library, merged);
}

export function takeImage(library: Library, handle: number): Image {
  return library.withHandle(handle, () => {
    const info = library.struct("wl_image_info", handle);
    return {
      name: library.text("wl_image_name", handle),
      width: info.whole(),
      height: info.whole(),
      layers: info.whole(),
      pixels: new Uint8Array(library.bytes("wl_image_pixels", handle)),
    };
  });
}
