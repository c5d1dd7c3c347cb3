// The runtime, with no renderer. It runs in a page, a worker or Node.

export { Library, Status, WorldloomError } from "./library.js";
export { Streamer } from "./streamer.js";
export type * from "./types.js";
export { Instances, World } from "./world.js";
