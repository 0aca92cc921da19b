// The visitor's own apps, kept in the browser.

import { type App, fromJson, toJson } from "../app";
import * as storage from "../storage";

export interface Draft {
  id: string;
  app: App;
  /** Whether it began as a copy of a link's app. */
  isFromLink: boolean;
}

const FOLDER = "apps/";
/** Drafts whose latest change the browser has refused to store. They last for this visit. */
const unstored = new Map<string, Draft>();

export function find(id: string): Draft | undefined {
  try {
    const json = JSON.parse(storage.read(FOLDER + id) ?? "");
    return unstored.get(id) ?? { id, app: fromJson(json), isFromLink: json.isFromLink === true };
  } catch {
    return unstored.get(id);
  }
}

/** The oldest first. */
export function all(): Draft[] {
  const ids = new Set([...storage.keysIn(FOLDER), ...unstored.keys()]);
  return [...ids].sort().flatMap((id) => find(id) ?? []);
}

/** Returns false if the browser would not store it. */
export function keep(draft: Draft): boolean {
  const json = JSON.stringify({ ...toJson(draft.app), isFromLink: draft.isFromLink });
  if (storage.write(FOLDER + draft.id, json)) unstored.delete(draft.id);
  else unstored.set(draft.id, draft);
  return isStored(draft);
}

export function isStored(draft: Draft): boolean {
  return !unstored.has(draft.id);
}

/** It gets a name that no other draft has, so that two never replace each other on a board. */
export function create(app: App, isFromLink = false): Draft {
  const taken = all().map((draft) => draft.app.name.toLowerCase());
  let { name } = app;
  for (let n = 2; taken.includes(name.toLowerCase()); n++) name = `${app.name.slice(0, 35)}_${n}`;
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  const draft = { id, app: { ...app, name }, isFromLink };
  keep(draft);
  return draft;
}

export function remove(draft: Draft): void {
  unstored.delete(draft.id);
  storage.write(FOLDER + draft.id, null);
  storage.write(savesKey(draft), null);
}

export function savesKey(draft: Draft): string {
  return `saves/${draft.id}`;
}

export function choose(id: string): void {
  storage.write("chosen", id);
}

export function chosen(): Draft | undefined {
  return find(storage.read("chosen") ?? "") ?? all().at(-1);
}

export function onChangeInAnotherTab(listener: (id: string) => void): void {
  storage.onChangeInAnotherTab((key) => {
    if (key.startsWith(FOLDER)) listener(key.slice(FOLDER.length));
  });
}

addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});
