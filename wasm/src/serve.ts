import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Serves a folder on loopback only. Port 0 is any free one. */
export async function serve(
  folder: string,
  port: number,
): Promise<{ server: Server; url: string }> {
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
