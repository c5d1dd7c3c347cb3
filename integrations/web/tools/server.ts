// Serves the viewer to this computer alone.

import { once } from "node:events";
import { createReadStream } from "node:fs";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const PACKAGE = dirname(dirname(dirname(fileURLToPath(import.meta.url))));

/** `files` maps further paths, such as "/world.loom", to files. Port 0 is any free one. */
export async function serve(port: number, files: Record<string, string>): Promise<{ server: Server; url: string }> {
  const folders = Object.entries({ "/dist/": "dist", "/three/": "node_modules/three", "/": "viewer" }).map(
    ([prefix, folder]) => ({ prefix, send: sirv(`${PACKAGE}/${folder}`, { dev: true }) }),
  );
  const server = createServer((request, response) => {
    const path = request.url ?? "/";
    const folder = folders.find(({ prefix }) => path.startsWith(prefix));
    if (Object.hasOwn(files, path)) {
      createReadStream(files[path])
        .on("error", () => response.writeHead(404).end())
        .pipe(response);
    } else if (folder) {
      request.url = path.slice(folder.prefix.length - 1);
      folder.send(request, response);
    } else {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
