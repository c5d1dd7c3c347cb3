// Calls the C interface of the WebAssembly module, which integrations/c/include/worldloom.h documents.

import type { Place, Point } from "./types.js";

/** How a call ended. */
export const Status = {
  ok: 0,
  badArgument: 1,
  badHandle: 2,
  bufferTooSmall: 3,
  badWorld: 4,
  internalError: 5,
} as const;

export class WorldloomError extends Error {
  override name = "WorldloomError";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const WORD_BYTES = 4;
/** More than the largest struct. */
const STRUCT_BYTES = 128;

/** Reads a struct's fields in order. Each is 32 bits wide. */
export class Fields {
  private offset = 0;

  constructor(private readonly view: DataView) {}

  whole(): number {
    this.offset += WORD_BYTES;
    return this.view.getUint32(this.offset - WORD_BYTES, true);
  }

  float(): number {
    this.offset += WORD_BYTES;
    return this.view.getFloat32(this.offset - WORD_BYTES, true);
  }

  flag(): boolean {
    return this.whole() !== 0;
  }

  place(): Place {
    return [this.float(), this.float()];
  }

  point(): Point {
    return [this.float(), this.float(), this.float()];
  }
}

/** One copy of the runtime, with its own memory. */
export class Library {
  private constructor(private readonly exports: WebAssembly.Exports) {}

  /** Loads the module that is beside this file, unless it is given that module's bytes. */
  static async load(bytes?: BufferSource): Promise<Library> {
    bytes ??= await read(new URL("./worldloom.wasm", import.meta.url));
    const { instance } = await WebAssembly.instantiate(bytes);
    return new Library(instance.exports);
  }

  /** @internal Calls a function that returns a status. */
  call(name: string, ...args: number[]): void {
    const status = this.invoke(name, ...args);
    if (status !== Status.ok) {
      throw new WorldloomError(status, this.text("wl_error_message"));
    }
  }

  /** @internal Calls a function whose last argument is where its result goes. */
  struct(name: string, ...args: number[]): Fields {
    return this.withMemory(STRUCT_BYTES, (start) => {
      this.call(name, ...args, start);
      return new Fields(new DataView(this.memory().slice(start, start + STRUCT_BYTES)));
    });
  }

  /** @internal Calls a function that fills a buffer: once for the size, and once for the bytes. */
  bytes(name: string, ...args: number[]): ArrayBuffer {
    const size = this.struct(name, ...args, 0, 0).whole();
    return this.withMemory(size, (start) => {
      this.struct(name, ...args, start, size);
      return this.memory().slice(start, start + size);
    });
  }

  /** @internal */
  text(name: string, ...args: number[]): string {
    return new TextDecoder().decode(this.bytes(name, ...args).slice(0, -1));
  }

  /** @internal Lends `use` the address of a copy of some bytes. */
  withCopy<T>(bytes: Uint8Array, use: (start: number) => T): T {
    return this.withMemory(bytes.length, (start) => {
      new Uint8Array(this.memory()).set(bytes, start);
      return use(start);
    });
  }

  /** @internal Lends `use` a handle, and then releases it. */
  withHandle<T>(handle: number, use: (handle: number) => T): T {
    try {
      return use(handle);
    } finally {
      this.call("wl_release", handle);
    }
  }

  private withMemory<T>(size: number, use: (start: number) => T): T {
    const start = this.invoke("wl_allocate", size) >>> 0;
    if (start === 0) {
      throw new WorldloomError(Status.internalError, `there is no room for ${size} bytes`);
    }
    try {
      return use(start);
    } finally {
      this.invoke("wl_free", start, size);
    }
  }

  /** The buffer is replaced whenever the memory grows. */
  private memory(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  private invoke(name: string, ...args: number[]): number {
    try {
      return (this.exports[name] as (...args: number[]) => number)(...args);
    } catch (trap) {
      // WebAssembly cannot unwind, so a panic arrives as a trap. So does running out of memory.
      const message = `the runtime stopped, perhaps for lack of memory (${String(trap)}); load it again`;
      throw new WorldloomError(Status.internalError, message);
    }
  }
}

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    // The name is no literal, so that a bundler for browsers leaves it alone.
    const nodeFiles = "node:fs/promises";
    const { readFile } = (await import(nodeFiles)) as typeof import("node:fs/promises");
    return readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new WorldloomError(Status.internalError, `${url.href}: ${response.status} ${response.statusText}`);
  }
  return response.arrayBuffer();
}
