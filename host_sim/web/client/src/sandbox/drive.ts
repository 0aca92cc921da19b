// The board's drive, in the interpreter's memory.

import type { FileSystem } from "@micropython/micropython-webassembly-pyscript/micropython.mjs";
import { unzipSync, zipSync } from "fflate";
import type { Bytes, Files } from "../protocol";

const SAVES = /^\/(saves\/|\.nvm\.bin$)/;
const MOST_BYTES = 4 << 20;
const MOST_NEW_FILES = 2000;
const NO_SPACE = 51; // Emscripten's ENOSPC

export class Drive {
  /** Whether the saves have been written since `packSaves`. */
  hasNewSaves = false;

  constructor(private readonly fs: FileSystem) {}

  unpack(archive: Bytes): void {
    this.add(new Map(Object.entries(unzipSync(archive))) as Files);
  }

  add(files: Files): void {
    for (const [path, data] of files) {
      this.fs.mkdirTree(`/${path}`.replace(/[^/]*$/, ""));
      this.fs.writeFile(`/${path}`, data);
    }
  }

  packSaves(): Bytes {
    this.hasNewSaves = false;
    const paths = this.walk("").filter((path) => SAVES.test(path));
    const files = paths.map((path) => [path.slice(1), this.fs.readFile(path)]);
    return zipSync(Object.fromEntries(files), { level: 1 }) as Bytes;
  }

  /** Moves what Emscripten puts in the root out of an app's sight. */
  hideSystemFolders(): void {
    for (const name of ["dev", "home", "proc", "tmp"]) this.fs.rename(`/${name}`, `/.${name}`);
  }

  /** From now on, notice saves, and refuse to grow without end. */
  watch(): void {
    const { fs } = this;
    const { write, mknod } = fs;
    let grown = 0;
    let made = 0;
    fs.write = (stream, heap, offset, length, position) => {
      if (fs.isFile(stream.node.mode)) {
        const end = (position ?? stream.position) + length;
        const growth = Math.max(0, end - (stream.node.usedBytes ?? 0));
        // Deleted files give their room back, which only a count of the whole drive shows.
        if (grown + growth > MOST_BYTES) grown = this.size();
        if (grown + growth > MOST_BYTES) throw new fs.ErrnoError(NO_SPACE);
        grown += growth;
        this.hasNewSaves ||= SAVES.test(stream.path);
      }
      return write(stream, heap, offset, length, position);
    };
    fs.mknod = (path, mode, device) => {
      if (++made > MOST_NEW_FILES) throw new fs.ErrnoError(NO_SPACE);
      return mknod(path, mode, device);
    };
  }

  private size(): number {
    return this.walk("").reduce((sum, path) => sum + this.fs.lstat(path).size, 0);
  }

  /** Every file in a folder or below it. */
  private walk(folder: string): string[] {
    const names = this.fs.readdir(folder || "/").filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => {
      const path = `${folder}/${name}`;
      const { mode } = this.fs.lstat(path);
      if (this.fs.isFile(mode)) return path;
      return this.fs.isDir(mode) && name !== ".proc" ? this.walk(path) : [];
    });
  }
}
