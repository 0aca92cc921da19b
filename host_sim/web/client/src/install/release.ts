// The drive that `snail build` makes, and the facts that `snail install` goes by. See hardware.py.

import type { Bytes, Files } from "../protocol";
import { loadJson, loadZip } from "../site";

/** The digest of each file, by its path. */
export type Digests = Record<string, string>;

export interface Handheld {
  name: string;
  title: string;
  onAPico: boolean;
  size: [width: number, height: number];
  /** The pin for each button and each line of the panel. */
  wires: Record<string, string>;
  /** Those that differ from the release's. */
  files: Digests;
  /** What a small drive does without. */
  unused: string[];
  /** What a small drive has in another form, or besides. The record of it all is among them. */
  whenSmall: Digests;
}

interface Release {
  files: Digests;
  panels: Handheld[];
  /** By the id of each board that has a panel of its own. */
  ownPanels: Record<string, { panel: string; takes: string[] }>;
  picoTakes: string[];
  otherTakes: string[];
  smallBoards: string[];
  circuitPythons: number[];
  earlierReleases: Digests[];
  asSource: Digests;
  misnamedSettings: string[];
  /** What code.py holds while an install is under way. */
  note: string;
}

export const release = await loadJson<Release>("release.json");
const contents = await loadZip("release.zip");

export function handheldNamed(name: string): Handheld | undefined {
  return release.panels.find((panel) => panel.name === name);
}

export function driveFor(panel: string, isSmall = false): Files {
  const its = handheldNamed(panel);
  const all = { ...release.files, ...(isSmall ? its?.whenSmall : its?.files) };
  const digests = Object.entries(all).filter(([path]) => !(isSmall && its?.unused.includes(path)));
  return new Map(digests.map(([path, digest]) => [path, contents.get(digest) as Bytes]));
}
