// Sends requests to the worker, which answers them in order.

import { Status, WorldloomError } from "../library.js";
import type { Reply, Request } from "./worker.js";

export class Remote {
  private readonly worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor() {
    this.worker.onmessage = (event: MessageEvent<Reply>) => this.waiting.shift()?.(event.data);
    this.worker.onerror = (event) => this.failAll(`the worker failed: ${event.message ?? "it did not load"}`);
  }

  ask<T>(request: Request): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push((reply) => {
        if ("value" in reply) {
          resolve(reply.value as T);
        } else {
          reject(new WorldloomError(reply.status, reply.message));
        }
      });
      this.worker.postMessage(request);
    });
  }

  close(): void {
    this.worker.terminate();
    this.failAll("the world was closed");
  }

  private failAll(message: string): void {
    for (const settle of this.waiting.splice(0)) {
      settle({ status: Status.internalError, message });
    }
  }
}
