// The records that tell Snailbox's files from the user's own, as host_sim/drive/record.py has them.

import { gunzipSync } from "fflate";
import { encode } from "../bytes";
import type { Bytes, Files } from "../protocol";
import type { Drive } from "./drive";
import { type Digests, release } from "./release";

export const INSTALLED = ".snail.json";
/** What a small drive has in its place. */
export const GZIPPED = ".snail.json.gz";
export const BUILT = "lib/snail/built.json";
export const PUSHED = ".snail-pushed.json";
export const STARTERS = ["boot.py", "code.py"];

const LARGEST = 1 << 20;
const DEEPEST = 16;
const FAT_NAME = /^[^\p{Cc}\p{Cs}"*:<>?\\|]{1,255}(?<![. ])$/u;

export function isFirmware(path: string): boolean {
  return path.startsWith("lib/") || STARTERS.includes(path);
}

export async function digest(data: Bytes): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", data), 0, 8);
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function digestsOf(files: Files): Promise<Digests> {
  const entries = [...files].map(async ([path, data]) => [path, await digest(data)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Byte for byte as Python's `json` writes it. */
export function encodeRecord(digests: Digests): Bytes {
  const lines = Object.keys(digests)
    .sort()
    .map((path) => `${JSON.stringify(path)}:${JSON.stringify(digests[path])}`);
  const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return encode(`{\n${lines.join(",\n")}\n}`.replace(/[\u007f-\uffff]/g, escaped));
}

/** The sound entries of a record. One that is missing or damaged has none. */
export async function readRecord(drive: Drive, path: string): Promise<Digests> {
  let data = await drive.read(path);
  try {
    // Given a buffer, fflate inflates no more than fits in it.
    if (data && path === GZIPPED)
      data = gunzipSync(data, { out: new Uint8Array(LARGEST + 1) }) as Bytes;
    const found = data && data.length <= LARGEST ? JSON.parse(new TextDecoder().decode(data)) : {};
    const entries = Object.entries<string>(found);
    return Object.fromEntries(entries.filter(([at, it]) => typeof it === "string" && mayList(at)));
  } catch {
    return {};
  }
}

/** An update deletes files that a record lists, so it may list only where the tools write. */
function mayList(path: string): boolean {
  const parts = path.split("/");
  const isOurPlace = isFirmware(path) || path.startsWith("apps/") || path === "settings.toml";
  return isOurPlace && parts.length <= DEEPEST + 1 && parts.every((part) => FAT_NAME.test(part));
}

/** Knows the files that Snailbox may have put on one drive. */
export class Shipped {
  readonly names: string[];
  private readonly records: Digests[];

  static async on(drive: Drive): Promise<Shipped> {
    const installed = {
      ...(await readRecord(drive, INSTALLED)),
      ...(await readRecord(drive, GZIPPED)),
    };
    return new Shipped(installed, await readRecord(drive, BUILT));
  }

  private constructor(
    private readonly installed: Digests,
    built: Digests,
  ) {
    this.records = [installed, built, ...release.earlierReleases];
    this.names = [...new Set(this.records.flatMap(Object.keys))];
  }

  /** Whether this is a file exactly as some release shipped it, and so holds nobody's work. */
  async includes(path: string, data: Bytes | undefined): Promise<boolean> {
    if (!data) return false;
    const records = [...this.records, path.endsWith(".mpy") ? release.files : release.asSource];
    const its = await digest(data);
    return path === BUILT || records.some((record) => record[path] === its);
  }

  /** Whether a file was installed, and the user has since deleted it. */
  wasDeleted(path: string, data: Bytes | undefined): boolean {
    return !data && path in this.installed;
  }
}
