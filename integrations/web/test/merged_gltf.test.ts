// Draws an exported town with three.js's own loader.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Layout } from "../src/index.js";
import { visit } from "./browser.js";
import { drawGltf } from "./draw_gltf.js";
import { packDefaultWorld, pathOf, readJson, worldloom } from "./program.js";

const MOST_DRAW_CALLS = 200;

const world = packDefaultWorld();
worldloom(`export ${world} --to json --out layout`);
const towns = readJson<Layout>("layout/layout.json").towns;
const [largest] = towns.toSorted((a, b) => b.buildings.length - a.buildings.length);
const exportTown = `export ${world} --to gltf --town ${largest.id} --merge --own-origin`;
worldloom(`${exportTown} --lod 0 --compress meshopt --out finest`);
worldloom(`${exportTown} --lod 2 --out plain`);
worldloom(`${exportTown} --lod 2 --compress meshopt --out meshopt`);

const names = ["finest", "plain", "meshopt"];
const files = Object.fromEntries(names.map((name) => [`/${name}.glb`, pathOf(`${name}/world.glb`)]));
const { page, url, errors, close } = await visit(files);
await page.goto(url);

await test("the largest town takes few draw calls at its finest", async (context) => {
  const { drawCalls, triangles } = await page.evaluate(drawGltf, { url: "/finest.glb" });
  context.diagnostic(`${drawCalls} draw calls, ${triangles} triangles`);
  assert.ok(triangles > 1_000_000 && drawCalls < MOST_DRAW_CALLS, `${drawCalls}, ${triangles}`);
});

await test("a compressed town looks like a plain one", async () => {
  const plain = await page.evaluate(drawGltf, { url: "/plain.glb" });
  const packed = await page.evaluate(drawGltf, { url: "/meshopt.glb" });
  const differences = plain.pixels.map((value, index) => Math.abs(value - packed.pixels[index]));
  const mean = differences.reduce((sum, difference) => sum + difference) / differences.length;

  assert.equal(packed.triangles, plain.triangles);
  assert.ok(new Set(plain.pixels).size > 100, "something is drawn");
  assert.ok(mean < 1, String(mean));
  assert.deepEqual(errors, []);
});

await close();
