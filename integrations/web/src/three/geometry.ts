// Turns the runtime's meshes into three.js's geometries.

import { BufferAttribute, BufferGeometry } from "three";
import type { MeshData } from "../types.js";

/** Its colours are in sRGB, which `materials.ts` decodes. Each part is a group, whose material is that part's index. */
export function geometryOf(mesh: MeshData): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(mesh.positions, 3));
  geometry.setAttribute("normal", new BufferAttribute(mesh.normals, 3));
  geometry.setAttribute("uv", new BufferAttribute(mesh.uvs, 2));
  geometry.setAttribute("color", new BufferAttribute(mesh.colours, 4, true));
  geometry.setAttribute("level", new BufferAttribute(mesh.levels, 1));
  geometry.setIndex(new BufferAttribute(mesh.indices, 1));
  for (const [index, part] of mesh.parts.entries()) {
    geometry.addGroup(part.firstIndex, part.indexCount, index);
  }
  return geometry;
}
