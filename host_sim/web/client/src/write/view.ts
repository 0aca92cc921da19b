// Write: the editor beside the handheld, for one of the visitor's apps or for a link's.

import { zipSync } from "fflate";
import { type App, besideEachOther, checkName, fromBundled, onDrive } from "../app";
import { decode, encode } from "../bytes";
import { attempt, byId, dialog, download, element, onClick, Refusal, toast } from "../dom";
import { toFragment } from "../link";
import { Saves } from "../play/saves";
import { lastLine, stage } from "../play/stage";
import type { Bytes } from "../protocol";
import { site } from "../site";
import * as drafts from "./drafts";
import { Editor } from "./editor";
import { everyFile, listFiles, withFile } from "./files";
import { reference } from "./help";

const RERUN_AFTER_MS = 450;
const MOST_PRINTED = 20_000;
const MOST_LINES = 200;
const LARGEST_IMPORT = 256 * 1024;

const chooser = byId("drafts", HTMLSelectElement);
const starter = byId("starter", HTMLSelectElement);
const problem = byId("problem", HTMLElement);
const printed = byId("printed", HTMLElement);

/** A link's app is a draft with no id. Nothing of it is stored. */
let draft: drafts.Draft;
let saves: Saves;
let rerunTimer: ReturnType<typeof setTimeout> | undefined;

const editor = new Editor(byId("editor", HTMLElement), {
  change(source) {
    draft.app.source = source;
    keep();
    clearTimeout(rerunTimer);
    rerunTimer = setTimeout(run, RERUN_AFTER_MS);
  },
  play() {
    if (rerunTimer) run();
    stage.focus();
  },
});

/** Opens a copy of the bundled app of this name, or else the draft that was open last. */
export async function show(name: string): Promise<void> {
  const bundled = site.apps.find((app) => app.name === name);
  if (bundled) openCopyOf(await fromBundled(bundled));
  else open(drafts.chosen() ?? drafts.create(fromTemplate()));
}

export function showShared(app: App): void {
  open({ id: "", app, isFromLink: true });
}

function fromTemplate(): App {
  return { name: "my_app", source: site.template.replace("Template", "My App"), files: new Map() };
}

/** A copy that has never been changed is used again, so that looking at apps leaves no litter. */
function openCopyOf(app: App): void {
  open(
    drafts.all().find((it) => it.app.source === app.source && !it.isFromLink) ?? drafts.create(app),
  );
}

function open(next: drafts.Draft): void {
  draft = next;
  saves = new Saves(draft.id && drafts.savesKey(draft));
  if (draft.id) {
    drafts.choose(draft.id);
    history.replaceState(null, "", "#write");
  }
  byId("write", HTMLElement).classList.toggle("shared", !draft.id);
  editor.open(draft.app.source, !draft.id);
  describe();
  run();
}

function describe(): void {
  const options = drafts.all().map(({ id, app }) => new Option(`${app.name}.py`, id));
  chooser.replaceChildren(...options);
  chooser.value = draft.id;
  byId("shared-name", HTMLElement).textContent = `${draft.app.name}.py`;
  byId("unstored", HTMLElement).hidden = drafts.isStored(draft);
  const items = listFiles(draft.app.files, draft.id ? (files) => change({ files }) : undefined);
  byId("file-list", HTMLElement).replaceChildren(...items);
  byId("file-count", HTMLElement).textContent = items.length ? String(items.length) : "";
}

function keep(): void {
  if (draft.id) byId("unstored", HTMLElement).hidden = drafts.keep(draft);
}

function change(parts: Partial<App>): void {
  Object.assign(draft.app, parts);
  keep();
  describe();
  run();
}

function run(): void {
  clearTimeout(rerunTimer);
  rerunTimer = undefined;
  if (document.body.dataset.view !== "write") return;
  const file = `${draft.app.name}.py`;
  stage.run({
    archives: [],
    files: onDrive(draft.app),
    saves,
    app: file,
    isFromLink: draft.isFromLink,
    onStart() {
      printed.replaceChildren();
      problem.replaceChildren();
      editor.markError(0, "");
    },
    onPrint(text) {
      const lines = (printed.textContent + text).slice(-MOST_PRINTED).split("\n");
      printed.textContent = lines.slice(-MOST_LINES).join("\n");
      printed.scrollTop = printed.scrollHeight;
    },
    onFault: (trace) => showFault(file, trace),
  });
}

/** The line is the last of the app's own in the traceback. */
function showFault(file: string, trace: string): void {
  const [, ...places] = trace.split(`File "apps/${file}", line `);
  const line = Number.parseInt(places.at(-1) ?? "", 10) || 0;
  const cause = lastLine(trace).replace(
    /^MemoryError.*/,
    "MemoryError: the memory ran out. Keep less in lists and strings.",
  );
  if (!rerunTimer) editor.markError(line, cause); // or the lines may have moved since it ran
  const jump = line > 0 && element("button", { onclick: () => editor.goTo(line) }, `Line ${line}`);
  problem.replaceChildren(element("p", {}, jump, element("span", {}, cause)));
}

async function start(choice: string): Promise<void> {
  starter.value = "";
  if (choice === "/file") byId("import", HTMLInputElement).click();
  else if (choice === "/new") open(drafts.create(fromTemplate()));
  else await show(choice);
}

async function importApp(file: File): Promise<void> {
  const isSmall = file.size <= LARGEST_IMPORT;
  const source = isSmall ? decode(new Uint8Array(await file.arrayBuffer())) : undefined;
  if (source === undefined) throw new Refusal(`${file.name} is too large, or is not UTF-8 text.`);
  const name = file.name
    .replace(/\.py$/i, "")
    .replace(/[^\w-]+/g, "_")
    .slice(0, 40);
  checkName(name);
  open(drafts.create({ name, source, files: new Map() }));
}

async function addFile(file: File): Promise<void> {
  const target = draft;
  const [files, call] = await withFile(draft.app.files, file);
  if (target !== draft) return;
  change({ files });
  toast(`Added. Use it with ${call}`);
}

async function rename(): Promise<void> {
  const input = element("input", { value: draft.app.name, spellcheck: false });
  const asked = dialog(
    "Rename the app's file",
    [element("label", {}, "File name ", input)],
    "Rename",
  );
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    input.closest("dialog")?.close("yes");
  };
  input.select();
  if (!(await asked)) return;
  const name = input.value.trim().replace(/\.py$/i, "");
  checkName(name);
  if (
    drafts
      .all()
      .some(({ id, app }) => id !== draft.id && app.name.toLowerCase() === name.toLowerCase())
  ) {
    throw new Refusal(`You already have an app called ${name}. Choose another name.`);
  }
  change({ name });
}

async function remove(): Promise<void> {
  const warning = element(
    "p",
    {},
    "Its code, files and saves go for good. Download it first to keep it.",
  );
  if (!(await dialog(`Delete ${draft.app.name}.py?`, [warning], "Delete"))) return;
  await stage.run(undefined);
  drafts.remove(draft);
  await show("");
}

function downloadApp(): void {
  const { app } = draft;
  if (!app.files.size) download(`${app.name}.py`, encode(app.source));
  else download(`${app.name}.zip`, zipSync(Object.fromEntries(besideEachOther(app))) as Bytes);
}

async function share(): Promise<void> {
  const link = new URL(await toFragment(draft.app), location.href).href;
  const field = element("input", { value: link, readOnly: true, ariaLabel: "The link" });
  const note = element("p", { role: "status" }, "Copy this link. ");
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  const about = element(
    "p",
    { className: "quiet" },
    `It holds the whole app, in ${link.length.toLocaleString("en")} characters. Nothing is uploaded. `,
    isLocal && "This page is on your own PC, so the link opens only where snail web is running.",
  );
  const shown = dialog("Share this app", [note, field, about]);
  field.select();
  navigator.clipboard?.writeText(link).then(
    () => note.replaceChildren("The link is copied."),
    () => {}, // the browser has refused, so the user copies it
  );
  await shown;
}

async function send(): Promise<void> {
  const app = { ...draft.app };
  const { canPickFolder, sendApp } = await import("../install/view");
  if (!canPickFolder) {
    throw new Refusal(
      "This browser cannot write to a drive. Use Chrome or Edge, or download the app and copy it into apps/ on CIRCUITPY.",
    );
  }
  const advice = draft.isFromLink
    ? "This app came from a link. On a board it can do all that your own code can, so read it first."
    : "These files go onto the board. Anything of yours that they replace is backed up there.";
  const body = [element("p", {}, advice), ...everyFile(app)];
  if (await dialog(`Send ${app.name}.py to your board`, body, "Choose CIRCUITPY…")) {
    await sendApp(onDrive(app));
  }
}

function onFiles(id: string, failure: string, use: (file: File) => Promise<void>): void {
  const input = byId(id, HTMLInputElement);
  input.onchange = async () => {
    for (const file of [...(input.files ?? [])]) await attempt(failure, () => use(file));
    input.value = "";
  };
}

byId("bundled-starts", HTMLElement).append(
  ...site.apps.map((app) => new Option(app.title, app.name)),
);
starter.onchange = () => attempt("The app cannot be opened", () => start(starter.value));
chooser.onchange = () => open(drafts.find(chooser.value) ?? draft);
onFiles("import", "The app cannot be opened", importApp);
onFiles("add-file", "The file cannot be added", addFile);
onClick("add", "The file cannot be added", () => byId("add-file", HTMLInputElement).click());
onClick("rename", "The app cannot have that name", rename);
onClick("delete", "The app cannot be deleted", remove);
onClick("erase", "The saves cannot be erased", () => stage.eraseSaves());
onClick("keep", "The app cannot be kept", () => open(drafts.create(draft.app, true)));
onClick("download", "The app cannot be downloaded", downloadApp);
onClick("share", "The app cannot be shared", share);
onClick("send", "The app was not sent", send);

const search = byId("search", HTMLInputElement);
const showReference = () =>
  byId("reference", HTMLElement).replaceChildren(...reference(search.value));
search.oninput = showReference;
showReference();

// Without this, the next key typed here would undo all that was written in the other tab.
drafts.onChangeInAnotherTab((id) => {
  const changed = drafts.find(id);
  if (document.body.dataset.view !== "write" || !draft.id) return;
  if (id === draft.id && changed) {
    draft = changed;
    editor.open(draft.app.source, false);
    clearTimeout(rerunTimer);
    rerunTimer = setTimeout(run, RERUN_AFTER_MS);
  }
  describe();
});
