// Completion and help for the app API. api_help.py reads them from the firmware's source.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorView, Tooltip } from "@codemirror/view";
import { element } from "../dom";
import { loadJson } from "../site";

interface Entry {
  name: string;
  kind: "function" | "class" | "method" | "property";
  signature: string;
  gives: string;
  doc: string;
}

const owners = new Map(Object.entries(await loadJson<Record<string, Entry[]>>("api.json")));
const everyEntry = [...owners.values()].flat();

/** The members of a module, or of a variable that is assigned a call such as `snail.grid()`. */
function membersOf(owner: string, source: string): Entry[] {
  const maker = new RegExp(`\\b${owner}\\s*(?::[^=\\n]+)?=\\s*[\\w.]*?(\\w+)\\(`).exec(source)?.[1];
  const type = everyEntry.find((entry) => entry.name === maker && owners.has(entry.gives))?.gives;
  return owners.get(type ?? owner) ?? [];
}

function explain({ name, signature, gives, doc }: Entry, prefix = ""): HTMLElement {
  const result = gives && gives !== "None" && gives !== name ? ` → ${gives}` : "";
  const call = element("code", {}, prefix, element("b", {}, name), signature + result);
  // A docstring's lines are broken to fit its source, and its code is between backticks.
  const parts = doc.replace(/(?<!\n)\n(?!\s)/g, " ").split("`");
  const words = parts.map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element("div", { className: "help" }, call, doc !== "" && element("p", {}, ...words));
}

export function complete(context: CompletionContext): CompletionResult | null {
  const node = syntaxTree(context.state).resolveInner(context.pos, -1);
  if (node.name === "String" || node.name === "Comment") return null;
  const [, hook] = /^def (\w*)$/.exec(context.matchBefore(/^.*/)?.text ?? "") ?? [];
  const [owner = "", typed = hook] = context.matchBefore(/\w+\.\w*/)?.text.split(".") ?? [];
  if (typed === undefined) return null;
  const entries = owner ? membersOf(owner, context.state.doc.toString()) : owners.get("hooks");
  return {
    from: context.pos - typed.length,
    validFor: /^\w*$/,
    options: (entries ?? []).map((entry) => ({
      label: entry.name,
      type: entry.kind,
      detail: entry.signature.replace(/:[^,=)]*(\[[^=]*\])?[^,=)]*/g, ""),
      apply: owner ? entry.name : `${entry.name}${entry.signature} -> ${entry.gives}:`,
      info: () => explain(entry),
    })),
  };
}

export function hover({ state }: EditorView, at: number): Tooltip | null {
  const word = state.wordAt(at);
  if (!word) return null;
  const before = state.sliceDoc(state.doc.lineAt(at).from, word.from);
  const owner = before === "def " ? "hooks" : /(\w+)\.$/.exec(before)?.[1];
  const name = state.sliceDoc(word.from, word.to);
  const entry = owner && membersOf(owner, state.doc.toString()).find((it) => it.name === name);
  if (!entry) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: explain(entry) }) };
}

/** The whole API, less whatever does not mention `wanted`. */
export function reference(wanted: string): HTMLElement[] {
  const sections = [...owners].flatMap(([owner, entries]) => {
    const prefix = owner === "hooks" ? "def " : `${owner}.`;
    const found = entries.filter(({ name, doc }) => {
      return `${prefix}${name} ${doc}`.toLowerCase().includes(wanted.trim().toLowerCase());
    });
    const heading = element("h3", {}, owner === "hooks" ? "What an app defines" : owner);
    return found.length ? [heading, ...found.map((entry) => explain(entry, prefix))] : [];
  });
  return sections.length ? sections : [element("p", {}, "Nothing in the API mentions that.")];
}
