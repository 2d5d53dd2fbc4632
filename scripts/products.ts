import { bundleExtras, bundleLibrary, bundleSite } from "./bundle.js";
import { compileWasm } from "./compile.js";

/** The npm entry and the site, around a module that is compiled already. */
export async function buildScripts(): Promise<void> {
  await bundleLibrary();
  await bundleSite();
}

export async function buildSite(): Promise<void> {
  compileWasm(["entry"]);
  await buildScripts();
}

/** The site and all of the npm package. */
export async function buildPackage(): Promise<void> {
  compileWasm(["all"]);
  await buildScripts();
  await bundleExtras();
}
