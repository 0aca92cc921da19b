// An app as the page holds it, and the rules that keep its files in their place on a drive.

import { encode, fromBase64, sizeOf, toBase64 } from "./bytes";
import { Refusal } from "./dom";
import type { Files } from "./protocol";
import { type BundledApp, loadZip } from "./site";

export interface App {
  /** Its file's name, without ".py". */
  name: string;
  source: string;
  /** "art/cat-52.pbm" is a picture. "own/words.txt" is in the app's own folder. */
  files: Files;
}

export const MOST_FILES = 100;
export const MOST_FILE_BYTES = 256 * 1024;

const NAME = /^[A-Za-z0-9][\w-]{0,39}$/;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const TAKEN = /^(art|snail|random|code|boot)$/i;
const PART_OF_A_PATH = /^\w([\w .-]{0,62}[\w-])?$/;

export function checkName(name: string): void {
  if (!NAME.test(name)) {
    throw new Refusal(
      "A file name has up to 40 of A to Z, digits, _ and -, and starts with a letter or a digit.",
    );
  }
  if (TAKEN.test(name) || WINDOWS_DEVICE.test(name)) {
    throw new Refusal(`Python, the board or Windows uses the name ${name}. Choose another.`);
  }
}

function isSoundPath(path: string): boolean {
  const [folder, ...parts] = path.split("/");
  if (!parts.every((part) => PART_OF_A_PATH.test(part) && !WINDOWS_DEVICE.test(part))) return false;
  if (folder === "art") return parts.length === 1 && /\.pbm$/i.test(path);
  // Compiled code could not be shown to whoever is about to install it.
  return folder === "own" && parts.length > 0 && parts.length <= 4 && !/\.mpy$/i.test(path);
}

export function checkFiles(files: Files): void {
  if (files.size > MOST_FILES) throw new Refusal(`An app may have ${MOST_FILES} files at most.`);
  const paths = [...files.keys()].map((path) => path.toLowerCase());
  for (const [at, path] of [...files.keys()].entries()) {
    const lower = path.toLowerCase();
    if (!isSoundPath(path)) {
      const shown = JSON.stringify(path.replace(/^own\//, "").slice(0, 60));
      throw new Refusal(
        `An app cannot have the file ${shown}. Use A to Z, digits, _, - and dots, and no .mpy.`,
      );
    }
    if (paths.indexOf(lower) !== at || paths.some((other) => other.startsWith(`${lower}/`))) {
      throw new Refusal(`Two files would both be ${path} on a board, which ignores case.`);
    }
  }
  const bytes = [...files.values()].reduce((sum, data) => sum + data.length, 0);
  if (bytes > MOST_FILE_BYTES) {
    throw new Refusal(
      `The app's files would take ${sizeOf(bytes)}, and the limit is ${sizeOf(MOST_FILE_BYTES)}.`,
    );
  }
}

/** The app and its files, by their paths from the folder that holds the app. */
export function besideEachOther(app: App): Files {
  const files: Files = new Map([[`${app.name}.py`, encode(app.source)]]);
  for (const [path, data] of app.files) files.set(path.replace(/^own/, app.name), data);
  return files;
}

export function onDrive(app: App): Files {
  return new Map([...besideEachOther(app)].map(([path, data]) => [`apps/${path}`, data]));
}

export function titleOf(app: App): string {
  return /^#\s*name\s*:(.*)/im.exec(app.source.slice(0, 768))?.[1]?.trim().slice(0, 40) || app.name;
}

export async function fromBundled({ name, paths }: BundledApp): Promise<App> {
  const app: App = { name, source: "", files: new Map() };
  for (const [path, data] of await loadZip("apps.zip")) {
    if (path === `apps/${name}.py`) app.source = new TextDecoder().decode(data);
    else if (!paths.includes(path)) continue;
    else app.files.set(path.replace(`apps/${name}/`, "own/").replace(/^apps\//, ""), data);
  }
  return app;
}

export function toJson({ name, source, files }: App): object {
  const encoded = [...files].map(([path, data]) => [path, toBase64(data)]);
  return { name, source, files: Object.fromEntries(encoded) };
}

/** Throws a Refusal if the app breaks a rule, and some other error if it is no app at all. */
export function fromJson(json: unknown): App {
  const { name, source, files } = Object(json);
  if (typeof name !== "string" || typeof source !== "string") throw new TypeError("not an app");
  const entries = Object.entries<string>(files).slice(0, MOST_FILES + 1);
  const app = { name, source, files: new Map(entries.map(([at, data]) => [at, fromBase64(data)])) };
  checkName(name);
  checkFiles(app.files);
  return app;
}
