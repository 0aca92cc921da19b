// Install: choose a panel, see its wiring, and get its drive as a zip or straight onto a board.

import { zipSync } from "fflate";
import { sizeOf } from "../bytes";
import { byId, dialog, download, element, onClick } from "../dom";
import type { Bytes, Files } from "../protocol";
import { site } from "../site";
import * as storage from "../storage";
import { Board } from "./board";
import { type Change, recover } from "./change";
import { Drive } from "./drive";
import { planInstall } from "./plan";
import { planPush } from "./push";
import { driveFor, handheldNamed, release } from "./release";
import { wiring } from "./wiring";

export const canPickFolder = "showDirectoryPicker" in window;

const chooser = byId("handhelds", HTMLSelectElement);

export function show(): void {
  const handheld = handheldNamed(chooser.value);
  if (!handheld) return;
  byId("wiring", HTMLElement).replaceChildren(...wiring(handheld));
  byId("wiring-note", HTMLElement).textContent = handheld.onAPico
    ? "Each button joins its pin to ground, with no resistor. A panel that plugs onto the Pico makes its own connections. To move a wire, name its pin in settings.toml."
    : "Snailbox knows this board, and uses these of its pins.";
}

/** Undefined if the user changes their mind. */
async function pickBoard(): Promise<Board | undefined> {
  try {
    const drive = new Drive(await showDirectoryPicker({ id: "circuitpy", mode: "readwrite" }));
    const board = await Board.on(drive);
    await recover(drive);
    return board;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

function paragraphs(...texts: string[]): HTMLElement[] {
  return texts.filter(Boolean).map((text) => element("p", {}, text));
}

function summary({ writes, backups, notes }: Change): HTMLElement[] {
  const copied = [...writes].filter(([path]) => !path.startsWith("."));
  const size = sizeOf(copied.reduce((sum, [, data]) => sum + data.length, 0));
  const lines = [
    `${copied.length} ${copied.length === 1 ? "file" : "files"} (${size}) to copy. Saves are kept.`,
    ...[...backups].map(([path, copy]) => `Your ${path} is first copied to ${copy}.`),
    ...notes,
  ];
  return [element("ul", {}, ...lines.map((line) => element("li", {}, line)))];
}

/** Shows a bar that cannot be dismissed, and keeps the tab open, until the job is done. */
async function withProgress<Result>(
  doing: string,
  job: (progress: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  const bar = element("progress", { ariaLabel: doing, value: 0 });
  const box = element("dialog", { ariaLabel: doing }, element("h2", {}, doing), bar);
  const stay = (event: Event) => event.preventDefault();
  box.oncancel = stay;
  addEventListener("beforeunload", stay);
  document.body.append(box);
  box.showModal();
  try {
    return await job((share) => {
      bar.value = Math.round(share * 50) / 50;
    });
  } finally {
    removeEventListener("beforeunload", stay);
    box.close();
    box.remove();
  }
}

/** Nothing is written until the user has seen what will change. */
async function changeBoard(action: string, plan: (board: Board) => Promise<Change>): Promise<void> {
  const board = await pickBoard();
  if (!board) return;
  const change = await withProgress("Reading the drive", () => plan(board));
  if (change.isEmpty) {
    await dialog(
      "Up to date",
      paragraphs(`The ${board.title} already has all of this.`, ...change.notes),
    );
    return;
  }
  const needsRestart = change.writes.has("boot.py");
  if (!(await dialog(`${action} to the ${board.title}?`, summary(change), action))) return;
  await withProgress("Copying. Keep the board plugged in", (progress) => change.apply(progress));
  const restart =
    "Eject the drive, unplug the board and plug it in again, so that it can set up its saves.";
  await dialog(
    "Done",
    paragraphs("Every file was copied and read back.", needsRestart ? restart : ""),
  );
}

export function sendApp(files: Files): Promise<void> {
  return changeBoard("Send", (board) => planPush(board, files));
}

for (const [label, onAPico] of [
  ["A Pico with this panel", true],
  ["A board with its own panel", false],
] as const) {
  const handhelds = release.panels.filter((it) => it.onAPico === onAPico);
  const options = handhelds.map(({ title, name }) => new Option(`${title} · ${name}`, name));
  chooser.append(element("optgroup", { label }, ...options));
}
chooser.value = handheldNamed(storage.read("handheld") ?? "")?.name ?? "oled";
chooser.onchange = () => {
  storage.write("handheld", chooser.value);
  show();
};
byId("no-picker", HTMLElement).hidden = canPickFolder;
byId("write-drive", HTMLButtonElement).disabled = !canPickFolder;
onClick("write-drive", "Snailbox was not installed", () => {
  return changeBoard("Install", (board) => planInstall(board, chooser.value));
});
onClick("zip", "The zip cannot be made", () => {
  const zip = zipSync(Object.fromEntries(driveFor(chooser.value))) as Bytes;
  download(`snailbox-${site.version}-${chooser.value}.zip`, zip);
});
