// A folder that the user has picked, by paths such as "apps/billy.py".

import { same } from "../bytes";
import type { Bytes } from "../protocol";

function ifMissing(error: unknown): undefined {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotFoundError" || name === "TypeMismatchError") return undefined;
  throw error;
}

function split(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf("/");
  return [path.slice(0, Math.max(0, slash)), path.slice(slash + 1)];
}

async function contentsOf(handle: FileSystemFileHandle): Promise<Bytes> {
  return new Uint8Array(await (await handle.getFile()).arrayBuffer());
}

export class Drive {
  // Each question to the browser is slow, so what has been found is remembered.
  private readonly listings = new Map<string, Set<string>>();
  private readonly folders = new Map<string, FileSystemDirectoryHandle>();

  constructor(private readonly root: FileSystemDirectoryHandle) {}

  /** Undefined if there is no such file. */
  async read(path: string): Promise<Bytes | undefined> {
    const [folder, name] = split(path);
    if (!(await this.mayExist(path))) return undefined;
    const handle = await (await this.folder(folder))?.getFileHandle(name).catch(ifMissing);
    return handle && contentsOf(handle);
  }

  async isFolder(path: string): Promise<boolean> {
    return (await this.mayExist(path)) && (await this.folder(path)) !== undefined;
  }

  /** Every file in a folder or below it. */
  async names(path: string): Promise<string[]> {
    const found: string[] = [];
    for await (const { kind, name } of (await this.folder(path))?.values() ?? []) {
      found.push(...(kind === "file" ? [`${path}/${name}`] : await this.names(`${path}/${name}`)));
    }
    return found.sort();
  }

  /** The browser writes under another name and then renames, so nothing finds half a file. */
  async write(path: string, data: Bytes): Promise<void> {
    const [parents, name] = split(path);
    this.listings.clear();
    const folder = (await this.folder(parents, true)) as FileSystemDirectoryHandle;
    const old = await folder.getFileHandle(name).catch(ifMissing);
    const handle = old ?? (await folder.getFileHandle(name, { create: true }));
    try {
      const file = await handle.createWritable();
      await file.write(data);
      await file.close();
    } catch (error) {
      // The next install would take an empty file for the user's own, and keep it.
      if (!old) await this.remove(path).catch(() => {});
      throw error;
    }
    // macOS puts a 4 KB twin beside each file. The firmware's would fill half a Pico.
    await folder.removeEntry(`._${name}`).catch(() => {});
    if (!same(await contentsOf(handle), data)) {
      throw new Error(`${path} did not read back as it was written`);
    }
  }

  /** Deletes a file, or a folder with all that is in it, if there is one. */
  async remove(path: string): Promise<void> {
    const [folder, name] = split(path);
    await (await this.folder(folder))?.removeEntry(name, { recursive: true }).catch(ifMissing);
    if (this.folders.has(path)) this.folders.clear();
  }

  /** False if its folder has nothing of that name, in any case. */
  private async mayExist(path: string): Promise<boolean> {
    const [folder, name] = split(path);
    const folded = (text: string) => text.normalize().toLowerCase();
    let listing = this.listings.get(folder);
    if (!listing) {
      listing = new Set();
      for await (const key of (await this.folder(folder))?.keys() ?? []) listing.add(folded(key));
      this.listings.set(folder, listing);
    }
    return listing.has(folded(name));
  }

  private async folder(
    path: string,
    create = false,
  ): Promise<FileSystemDirectoryHandle | undefined> {
    const known = path ? this.folders.get(path) : this.root;
    if (known) return known;
    const [parents, name] = split(path);
    const found = (await this.folder(parents, create))?.getDirectoryHandle(name, { create });
    const folder = await (create ? found : found?.catch(ifMissing));
    if (folder) this.folders.set(path, folder);
    return folder;
  }
}
