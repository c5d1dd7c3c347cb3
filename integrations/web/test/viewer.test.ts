// Uses the viewer in headless Chromium, as a visitor would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Building, Point } from "../src/index.js";
import { settled, visit } from "./browser.js";
import { packDefaultWorld, pathOf } from "./program.js";

const MOST_DRAW_CALLS = 500;

const file = pathOf(packDefaultWorld());
// A small page, since its pixels are drawn without a GPU.
const { page, url, errors, close } = await visit({}, 640, 360);

function eye(): Promise<Point> {
  return page.evaluate(() => viewer.camera.position.toArray());
}

/** Holds a key until the camera has gone some way over the ground, or has stopped. */
async function hold(key: string, distanceM: number): Promise<Point> {
  const start = await eye();
  await page.keyboard.down(key);
  for (let at = start, stillFrames = 0; stillFrames < 3 && apartM(at, start) < distanceM; ) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const next = await eye();
    stillFrames = apartM(next, at) < 0.01 && apartM(next, start) > 0 ? stillFrames + 1 : 0;
    at = next;
  }
  await page.keyboard.up(key);
  return eye();
}

function apartM(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

await test("a file that is cut short gets a message", async () => {
  await page.goto(url);
  const buffer = readFileSync(file).subarray(0, 5000);
  await page.setInputFiles("#file", { name: "half.loom", mimeType: "application/octet-stream", buffer });
  await page.getByText(/half\.loom cannot be opened: it is cut short/).waitFor();
});

await test("the whole world takes few draw calls, and its levels can be tinted", async (context) => {
  await page.setInputFiles("#file", file);
  await page.locator("#places:enabled").waitFor();
  const drawCalls = await settled(page);
  context.diagnostic(`${drawCalls} draw calls`);
  assert.ok(drawCalls > 5 && drawCalls < MOST_DRAW_CALLS, String(drawCalls));

  const clip = { x: 0, y: 90, width: 640, height: 180 };
  const plain = await page.screenshot({ clip });
  await page.check("#tint");
  await settled(page);
  assert.ok(!plain.equals(await page.screenshot({ clip })));
  await page.uncheck("#tint");
});

await test("W flies forwards", async () => {
  const start = await eye();
  const end = await hold("KeyW", 100);
  assert.ok(end[2] < start[2] - 50 && end[1] < start[1], `from ${start.join()} to ${end.join()}`);
});

await test("a walker stays on the ground, and is stopped by a closed house", async (context) => {
  const house = await page.evaluate((): Building => {
    const world = viewer.world!;
    const hamlet = world.layout.towns.toSorted((a, b) => a.buildings.length - b.buildings.length)[0];
    const closed = hamlet.buildings.find((building) => !building.enterable)!;
    const [[x, y, z], [east, south]] = [closed.door, closed.facing];
    world.limits = { mostTriangles: 50_000, mostGroundTriangles: 10_000, coverReachM: 0 };
    viewer.look([x + 2.5 * east, y + 2, z + 2.5 * south], [x, y + 2, z]);
    return closed;
  });
  await page.check("#walk");
  const end = await hold("KeyW", 6);

  const beforeDoorM = (end[0] - house.door[0]) * house.facing[0] + (end[2] - house.door[2]) * house.facing[1];
  context.diagnostic(`stopped ${beforeDoorM.toFixed(2)} m before the door`);
  assert.ok(beforeDoorM > -0.5 && beforeDoorM < 1.5, String(beforeDoorM));
  assert.ok(Math.abs(end[1] - house.door[1] - 1.7) < 0.7, String(end[1]));
  assert.deepEqual(errors, []);
});

await close();
