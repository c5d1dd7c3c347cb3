// Holds the world off the main thread, and answers the requests of `remote.ts`.

import { Library, Status, WorldloomError } from "../library.js";
import type { Streamer } from "../streamer.js";
import type { Changes, Image, Layout, MaterialInfo, MeshData, Place, View, WorldInfo } from "../types.js";
import { World } from "../world.js";

/** A finer map would take longer to paint than anyone waits. */
const MAX_MAP_SIDE_PX = 2048;

/** All that does not depend on the camera. */
export interface Land {
  info: WorldInfo;
  layout: Layout;
  heights: Float32Array;
  maps: Image;
  materials: MaterialInfo[];
  water: MeshData;
}

export interface Update extends Changes {
  /** Those that no earlier update has described, by index. */
  materials: Map<number, MaterialInfo>;
}

export class Session {
  private readonly streamer: Streamer;
  private readonly described = new Set<number>();

  constructor(private readonly world: World) {
    this.streamer = world.streamer();
  }

  land(): Land {
    const { world } = this;
    return {
      info: world.info,
      layout: world.layout(),
      heights: world.heights(),
      maps: world.groundMaps(Math.min(world.info.groundMapSidePx, MAX_MAP_SIDE_PX)),
      materials: world.groundMaterials(),
      water: world.waterMesh(),
    };
  }

  update(view: View): Update {
    const changes = this.streamer.update(view);
    const materials = new Map<number, MaterialInfo>();
    for (const { material } of meshesOf(changes).flatMap((mesh) => mesh.parts)) {
      if (!this.described.has(material)) {
        this.described.add(material);
        materials.set(material, this.world.material(material));
      }
    }
    return { ...changes, materials };
  }

  colliders(min: Place, max: Place): MeshData[] {
    const instances = this.world.instancesIn(min, max);
    try {
      return Array.from({ length: instances.count }, (_, index) => instances.mesh(index, "colliders"));
    } finally {
      instances.release();
    }
  }
}

export type Request =
  | { kind: "open"; bytes: Uint8Array }
  | { kind: "update"; view: View }
  | { kind: "colliders"; min: Place; max: Place };

export type Reply = { value: unknown } | { status: number; message: string };

function meshesOf(changes: Changes): MeshData[] {
  return [...changes.added.map((cell) => cell.mesh), ...(changes.cover ?? [])];
}

let session: Session | undefined;

async function answer(request: Request): Promise<void> {
  const reply = (value: unknown, meshes: MeshData[] = []): void => {
    const arrays = meshes.flatMap((mesh) => [mesh.positions, mesh.normals, mesh.uvs, mesh.colours, mesh.indices]);
    postMessage({ value } satisfies Reply, { transfer: arrays.map((array) => array.buffer) });
  };
  if (request.kind === "open") {
    session = new Session(new World(await Library.load(), request.bytes));
    reply(session.land());
  } else if (!session) {
    throw new WorldloomError(Status.badHandle, "no world is open");
  } else if (request.kind === "update") {
    const update = session.update(request.view);
    reply(update, meshesOf(update));
  } else {
    reply(session.colliders(request.min, request.max));
  }
}

addEventListener("message", (event: MessageEvent<Request>) => {
  answer(event.data).catch((error: Error) => {
    const status = error instanceof WorldloomError ? error.status : Status.internalError;
    postMessage({ status, message: error.message } satisfies Reply);
  });
});
