// An app's pictures and data files: adding them, listing them, and showing what they hold.

import { type App, besideEachOther, checkFiles, MOST_FILE_BYTES } from "../app";
import { decode, sizeOf } from "../bytes";
import { dialog, element, Refusal } from "../dom";
import type { Bytes, Files } from "../protocol";
import { pictureName, toPictures } from "./picture";

const UNSEEN = /[^\P{C}\n\t]|[\u2028\u2029]/gu;

/** All the sizes of a picture are one item. */
function itemOf(path: string): string {
  return path.startsWith("art/") ? path.replace(/(-\d+)?\.pbm$/i, "") : path;
}

function without(files: Files, item: string): Files {
  return new Map([...files].filter(([path]) => itemOf(path).toLowerCase() !== item.toLowerCase()));
}

/** Returns the app's files with this one among them, and the call that uses it. */
export async function withFile(files: Files, file: File): Promise<[Files, string]> {
  const isPbm = /\.pbm$/i.test(file.name);
  let changed: Files;
  let path: string;
  if (file.type.startsWith("image/") && !isPbm) {
    path = `art/${pictureName(file.name)}`;
    changed = new Map([...without(files, path), ...(await toPictures(file, path.slice(4)))]);
  } else if (file.size > MOST_FILE_BYTES) {
    throw new Refusal(
      `${file.name} has ${sizeOf(file.size)}, and the limit is ${sizeOf(MOST_FILE_BYTES)}.`,
    );
  } else {
    path = `${isPbm ? "art" : "own"}/${file.name}`;
    changed = new Map([...files, [path, new Uint8Array(await file.arrayBuffer())]]);
  }
  checkFiles(changed);
  return [changed, callFor(itemOf(path))];
}

function callFor(item: string): string {
  const name = item.slice(4);
  if (item.startsWith("art/")) return `snail.image("${name}")`;
  return /^\w+\.py$/.test(name)
    ? `import ${name.slice(0, -3)}`
    : `snail.open(snail.own("${name}"))`;
}

/** With `onChange`, each item can be removed. */
export function listFiles(files: Files, onChange?: (files: Files) => void): HTMLElement[] {
  return [...new Set([...files.keys()].map(itemOf))].map((item) => {
    const parts = [...files].filter(([path]) => itemOf(path) === item);
    const size = sizeOf(parts.reduce((sum, [, data]) => sum + data.length, 0));
    const name = item.slice(4);
    const view = () =>
      dialog(
        name,
        parts.map(([path, data]) => contentsOf(path.slice(4), data)),
      );
    const remove = async () => {
      const warning = element("p", {}, "The app will no longer have it.");
      if (await dialog(`Remove ${name}?`, [warning], "Remove")) onChange?.(without(files, item));
    };
    return element(
      "li",
      {},
      element("code", {}, callFor(item)),
      element("small", {}, size),
      item.startsWith("own/") &&
        element("button", { onclick: view, ariaLabel: `View ${name}` }, "View"),
      onChange !== undefined &&
        element("button", { onclick: remove, ariaLabel: `Remove ${name}` }, "Remove"),
    );
  });
}

/** Every file that the app would put on a board, with all the code and text written out. */
export function everyFile(app: App): HTMLElement[] {
  return [...besideEachOther(app)].map(([path, data]) => contentsOf(`apps/${path}`, data));
}

function contentsOf(path: string, data: Bytes): HTMLElement {
  const isCode = /\.py$/i.test(path);
  const text = isCode ? new TextDecoder().decode(data) : decode(data);
  // Invisible characters, and those that reverse text, could make code read as what it is not.
  const shown = text
    ?.replace(/\r\n?/g, "\n")
    .replace(UNSEEN, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);
  return element(
    "details",
    { open: shown !== undefined && !/\.pbm$/i.test(path) },
    element("summary", {}, `${path} `, element("small", {}, sizeOf(data.length))),
    element("pre", { tabIndex: 0 }, shown ?? "This file is not text."),
  );
}
