// Runs the worldloom program, which is on the path or is named by $WORLDLOOM, in a temporary folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const FOLDER = mkdtempSync(join(tmpdir(), "worldloom-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

export function worldloom(command: string): void {
  execFileSync(process.env.WORLDLOOM ?? "worldloom", command.split(" "), { cwd: FOLDER });
}

export function pathOf(name: string): string {
  return join(FOLDER, name);
}

export function readJson<T>(name: string): T {
  return JSON.parse(readFileSync(pathOf(name), "utf8")) as T;
}

/** Packs the default world, and returns the file's name. */
export function packDefaultWorld(): string {
  worldloom("build isles --pack --out packed");
  return "packed/world.loom";
}
