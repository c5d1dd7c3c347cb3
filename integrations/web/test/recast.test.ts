// Builds a navigation mesh from an exported town's colliders with Recast, and finds ways on it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { NavMeshQuery, init } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { type Building, type Layout, Library, type Place, type Point, World } from "../src/index.js";
import { packDefaultWorld, pathOf, readJson, worldloom } from "./program.js";

/** A person 1.8 m tall and 0.5 m wide, who climbs steps of 0.4 m. Recast counts in cells. */
const CELL_M = 0.125;
const CELL_HEIGHT_M = 0.1;
const WALKER = { walkableHeight: 18, walkableRadius: 2, walkableClimb: 4, walkableSlopeAngle: 45 };
/** The navigation mesh reaches this far beyond the places to be joined. */
const MARGIN_M = 30;
const INDOORS_M = 2;

interface FullLayout {
  towns: (Layout["towns"][number] & { plazas: { outline: Place[] }[] })[];
  gates: { town: string; points: Point[] }[];
}

/** The ground and the colliders, in world metres. */
async function collidersOf(file: string): Promise<{ positions: number[]; indices: number[] }> {
  // Node cannot decode pictures.
  const loader = new GLTFLoader().register(() => ({
    name: "no textures",
    loadTexture: () => Promise.resolve(new THREE.Texture()),
  }));
  const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  scene.updateMatrixWorld();
  const [positions, indices]: number[][] = [[], []];
  scene.traverse((node) => {
    if (node instanceof THREE.Mesh && /-col(only)?(_\d+)?$/.test(node.name)) {
      const geometry = (node as THREE.Mesh).geometry.clone().applyMatrix4(node.matrixWorld);
      const first = positions.length / 3;
      geometry.attributes.position.array.forEach((number) => positions.push(number));
      geometry.index!.array.forEach((index) => indices.push(first + index));
    }
  });
  return { positions, indices };
}

function mean(points: Point[]): THREE.Vector3 {
  const sum = points.reduce((total, point) => total.add(new THREE.Vector3(...point)), new THREE.Vector3());
  return sum.divideScalar(points.length);
}

function nearest(to: THREE.Vector3, places: THREE.Vector3[]): THREE.Vector3 {
  return places.toSorted((a, b) => a.distanceTo(to) - b.distanceTo(to))[0];
}

function behindDoor({ door: [x, y, z], facing: [east, south] }: Building): THREE.Vector3 {
  return new THREE.Vector3(x - INDOORS_M * east, y, z - INDOORS_M * south);
}

/** Returns the middle of the nearest gate, of the square, and of the room behind the nearest inn's door. */
function stopsIn(world: World, layout: FullLayout, town: FullLayout["towns"][number]): THREE.Vector3[] {
  const square = mean(town.plazas[0].outline.map(([x, z]): Point => [x, world.groundHeightM([x, z]), z]));
  const gates = layout.gates.filter((gate) => gate.town === town.id).map((gate) => mean(gate.points));
  const inns = town.buildings.filter((building) => building.function === "inn" && building.enterable);
  return [nearest(square, gates), square, nearest(square, inns.map(behindDoor))];
}

await test("there is a way from a gate to the square, and on into the inn", async (context) => {
  const packed = packDefaultWorld();
  worldloom(`export ${packed} --to json --out layout`);
  const layout = readJson<FullLayout>("layout/layout.json");
  const [town] = layout.towns.toSorted((a, b) => b.buildings.length - a.buildings.length);
  worldloom(`export ${packed} --to gltf --town ${town.id} --colliders --interiors --out town`);
  const stops = stopsIn(new World(await Library.load(), readFileSync(pathOf(packed))), layout, town);

  await init();
  const { positions, indices } = await collidersOf(pathOf("town/world.glb"));
  const { min, max } = new THREE.Box3().setFromPoints(stops).expandByScalar(MARGIN_M);
  const bounds: [Point, Point] = [min.toArray(), max.toArray()];
  const config = { ...WALKER, cs: CELL_M, ch: CELL_HEIGHT_M, tileSize: 128, bounds };
  const query = new NavMeshQuery(generateTiledNavMesh(positions, indices, config).navMesh!, { maxNodes: 30_000 });

  /** Returns how near a walker gets to a goal. */
  function missM(from: THREE.Vector3, goal: THREE.Vector3): number {
    const options = { halfExtents: { x: 3, y: 1, z: 3 }, maxPathPolys: 4096, maxStraightPathPoints: 1024 };
    const { path } = query.computePath(from, goal, options);
    context.diagnostic(`a way of ${path.length} corners to ${goal.toArray().map(Math.round).join(", ")}`);
    return path.length > 0 ? goal.distanceTo(path.at(-1)!) : Infinity;
  }

  const [gate, square, inn] = stops;
  // A well or a stall may stand in the very middle of the square.
  assert.ok(missM(gate, square) < 3, "from the gate to the square");
  assert.ok(missM(gate, inn) < 0.7, "from the gate into the inn");
  assert.ok(missM(inn, square) < 3, "from the inn to the square");

  const closed = town.buildings.filter((building) => !building.enterable);
  const house = nearest(square, closed.map(behindDoor));
  assert.ok(missM(gate, house) > 1.5, "a closed house cannot be entered");
});
