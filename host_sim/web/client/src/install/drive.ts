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

export class Drive {
  constructor(private readonly root: FileSystemDirectoryHandle) {}

  /** Undefined if there is no such file. */
  async read(path: string): Promise<Bytes | undefined> {
    const [folder, name] = split(path);
    const handle = await (await this.folder(folder))?.getFileHandle(name).catch(ifMissing);
    return handle && new Uint8Array(await (await handle.getFile()).arrayBuffer());
  }

  async isFolder(path: string): Promise<boolean> {
    return (await this.folder(path)) !== undefined;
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
    const isNew = (await this.read(path)) === undefined;
    let folder = this.root;
    for (const part of parents ? parents.split("/") : []) {
      folder = await folder.getDirectoryHandle(part, { create: true });
    }
    try {
      const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await file.write(data);
      await file.close();
    } catch (error) {
      // The next install would take an empty file for the user's own, and keep it.
      if (isNew) await this.remove(path).catch(() => {});
      throw error;
    }
    // macOS puts a 4 KB twin beside each file. The firmware's would fill half a Pico.
    await folder.removeEntry(`._${name}`).catch(() => {});
    if (!same(await this.read(path), data)) {
      throw new Error(`${path} did not read back as it was written`);
    }
  }

  /** Deletes a file, or a folder with all that is in it, if there is one. */
  async remove(path: string): Promise<void> {
    const [folder, name] = split(path);
    await (await this.folder(folder))?.removeEntry(name, { recursive: true }).catch(ifMissing);
  }

  private async folder(path: string): Promise<FileSystemDirectoryHandle | undefined> {
    let folder: FileSystemDirectoryHandle | undefined = this.root;
    for (const part of path ? path.split("/") : []) {
      folder = await folder?.getDirectoryHandle(part).catch(ifMissing);
    }
    return folder;
  }
}
