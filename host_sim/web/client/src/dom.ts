// Small tools for the document. Text always goes in as text: nothing here parses HTML.

import type { Bytes } from "./protocol";

/** A failure that the user can mend. Its message names the cause and the fix. */
export class Refusal extends Error {}

type Child = Node | string | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} #${id}`);
  return found;
}

let toastTimer: ReturnType<typeof setTimeout> | undefined;

/** Says something briefly, at the foot of the window. */
export function toast(text: string): void {
  const place = byId("toast", HTMLElement);
  place.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), 3000 + 50 * text.length);
}

/** Shows a dialog. With an `action`, it resolves to whether the user chose that. */
export function dialog(heading: string, body: Child[], action = ""): Promise<boolean> {
  const form = element(
    "form",
    { method: "dialog", className: "actions" },
    element("button", { autofocus: true }, action ? "Cancel" : "Close"),
    action !== "" && element("button", { value: "yes", className: "primary" }, action),
  );
  const content = element("div", { className: "content" }, ...body);
  const box = element("dialog", { ariaLabel: heading }, element("h2", {}, heading), content, form);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue === "yes");
    };
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does a job for the user, and says under `heading` why, if it fails. */
export async function attempt(heading: string, job: () => unknown): Promise<void> {
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    await dialog(heading, [element("p", {}, messageOf(error))]);
  }
}

export function onClick(id: string, failure: string, job: () => unknown): void {
  byId(id, HTMLButtonElement).onclick = () => attempt(failure, job);
}

export function download(name: string, data: Blob | Bytes): void {
  const href = URL.createObjectURL(new Blob([data]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
