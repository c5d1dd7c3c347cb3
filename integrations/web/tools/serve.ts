// `npm start [-- WORLD.loom]`: serves the viewer, with a world if one is named.

import { accessSync } from "node:fs";
import { resolve } from "node:path";
import { serve } from "./server.js";

const DEFAULT_PORT = 8420;

try {
  // npm runs a script in the package's folder, and says where its user was.
  const world = process.argv[2] && resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
  if (world) {
    accessSync(world);
  }
  const { url } = await serve(Number(process.env.PORT ?? DEFAULT_PORT), world ? { "/world.loom": world } : {});
  console.log(`The viewer is at ${url}${world ? "?world=world.loom" : ""}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
