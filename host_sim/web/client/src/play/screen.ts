// A panel's glass, on a canvas. The firmware draws; this only colours its pixels.

import { element } from "../dom";
import type { Frame } from "../protocol";
import type { Panel } from "../site";

/** A byte for each pixel, row after row: 1 for ink and 0 for paper. */
export type Picture = Uint8Array;

const BRIGHTNESS = [0, 0.45, 0.62, 0.8, 1, 1];
const FLASH_PHASES = 6;
const LONGEST_REFRESH_MS = 5000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function nameOf({ kind, width, height }: Panel): string {
  return `${kind} ${width}×${height}`;
}

export class Screen {
  readonly canvas: HTMLCanvasElement;
  readonly figure: HTMLElement;
  picture: Picture;
  onPicture: () => void = () => {};
  private readonly image: ImageData;
  private timers: ReturnType<typeof setTimeout>[] = [];

  constructor(readonly panel: Panel) {
    const { width, height } = panel;
    this.canvas = element("canvas", { width, height, role: "img", ariaLabel: "Blank screen" });
    this.canvas.dataset.panel = panel.name;
    const glass = element("div", { className: "glass" }, this.canvas);
    glass.style.background = `rgb(${panel.paper.join(" ")})`;
    this.figure = element("figure", {}, glass, element("figcaption", {}, nameOf(panel)));
    this.figure.style.order = String(height); // so that rows of screens pack well
    this.image = new ImageData(width, height);
    this.picture = new Uint8Array(width * height);
    this.paint(this.picture);
  }

  /** Takes the largest size that fits, in whole device pixels unless that would waste much room. */
  fit(roomWide: number, roomHigh: number): void {
    const { width, height } = this.panel;
    const most = Math.min(roomWide / width, roomHigh / height) * devicePixelRatio;
    const whole = Math.floor(most);
    const arePixelsTooSmallToSee = devicePixelRatio >= 2 && most >= 4;
    const isSharp = whole >= 0.52 * most && !arePixelsTooSmallToSee;
    this.canvas.style.width = `${(width * (isSharp ? whole : most)) / devicePixelRatio}px`;
    this.canvas.style.imageRendering = isSharp || most > 2 ? "pixelated" : "auto";
  }

  show(frame: Frame): void {
    const next = this.unpack(frame);
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    const ms = Math.min(frame.ms, LONGEST_REFRESH_MS);
    if (ms <= 0) {
      this.paint(next);
    } else if (!frame.full) {
      this.paintIn(ms / 2, next);
    } else {
      if (!calm.matches) this.flash(ms / FLASH_PHASES);
      this.paintIn(ms - ms / FLASH_PHASES, next);
    }
  }

  setLight(level: number): void {
    this.canvas.style.opacity = String(BRIGHTNESS[level] ?? 1);
  }

  /** A full refresh shows the old picture's negative, and then white and black by turns. */
  private flash(phaseMs: number): void {
    this.paint(this.picture.map((ink) => 1 - ink));
    for (let phase = 1; phase < FLASH_PHASES - 1; phase++) {
      this.paintIn(phase * phaseMs, new Uint8Array(this.picture.length).fill(1 - (phase % 2)));
    }
  }

  private paintIn(ms: number, picture: Picture): void {
    this.timers.push(setTimeout(() => this.paint(picture), ms));
  }

  private unpack({ data, turned }: Frame): Picture {
    const { width, height } = this.panel;
    const picture = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const start = (y >> 4) * 2 * width + ((y >> 3) & 1);
      for (let x = 0; x < width; x++) {
        picture[y * width + x] = ((data[start + 2 * x] ?? 0) >> (y & 7)) & 1;
      }
    }
    return turned ? picture.reverse() : picture;
  }

  private paint(picture: Picture): void {
    const colours = Uint8Array.of(...this.panel.paper, 255, ...this.panel.ink, 255);
    const [paper = 0, ink = 0] = new Uint32Array(colours.buffer);
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = picture[at] ? ink : paper;
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    this.picture = picture;
    this.onPicture();
  }
}
