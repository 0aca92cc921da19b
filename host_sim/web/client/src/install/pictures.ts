// Which sizes of a picture a panel can do without, by host_sim/drive/needs.py's rules.

import { toLatin1 } from "../bytes";
import type { Files } from "../protocol";
import type { Handheld } from "./release";

/** The picture of which a file is one size, such as "apps/art/cat" for art/Cat-52.pbm; or "". */
export function pictureOf(path: string): string {
  return /^(apps\/[^/]+\/(?!\._)[^/]+?)(-\d+)?\.pbm$/.exec(path.toLowerCase())?.[1] ?? "";
}

/** A picture's smallest size always stays, and so does a size that an app names, as in "map-2". */
export function oversized({ size: [width, height] }: Handheld, files: Files): string[] {
  const apps = [...files].filter(([path]) => path.endsWith(".py"));
  const code = apps.map(([, data]) => toLatin1(data).toLowerCase()).join("");
  const isNamed = (path: string) => {
    const stem = path.toLowerCase().replace(/^.*\/|\.pbm$/g, "");
    const start = stem.replace(/\d+$/, "");
    return stem.includes("-") && [stem, `${start}%`, `${start}{`].some((it) => code.includes(it));
  };
  const sizes = [...files].flatMap(([path, data]) => {
    const header = toLatin1(data.subarray(0, 1024)).replace(/#.*/g, "");
    const [, wide, high] = /^P[14]\s+(\d+)\s+(\d+)/.exec(header) ?? [];
    return pictureOf(path) && high ? { path, wide: Number(wide), high: Number(high) } : [];
  });
  sizes.sort((a, b) => a.high - b.high || a.wide - b.wide || (a.path < b.path ? -1 : 1));
  const smallest = (path: string) => sizes.find((it) => pictureOf(it.path) === pictureOf(path));
  return sizes
    .filter((it) => it !== smallest(it.path) && (it.wide > width || it.high > height))
    .map(({ path }) => path)
    .filter((path) => !isNamed(path));
}
