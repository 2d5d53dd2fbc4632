import { serveCommand } from "../wasm/src/serve-command.js";
import { site } from "./bundle.js";
import { buildSite } from "./products.js";

await buildSite();
await serveCommand(site, process.argv.slice(2));
