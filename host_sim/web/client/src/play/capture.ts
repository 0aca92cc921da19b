// Pictures and films of a screen.

import { GifWriter } from "omggif";
import { element } from "../dom";
import type { Bytes } from "../protocol";
import type { Colour, Panel } from "../site";
import type { Picture, Screen } from "./screen";

const LONGEST_SIDE = 600;
const LONGEST_FILM_MS = 30_000;
const SHORTEST_FRAME_MS = 20; // browsers slow a GIF down if it asks for less
const LAST_FRAME_MS = 1000;

function scaleOf({ width, height }: Panel): number {
  return Math.max(1, Math.floor(LONGEST_SIDE / Math.max(width, height)));
}

export function toPng({ canvas, panel }: Screen): Promise<Blob | null> {
  const [width, height] = [panel.width * scaleOf(panel), panel.height * scaleOf(panel)];
  const large = element("canvas", { width, height });
  const context = large.getContext("2d");
  if (context) {
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, width, height);
  }
  return new Promise((resolve) => large.toBlob(resolve));
}

/** Records from when it is made until `finish`. After half a minute it calls `onFull`. */
export class Film {
  private readonly frames: { picture: Picture; at: number }[] = [];
  private readonly timer: ReturnType<typeof setTimeout>;

  constructor(
    private readonly screen: Screen,
    onFull: () => void,
  ) {
    this.timer = setTimeout(onFull, LONGEST_FILM_MS);
    screen.onPicture = () => {
      const last = this.frames.at(-1);
      const at = performance.now();
      if (last && at - last.at < SHORTEST_FRAME_MS) last.picture = screen.picture;
      else this.frames.push({ picture: screen.picture, at });
    };
    screen.onPicture();
  }

  async finish(): Promise<Bytes> {
    clearTimeout(this.timer);
    this.screen.onPicture = () => {};
    const { panel } = this.screen;
    const scale = scaleOf(panel);
    const palette = [panel.paper, panel.ink].map(([r, g, b]: Colour) => (r << 16) | (g << 8) | b);
    const bytes: number[] = [];
    const gif = new GifWriter(bytes, panel.width * scale, panel.height * scale, {
      palette,
      loop: 0,
    });
    for (const [number, { picture, at }] of this.frames.entries()) {
      const until = this.frames[number + 1]?.at ?? at + LAST_FRAME_MS;
      const delay = Math.round(until / 10) - Math.round(at / 10);
      const [top, end] = changedRows(this.frames[number - 1]?.picture, picture, panel.width);
      const rows = picture.subarray(top * panel.width, end * panel.width);
      const pixels = enlarged(rows, panel.width, scale);
      gif.addFrame(0, top * scale, panel.width * scale, (end - top) * scale, pixels, { delay });
      if (number % 16 === 15) await new Promise((resolve) => setTimeout(resolve)); // keep playing
    }
    gif.end();
    return Uint8Array.from(bytes);
  }
}

/** The first row that differs, and the one past the last. A GIF's frame needs at least one. */
function changedRows(before: Picture | undefined, after: Picture, width: number): [number, number] {
  const differs = (ink: number, at: number) => ink !== before?.[at];
  const rowOf = (at: number) => Math.floor(Math.max(0, at) / width);
  return [rowOf(after.findIndex(differs)), rowOf(after.findLastIndex(differs)) + 1];
}

function enlarged(rows: Picture, width: number, scale: number): number[] {
  const pixels: number[] = [];
  for (let y = 0; y < (rows.length / width) * scale; y++) {
    const start = Math.floor(y / scale) * width;
    for (let x = 0; x < width * scale; x++) pixels.push(rows[start + Math.floor(x / scale)] ?? 0);
  }
  return pixels;
}
