// Works out what sending one app changes on a board, by host_sim/usb/push.py's rules.

import { same } from "../bytes";
import { Refusal } from "../dom";
import type { Files } from "../protocol";
import type { Board } from "./board";
import { Change, NOTE } from "./change";
import { oversized, pictureOf } from "./pictures";
import { digest, digestsOf, encodeRecord, PUSHED, readRecord } from "./record";
import { handheldNamed } from "./release";

const APP = /^apps\/[^./][^/]*\.py$/i;
const SHARED = "apps/art/";

/** Whatever is replaced is backed up, except what an earlier push of this same app left. */
export async function planPush(board: Board, sent: Files): Promise<Change> {
  const { drive } = board;
  if (same(await drive.read("code.py"), NOTE) || !(await drive.isFolder("lib/snail"))) {
    throw new Refusal(
      "Snailbox is not on this board yet, or its install was cut short. Install it first.",
    );
  }
  const pushed = await readRecord(drive, PUSHED);
  const there = await drive.names("apps");
  const spelled = (path: string) => there.find((it) => it.toLowerCase() === path.toLowerCase());
  const files: Files = new Map([...sent].map(([path, data]) => [spelled(path) ?? path, data]));
  // A size left from an older picture would be shown wherever it fits best.
  const pictures = [...files.keys()].map(pictureOf).filter(Boolean);
  const stale = new Set(there.filter((path) => pictures.includes(pictureOf(path))));
  // So would a file that has left the app's folder be read or imported.
  const folders = [...files.keys()]
    .filter((path) => APP.test(path))
    .map((app) => `${app.slice(0, -3)}/`);
  for (const path of there.filter((it) => folders.some((folder) => it.startsWith(folder)))) {
    const data = await drive.read(path);
    if (data && pushed[path] === (await digest(data))) stale.add(path);
  }
  const handheld = handheldNamed(await board.panelWith(await board.text("settings.toml")));
  for (const path of handheld ? oversized(handheld, files) : []) {
    if (same(files.get(path), await drive.read(path))) stale.delete(path); // it does no harm there
    files.delete(path);
  }

  const change = new Change(drive);
  for (const path of new Set([...stale, ...files.keys()])) {
    const [present, data] = [await drive.read(path), files.get(path)];
    if (!present || same(present, data)) {
      await change.put(path, data);
      continue;
    }
    const isShared = pictureOf(path).startsWith(SHARED);
    const users = isShared ? await appsThatName(board, there, pictureOf(path)) : [path];
    const others = users.filter((app) => !files.has(app) && app !== path);
    const isEarlierPush =
      users.length > 0 && !others.length && pushed[path] === (await digest(present));
    await change.put(path, data, !isEarlierPush);
    if (isEarlierPush) change.notes.push(`This replaces the ${path} that you sent before.`);
    if (others.length) {
      change.notes.push(
        `${path} is also used by ${others.join(", ")}, which will show the new picture.`,
      );
    }
  }
  if (change.writes.size) {
    await change.put(PUSHED, encodeRecord({ ...pushed, ...(await digestsOf(files)) }));
  }
  return change;
}

/** The apps on the drive with a string such as "cat" or "cat%d", for the picture cat2. */
async function appsThatName(board: Board, paths: string[], picture: string): Promise<string[]> {
  const name = picture
    .slice(SHARED.length)
    .replace(/[\d_-]+$/, "")
    .replace(/\W/g, "\\$&");
  const string = new RegExp(`["']${name}[\\d_-]*["'%{.]`, "i");
  const found: string[] = [];
  for (const app of paths.filter((path) => APP.test(path))) {
    if (string.test(await board.text(app))) found.push(app);
  }
  return found;
}
