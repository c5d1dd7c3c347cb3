// Drives the package for tests/tests/product/integrations. That file describes the commands.

import { readFileSync, writeFileSync } from "node:fs";
import { type Level, Library, type MeshData, World, WorldloomError } from "../src/index.js";

const library = await Library.load();

function open(path: string): string {
  try {
    new World(library, readFileSync(path)).release();
    return "0";
  } catch (error) {
    if (error instanceof WorldloomError) {
      return `${error.status} ${error.message}`;
    }
    throw error;
  }
}

function bytesOf({ positions, normals, uvs, colours, materials, indices }: MeshData): Uint8Array[] {
  return [positions, normals, uvs, colours, materials, indices].map((array) => new Uint8Array(array.buffer));
}

function dump(path: string, [west, north, east, south]: number[]): Buffer {
  const world = new World(library, readFileSync(path));
  const list = world.instancesIn([west, north], [east, south]);
  const levels: Level[] = [...Array(world.info.levelCount).keys(), "interior", "colliders"];
  const chunks: Uint8Array[] = [];
  for (let index = 0; index < list.count; index++) {
    chunks.push(Buffer.from(list.info(index).id));
    chunks.push(...levels.flatMap((level) => bytesOf(list.mesh(index, level))));
    chunks.push(...bytesOf(list.mergedMesh(index, 1)));
  }
  return Buffer.concat(chunks);
}

const [command, ...paths] = process.argv.slice(2);
if (command === "open") {
  console.log(paths.map(open).join("\n"));
} else {
  writeFileSync(paths[1], dump(paths[0], paths.slice(2).map(Number)));
}
