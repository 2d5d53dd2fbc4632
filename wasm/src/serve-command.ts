import { parseArgs } from "node:util";
import open from "open";
import { serve } from "./serve.js";

const usualPort = 5173;

const help = `Serve the playground on this machine only
Usage: cubetile serve [--port N] [--no-open]

  --port N    The port (default: $PORT, else ${usualPort} or any free one)
  --no-open   Do not open a browser`;

/** `cubetile serve` and `npm start`. */
export async function serveCommand(site: string, args: string[]): Promise<void> {
  try {
    const { values } = parseArgs({
      args,
      options: {
        port: { type: "string" },
        "no-open": { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) return console.log(help);
    const port = values.port ?? process.env.PORT;
    const { url } = await (port
      ? serve(site, Number(port))
      : serve(site, usualPort).catch(() => serve(site, 0)));
    console.log(`The playground is at ${url}`);
    if (process.stdout.isTTY && !values["no-open"]) await open(url);
  } catch (error) {
    console.error(`cubetile serve: ${(error as Error).message}`);
    process.exitCode = 2;
  }
}
