// Builds everything, or the one product that is named.
import { compileNative } from "./compile.js";
import { buildPackage, buildScripts, buildSite } from "./products.js";
import { fail } from "./shell.js";

const products: Record<string, () => Promise<void>> = {
  all: () => {
    compileNative(["cubetile_cli"]);
    return buildPackage();
  },
  package: buildPackage,
  site: buildSite,
  scripts: buildScripts,
};

const product = products[process.argv[2] ?? "all"];
await (product ?? fail(`build what? One of: ${Object.keys(products).join(", ")}`))();
