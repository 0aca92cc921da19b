// Changes a drive so that its board, which may restart after any write, never runs half of it.
// While firmware is written, code.py is a one-line note and there is no boot.py.

import { encode, same } from "../bytes";
import { messageOf, Refusal } from "../dom";
import type { Bytes, Files } from "../protocol";
import type { Drive } from "./drive";
import { isFirmware, STARTERS } from "./record";
import { release } from "./release";

export const NOTE = encode(release.note);

const STAGE = ".snail-new";

export class Change {
  readonly writes: Files = new Map();
  readonly removals: string[] = [];
  /** The user's files that are in the way, and where each is copied to first. */
  readonly backups = new Map<string, string>();
  /** What the user should be told. */
  readonly notes: string[] = [];

  constructor(readonly drive: Drive) {}

  get isEmpty(): boolean {
    return !this.writes.size && !this.removals.length;
  }

  /** Plans for a file to hold `data`, or to go if that is undefined. The drive is only read. */
  async put(path: string, data: Bytes | undefined, backUp = false): Promise<void> {
    const present = await this.drive.read(path);
    if (same(present, data)) return;
    if (data) this.writes.set(path, data);
    else this.removals.push(path);
    if (backUp && present) this.backups.set(path, await this.backupPath(path, present));
  }

  async apply(progress: (share: number) => void): Promise<void> {
    await this.checkPaths();
    let result = "None of your files was changed.";
    try {
      for (const [path, copy] of this.backups) {
        await this.drive.write(copy, (await this.drive.read(path)) ?? new Uint8Array());
      }
      result = "Then do this again to finish.";
      await this.replaceFiles(progress);
    } catch (error) {
      throw new Refusal(`${explained(error)} ${result}`);
    }
  }

  private async replaceFiles(progress: (share: number) => void): Promise<void> {
    const { drive, writes, removals } = this;
    if ([...writes.keys(), ...removals].some(isFirmware)) {
      for (const path of STARTERS) {
        const data = writes.get(path) ?? (await drive.read(path));
        if (data) writes.set(path, data); // both are taken away meanwhile, so both must be put back
      }
      await drive.write("code.py", NOTE);
      await drive.remove("boot.py");
    }
    // A page cannot ask how much room a drive has, so what is to go goes first.
    for (const path of removals) await drive.remove(path);
    // Pictures go before their apps, a record after all that it lists, and code.py last.
    const isLast = (path: string) => path.startsWith(".") || STARTERS.includes(path);
    const depth = (path: string) => path.split("/").length;
    const paths = [...writes.keys()].sort();
    const first = paths.filter((path) => !isLast(path)).sort((a, b) => depth(b) - depth(a));
    for (const [done, path] of [...first, ...paths.filter(isLast)].entries()) {
      await drive.write(path, writes.get(path) as Bytes);
      progress((done + 1) / paths.length);
    }
  }

  private async backupPath(path: string, data: Bytes): Promise<string> {
    const [, stem, suffix = ""] = /^(.*?[^/])(\.[^./]+)?$/s.exec(`backup/${path}`) ?? [];
    for (let n = 1; ; n++) {
      const copy = `${stem}${n > 1 ? `-${n}` : ""}${suffix}`;
      if (same((await this.drive.read(copy)) ?? data, data)) return copy;
    }
  }

  private async checkPaths(): Promise<void> {
    const paths = [...this.writes.keys(), ...this.backups.values()];
    const folders = paths.flatMap((path) =>
      [...path.matchAll(/\//g)].map((at) => path.slice(0, at.index)),
    );
    const refusal = (path: string, kind: string) =>
      new Refusal(`${path} is in the way of ${kind} of that name. Rename it. Nothing was changed.`);
    for (const folder of new Set(folders)) {
      if (await this.drive.read(folder)) throw refusal(folder, "a folder");
    }
    for (const path of paths) {
      if (await this.drive.isFolder(path)) throw refusal(path, "a file");
    }
  }
}

function explained(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError")
    return "The drive is full. Delete files there, and empty the trash.";
  if (name === "NoModificationAllowedError" || name === "NotAllowedError") {
    return "The drive is read-only. Eject it, unplug the board and plug it in again.";
  }
  return `The drive could not be written: ${messageOf(error).replace(/\.$/, "")}. Check the cable.`;
}

/** Tidies up after a `snail install` that was cut short, whose stage may hold the only settings. */
export async function recover(drive: Drive): Promise<void> {
  const isWhole = await drive.read(`${STAGE}/.ready`);
  for (const staged of isWhole ? await drive.names(STAGE) : []) {
    const path = staged.slice(STAGE.length + 1);
    const isScratch = path === ".draft" || path === ".ready" || staged.includes("/._");
    if (isScratch || isFirmware(path) || (await drive.read(path))) continue;
    await drive.write(path, (await drive.read(staged)) ?? new Uint8Array());
  }
  for (const path of [`${STAGE}/.ready`, STAGE, ".snail-draft"]) await drive.remove(path);
}
