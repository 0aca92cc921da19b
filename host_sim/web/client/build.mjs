// Bundles the page into out/. `snail web` runs this on a copy of the source.

import { createHash } from "node:crypto";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

const MICROPYTHON = "@micropython/micropython-webassembly-pyscript";
const END_OF_LOADER = "export default _createMicroPythonModule;";

/** The folder of each package that ends up in the page. @type {Set<string>} */
const packages = new Set();

/**
 * micropython.mjs is Emscripten's loader followed by the bridge from Python to JavaScript.
 * Apps must have no such bridge, so it is left out.
 * @type {import("esbuild").Plugin}
 */
const withoutTheBridge = {
  name: "without-the-bridge",
  setup(bundler) {
    bundler.onLoad({ filter: /micropython\.mjs$/ }, async ({ path }) => {
      const [loader, bridge] = (await readFile(path, "utf8")).split(END_OF_LOADER);
      if (!bridge) throw new Error(`${path} is not laid out as build.mjs expects.`);
      return { contents: loader + END_OF_LOADER };
    });
  },
};

/** @param {import("esbuild").BuildOptions} options */
async function bundle(options) {
  const common = { bundle: true, minify: true, target: "es2022", metafile: true };
  const result = await build({ ...common, logLevel: "error", ...options });
  for (const input of Object.keys(result.metafile?.inputs ?? {})) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input);
    if (folder) packages.add(folder[0]);
  }
  return result.outputFiles?.[0]?.text ?? "";
}

/** The whole sandbox is one file, whose policy lets nothing run but its own script. */
async function sandboxPage() {
  const worker = await bundle({
    entryPoints: ["src/sandbox/worker.ts"],
    write: false,
    plugins: [withoutTheBridge],
    external: ["module"], // imported only under Node
    define: { "import.meta.url": '"about:blank"' },
  });
  const script = await bundle({
    entryPoints: ["src/sandbox/frame.ts"],
    write: false,
    define: { WORKER_SOURCE: JSON.stringify(worker) },
  });
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:`;
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}; base-uri 'none'; form-action 'none'">
<title>Snailbox's sandbox</title>
<script>${script}</script>
`;
}

/** A package's own licence file, or failing that the notice that opens its main file. */
async function licenceOf(/** @type {string} */ folder) {
  const about = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  const text = await readFile(join(folder, file ?? about.main), "utf8").catch(() => "");
  const notice = file ? text : (/^(\/\/.*\r?\n)+/.exec(text)?.[0] ?? about.homepage ?? "");
  return `${about.name} ${about.version} (${about.license})\n\n${notice.trim()}\n`;
}

await bundle({
  entryPoints: ["src/page.ts", "src/page.css"],
  outdir: "out",
  format: "esm",
  splitting: true,
});
await writeFile("out/sandbox.html", await sandboxPage());
await copyFile("src/index.html", "out/index.html");
await copyFile("src/icon.svg", "out/icon.svg");
const wasm = createRequire(import.meta.url).resolve(`${MICROPYTHON}/micropython.wasm`);
await copyFile(wasm, "out/micropython.wasm");
const licences = await Promise.all([...packages].sort().map(licenceOf));
await writeFile("out/licences.txt", licences.join(`\n${"-".repeat(80)}\n\n`));
