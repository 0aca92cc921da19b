// Turns a photograph into 1-bit PBM files, in the sizes that the panels have room for.

import { encode } from "../bytes";
import { element, Refusal } from "../dom";
import type { Bytes, Files } from "../protocol";
import { site } from "../site";

const LARGEST_PHOTO = 30 << 20;
/** Greys this near black or white become so, or they would be lone dots. */
const TOE = 20;
/** Floyd and Steinberg's shares of a pixel's error: right, down, sixteenths. */
const SHARES = [
  [1, 0, 7],
  [-1, 1, 3],
  [0, 1, 5],
  [1, 1, 1],
] as const;

/** A name that FAT can hold, and that does not end like a size. */
export function pictureName(file: string): string {
  const words = file
    .replace(/\.[^.]*$/, "")
    .slice(0, 40)
    .toLowerCase()
    .match(/[a-z0-9_]+/g);
  return (words?.join("-") ?? "picture").replace(/-(\d+)$/, "_$1");
}

export async function toPictures(file: File, name: string): Promise<Files> {
  if (file.size > LARGEST_PHOTO) throw new Refusal(`${file.name} is over 30 MB. Make it smaller.`);
  const photo = await createImageBitmap(file).catch(() => {
    throw new Refusal(`${file.name} cannot be read as a picture. Save it as PNG or JPEG.`);
  });
  const files: Files = new Map();
  for (const scale of scalesFor(photo)) {
    const width = Math.max(1, Math.round(photo.width * scale));
    const height = Math.max(1, Math.round(photo.height * scale));
    const pbm = dithered(greysOf(photo, width, height), width, height);
    files.set(`art/${name}-${Math.max(width, height)}.pbm`, pbm);
  }
  return files;
}

/** As `snail image` chooses them. */
function scalesFor({ width, height }: ImageBitmap): number[] {
  const rooms = site.screens.flatMap((panel) => panel.rooms);
  const scales = rooms.map(([wide, high]) => Math.min(wide / width, high / height));
  const kept: number[] = [];
  for (const scale of scales.sort((a, b) => a - b)) {
    if ((kept.at(-1) ?? 0) < scale * site.alike) kept.push(scale);
  }
  return [...new Set([...kept, Math.max(...scales)])];
}

/** From 0 to 255, with the contrast stretched, and white where the photo is transparent. */
function greysOf(photo: ImageBitmap, width: number, height: number): Float32Array {
  const context = element("canvas", { width, height }).getContext("2d");
  if (!context) throw new Refusal("This browser cannot resize pictures.");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(photo, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  const greys = Float32Array.from({ length: width * height }, (_, at) => {
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * at, 4 * at + 3);
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  });
  const black = greys.reduce((a, b) => Math.min(a, b)) + TOE;
  const white = greys.reduce((a, b) => Math.max(a, b)) - TOE;
  if (white <= black) return greys;
  return greys.map((grey) => Math.min(255, Math.max(0, (255 * (grey - black)) / (white - black))));
}

function dithered(greys: Float32Array, width: number, height: number): Bytes {
  const rowBytes = Math.ceil(width / 8);
  const bits = new Uint8Array(rowBytes * height);
  for (const [at, grey] of greys.entries()) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const byte = y * rowBytes + (x >> 3);
    if (grey < 128) bits[byte] = (bits[byte] ?? 0) | (0x80 >> (x & 7));
    const error = grey < 128 ? grey : grey - 255;
    for (const [right, down, share] of SHARES) {
      const to = at + down * width + right;
      if (x + right >= 0 && x + right < width) greys[to] = (greys[to] ?? 0) + (error * share) / 16;
    }
  }
  return Uint8Array.from([...encode(`P4\n${width} ${height}\n`), ...bits]);
}
