// Reads settings.toml as the firmware does, and edits it as `snail install` does.
// The text has one character for each byte, so that comments in any encoding survive.

import { decode, fromLatin1 } from "../bytes";
import { Refusal } from "../dom";

const BOM = "\xef\xbb\xbf";
const MOST_BYTES = 32768;
const QUOTES = [
  ['"', '"'],
  ["'", "'"],
  ["\xe2\x80\x9c", "\xe2\x80\x9d"],
  ["\xe2\x80\x98", "\xe2\x80\x99"],
] as const;
const BEFORE_THE_COMMENT = /^[^=#\r\n]*(=[ \t]*("[^"\r\n]*"|'[^'\r\n]*')?)?[^#\r\n]*/;

/** Not `trim`, which would take the last byte of "à" for a no-break space. */
export function strip(text: string): string {
  return stripEnd(text).replace(/^[ \t-\r]+/, "");
}

function stripEnd(text: string): string {
  return text.replace(/(?<![ \t-\r])[ \t-\r]+$/, "");
}

function linesOf(toml: string): string[] {
  return toml.match(/[^\r\n]*(\r\n|\r|\n)|[^\r\n]+/g) ?? [];
}

function tidy(line: string): string {
  return strip(line.replaceAll(BOM, "").replaceAll("\xc2\xa0", " "));
}

/** The key that a line sets. `export "snail-panel" = 1` sets SNAIL_PANEL. */
function keyOf(line: string): string {
  const [key = ""] = tidy(line).split(/[#=:]/);
  if (/^(;|\/\/)/.test(key)) return "";
  const words = (key.match(/[A-Za-z0-9]+/g) ?? []).join("_").toUpperCase();
  return words.replace(/^(EXPORT|SET)_/, "");
}

/** Undefined if the line cannot be read. */
function valueIn(line: string): string | undefined {
  const [, after] = /^[^=#:]*=(.*)$/s.exec(tidy(line)) ?? [];
  if (after === undefined) return undefined;
  const rest = strip(after);
  const quotes = QUOTES.find(([opening]) => rest.startsWith(opening));
  const [value = "", closed] = quotes
    ? rest.slice(quotes[0].length).split(quotes[1])
    : rest.split("#");
  return quotes && closed === undefined ? undefined : decode(fromLatin1(strip(value)));
}

/** Refuses a file that would stop the firmware. */
export function parse(toml: string): Map<string, string> {
  const refusal = (problem: string) => new Refusal(`${problem}. Nothing was changed.`);
  if (toml.length > MOST_BYTES)
    throw refusal("settings.toml is over 32 KB. Remove what is not a setting");
  if (toml.includes("\0")) throw refusal("settings.toml is UTF-16 or damaged. Save it as UTF-8");
  const keys = new Map<string, string>();
  for (const line of linesOf(toml)) {
    const [key, value] = [keyOf(line), valueIn(line)];
    if (!key.startsWith("SNAIL_")) continue;
    if (value !== undefined && !keys.has(key)) keys.set(key, value);
    if (!/^SNAIL_(PANEL|PIN_)/.test(key)) continue;
    if (value === undefined)
      throw refusal(`In settings.toml, ${key} cannot be read. Write it as KEY = "value"`);
    if (keys.get(key)?.toLowerCase() !== value.toLowerCase()) {
      throw refusal(`In settings.toml, ${key} is set twice. Remove one`);
    }
  }
  return keys;
}

/** The keys as the firmware sees them; none if it would refuse the file. */
export function read(toml: string): Map<string, string> {
  try {
    return parse(toml);
  } catch {
    return new Map();
  }
}

/** Every other byte stays as it was, comments included. */
export function withPanel(toml: string, panel: string): string {
  const bom = toml.startsWith(BOM) ? BOM : "";
  const lines = linesOf(toml.slice(bom.length));
  const setting = `SNAIL_PANEL = "${panel}"`;
  const setsPanel = (line: string) => keyOf(line) === "SNAIL_PANEL";
  if (!lines.some(setsPanel)) {
    // At the top, since keys under a [table] belong to it.
    return bom + setting + (toml.includes("\r\n") ? "\r\n" : "\n") + lines.join("");
  }
  const rest = (line: string) =>
    line.slice(stripEnd(BEFORE_THE_COMMENT.exec(line)?.[0] ?? "").length);
  return bom + lines.map((line) => (setsPanel(line) ? setting + rest(line) : line)).join("");
}
