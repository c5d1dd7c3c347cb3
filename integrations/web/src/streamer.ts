// Keeps a world's meshes at their levels of detail round a camera, and says what changes.

import type { Library } from "./library.js";
import { takeMerged, takeMesh } from "./resources.js";
import type { Changes, MeshData, View } from "./types.js";

export const DEFAULT_REACH_M = 30;

export class Streamer {
  private readonly handle: number;
  private keys = new Set<string>();

  /** @internal */
  constructor(
    private readonly library: Library,
    private readonly world: number,
  ) {
    this.handle = library.struct("wl_streamer_new", world).whole();
  }

  release(): void {
    this.library.call("wl_release", this.handle);
  }

  /** It may take a second, so call it in a worker. The first gives the whole world at its coarsest. */
  update(view: View): Changes {
    const { library, handle } = this;
    const update = library.withCopy(encode(view), (start) => library.struct("wl_streamer_update", handle, start));
    const cellCount = update.whole();
    const coverCount = update.whole();
    const changes: Changes = { added: [], removed: [], isFinished: update.flag() };

    const keys = new Set<string>();
    for (let index = 0; index < cellCount; index++) {
      const cell = library.struct("wl_streamer_cell_info", handle, index);
      const key = `${cell.whole()} ${cell.whole()}`;
      keys.add(key);
      if (!this.keys.has(key)) {
        changes.added.push({ key, mesh: this.merged("wl_streamer_cell_mesh", index) });
      }
    }
    changes.removed = [...this.keys].filter((key) => !keys.has(key));
    this.keys = keys;

    if (update.flag()) {
      changes.ground = takeMesh(library, library.struct("wl_streamer_ground_mesh", handle).whole());
    }
    if (update.flag()) {
      changes.cover = Array.from({ length: coverCount }, (_, index) => this.merged("wl_streamer_cover_mesh", index));
    }
    return changes;
  }

  private merged(name: string, index: number): MeshData {
    return takeMerged(this.library, this.world, this.library.struct(name, this.handle, index).whole());
  }
}

/** Lays a view out as the header's WlView. */
function encode(view: View): Uint8Array {
  const camera = Float32Array.of(...view.eye, view.fieldOfView, view.heightPx);
  const budgets = Uint32Array.of(view.mostTriangles ?? 0, view.mostGroundTriangles ?? 0);
  const reaches = Float32Array.of(view.coverReachM ?? DEFAULT_REACH_M, view.interiorReachM ?? DEFAULT_REACH_M);
  return Uint8Array.from([camera, budgets, reaches].flatMap((part) => [...new Uint8Array(part.buffer)]));
}
