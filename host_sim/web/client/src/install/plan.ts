// Works out what installing the firmware changes on a board, by host_sim/usb/install.py's rules.
// tests/web/test_install.py holds the two to the same result.

import { fromLatin1, same, toLatin1 } from "../bytes";
import { Refusal } from "../dom";
import type { Files } from "../protocol";
import type { Board } from "./board";
import { Change, NOTE } from "./change";
import { BUILT, digestsOf, encodeRecord, GZIPPED, INSTALLED, isFirmware, Shipped } from "./record";
import { driveFor } from "./release";
import * as settings from "./settings";

const LITTER = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|[^/]*\.(pyc|crswap))$/;

export async function planInstall(board: Board, panel: string): Promise<Change> {
  const change = new Change(board.drive);
  const fitted = await planSettings(change, board, panel);
  const ours = driveFor(fitted, board.isSmall);
  const gzipped = ours.get(GZIPPED);
  for (const path of ["settings.toml", BUILT, GZIPPED]) ours.delete(path);
  if (gzipped) {
    change.notes.push(`This drive is small, so it gets only what the ${fitted} panel needs.`);
  }
  const shipped = await Shipped.on(board.drive);
  await planFirmware(change, ours, shipped);
  await planApps(change, ours, shipped);
  await change.put(INSTALLED, gzipped ? undefined : encodeRecord(await digestsOf(ours)));
  await change.put(GZIPPED, gzipped);
  return change;
}

/** Returns the panel that the board will then drive. */
async function planSettings(change: Change, board: Board, panel: string): Promise<string> {
  if (!board.takes.includes(panel)) {
    const fix = board.ownPanel ? `Choose ${board.ownPanel}` : "Choose the panel that you wired";
    throw new Refusal(`${panel} is not a panel for a ${board.title}. ${fix}.`);
  }
  let toml = await board.text("settings.toml");
  if (!settings.strip(toml)) {
    const starter = driveFor(panel === board.ownPanel ? "oled" : panel).get("settings.toml");
    toml = toLatin1(starter ?? new Uint8Array());
  }
  const before = await board.panelWith(toml);
  if (panel !== before) {
    if (await change.drive.read("settings.toml")) {
      change.notes.push(`In settings.toml, the panel changes from ${before} to ${panel}.`);
    }
    toml = settings.withPanel(toml, panel);
  }
  const keys = [...settings.parse(toml).keys()];
  await change.put("settings.toml", fromLatin1(toml));
  if (!board.ownPanel && !board.isPico && !keys.some((key) => key.startsWith("SNAIL_PIN_"))) {
    change.notes.push(
      `The default wiring is a Pico's. Name this board's pins in settings.toml, as in SNAIL_PIN_OK = "D5".`,
    );
  }
  return board.panelWith(toml);
}

/** The firmware is always made whole. Whatever of the user's is in its way is backed up. */
async function planFirmware(change: Change, ours: Files, shipped: Shipped): Promise<void> {
  const { drive } = change;
  const paths = [...ours.keys()];
  // CircuitPython prefers a .py to a .mpy of the same name, and code.txt to code.py.
  const hiding = paths
    .filter((path) => isFirmware(path) && path.endsWith(".mpy"))
    .map((it) => it.replace(/mpy$/, "py"));
  const inTheWay = [
    ...paths.filter(isFirmware),
    ...(await drive.names("lib/snail")),
    ...hiding,
    "code.txt",
  ];
  const spelling = new Map(paths.map((path) => [path.toLowerCase(), path])); // FAT ignores case
  for (const path of new Set(inTheWay)) {
    const present = await drive.read(path);
    const spelled = spelling.get(path.toLowerCase()) ?? path;
    if (spelled !== path && same(await drive.read(spelled), present)) continue;
    const isOurs =
      same(present, NOTE) || LITTER.test(path) || (await shipped.includes(path, present));
    await change.put(path, ours.get(path), !isOurs);
  }
  for (const path of shipped.names.filter((it) => isFirmware(it) && !inTheWay.includes(it))) {
    // This is a library that is no longer needed.
    if (await shipped.includes(path, await drive.read(path))) await change.put(path, undefined);
  }
}

/** A bundled app or picture that the user has changed or deleted stays so. */
async function planApps(change: Change, ours: Files, shipped: Shipped): Promise<void> {
  const kept: string[] = [];
  for (const path of new Set([...ours.keys(), ...shipped.names].sort())) {
    if (!path.startsWith("apps/")) continue;
    const present = await change.drive.read(path);
    if (same(present, ours.get(path)) || shipped.wasDeleted(path, present)) continue;
    if (!present || (await shipped.includes(path, present))) await change.put(path, ours.get(path));
    else if (ours.has(path)) kept.push(path);
  }
  if (kept.length) change.notes.push(`You have changed ${kept.join(", ")}, so yours is kept.`);
}
