// The messages between the page and a board, which runs in a Worker inside the sandbox.

export type Bytes = Uint8Array<ArrayBuffer>;
/** By their paths on the drive, such as "apps/billy.py". */
export type Files = Map<string, Bytes>;

/** What board/main.py starts the firmware with. */
export interface Start {
  kind: "start";
  width: number;
  height: number;
  /** How long e-ink takes to refresh. Both are 0 for a panel that gives light. */
  fullMs: number;
  partialMs: number;
  /** The file name of the app to open, or "" for the launcher. */
  app: string;
  seed: number;
  cause: "power" | "watchdog" | "reload";
}

/** The answer to a "fetch". `error` is "" if it succeeded. */
export interface Reply {
  kind: "reply";
  id: number;
  error: string;
  base64: string;
  /** The time, since 1970. */
  seconds: number;
}

/** Python gets these, through `handlers` in board/page.py. */
export type ToPython = Start | Reply | { kind: "button"; number: number; down: boolean };

export type ToBoard =
  | ToPython
  /** Comes first. The archives and then the files fill the drive. */
  | { kind: "drive"; archives: Bytes[]; files: Files; saves: Bytes | null }
  /** Let the open app save. The answer is "ended". */
  | { kind: "stop" };

export interface Frame {
  kind: "frame";
  /** The firmware's bands: 16 rows each, with a little-endian word for each column. 1 is ink. */
  data: Bytes;
  turned: boolean;
  /** How long the glass takes to show it, and whether it flashes meanwhile. */
  ms: number;
  full: boolean;
}

export type FromBoard =
  | Frame
  /** From 0, which is off, to 5. */
  | { kind: "light"; level: number }
  /** The speaker's pitch from the board's time `at` on. 0 Hz is silence. */
  | { kind: "tone"; hz: number; at: number }
  | { kind: "open" | "words" | "print" | "fault" | "stopped"; text: string }
  /** An archive that only a Worker ever opens. */
  | { kind: "saves"; data: Bytes }
  /** The firmware wants to be stopped and started afresh. */
  | { kind: "reload" }
  | { kind: "fetch"; id: number; url: string }
  | { kind: "alive" | "ended" };

export const LARGEST_MESSAGE = 256 * 1024;

const TEXT = { text: "string" };
const FIELDS: Record<FromBoard["kind"], Record<string, string>> = {
  frame: { data: "bytes", turned: "boolean", ms: "number", full: "boolean" },
  light: { level: "number" },
  tone: { hz: "number", at: "number" },
  open: TEXT,
  words: TEXT,
  print: TEXT,
  fault: TEXT,
  stopped: TEXT,
  saves: { data: "bytes" },
  reload: {},
  fetch: { id: "number", url: "string" },
  alive: {},
  ended: {},
};

function fits(value: unknown, type: string): boolean {
  if (type === "bytes") return value instanceof Uint8Array && value.length <= LARGEST_MESSAGE;
  if (type === "string") return typeof value === "string" && value.length <= LARGEST_MESSAGE;
  return type === "number" ? Number.isFinite(value) : typeof value === type;
}

/** An app can send anything, so the page drops whatever is not a well-formed message. */
export function isFromBoard(message: unknown): message is FromBoard {
  const found = Object(message);
  if (typeof found.kind !== "string" || !Object.hasOwn(FIELDS, found.kind)) return false;
  const fields = Object.entries(FIELDS[found.kind as FromBoard["kind"]]);
  return fields.every(([name, type]) => fits(found[name], type));
}

/** The page's messages to the sandbox's frame. "spawn" comes with the board's end of a channel. */
export type ToFrame = { kind: "wasm"; bytes: Bytes } | { kind: "spawn" | "kill"; id: number };
