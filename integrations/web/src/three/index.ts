// The adapter for three.js.

export { StreamedWorld } from "./streamed_world.js";
export type { Limits } from "./streamed_world.js";
export { LEVEL_TINTS } from "./materials.js";
