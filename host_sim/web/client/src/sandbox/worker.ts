// One board: the firmware on MicroPython, stepped in real time. board/main.py is the other half.

import { LARGEST_MESSAGE, type ToBoard, type ToPython } from "../protocol";
import { Drive } from "./drive";
import { type Interpreter, startInterpreter } from "./interpreter";
import { Outbox } from "./outbox";

const ALIVE_EVERY_MS = 250;
const SAVE_EVERY_MS = 200;
const NEWLINE = 10;

// Board code begins with `from __future__ import annotations`, which CircuitPython has built in.
const IMPORT_THE_BOARD = `
import sys
sys.modules["__future__"] = type("future", (), {"annotations": True})
sys.path.insert(0, "/.web")
from host_sim.web.board.main import step, stop
`;

class Board {
  private readonly drive: Drive;
  private waiting: ToPython[] = [];
  /** What Python has yet to read from its line to the page. */
  private unread = new Uint8Array();
  private started: number | undefined;
  /** The board's time at which something is next due; undefined once it has stopped. */
  private due: number | undefined = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private aliveAt = -Infinity;
  private savedAt = -Infinity;

  constructor(
    private readonly python: Interpreter,
    private readonly outbox: Outbox,
  ) {
    this.drive = new Drive(python.fs);
    const line = python.fs.makedev(64, 64);
    python.fs.registerDevice(line, {
      read: (_, heap, offset, length) => {
        const part = this.unread.subarray(0, length);
        this.unread = this.unread.subarray(length);
        heap.set(part, offset);
        return part.length;
      },
      write: (_, heap, offset, length) => {
        if (length <= LARGEST_MESSAGE) this.hear(new Uint8Array(heap.buffer, offset, length));
        return length;
      },
    });
    python.fs.mkdev("/dev/page", line);
  }

  handle(message: ToBoard): void {
    if (message.kind === "drive") {
      this.load(message);
    } else if (message.kind === "stop") {
      this.stop();
    } else {
      this.waiting.push(message);
      this.wakeIn(0);
    }
  }

  private load({ archives, files, saves }: ToBoard & { kind: "drive" }): void {
    for (const archive of archives) this.drive.unpack(archive);
    this.drive.add(files);
    try {
      if (saves) this.drive.unpack(saves);
    } catch {
      this.outbox.send({ kind: "print", text: "The browser's copy of the saves was damaged.\n" });
    }
    this.run(IMPORT_THE_BOARD);
    this.drive.hideSystemFolders();
    this.drive.watch();
  }

  private now(): number {
    this.started ??= performance.now();
    return performance.now() - this.started;
  }

  private wakeIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.wake(), ms);
  }

  private wake(): void {
    if (this.due === undefined) return;
    if (this.waiting.length || this.now() >= this.due) {
      const news = { now: this.now(), messages: this.waiting.splice(0) };
      this.unread = new TextEncoder().encode(JSON.stringify(news));
      this.run("step()");
    }
    this.outbox.endStep();
    const now = this.now();
    if (now - this.savedAt >= SAVE_EVERY_MS) this.sendSaves();
    if (now - this.aliveAt >= ALIVE_EVERY_MS) {
      this.aliveAt = now;
      this.outbox.send({ kind: "alive" });
    }
    const longest = this.drive.hasNewSaves ? SAVE_EVERY_MS : ALIVE_EVERY_MS;
    if (this.due !== undefined) this.wakeIn(Math.ceil(Math.min(this.due - now, longest)));
  }

  private run(code: string): void {
    try {
      if (!this.python.run(code)) this.fail("MemoryError, or the firmware is damaged.");
    } catch (error) {
      this.fail(String(error));
    }
  }

  private fail(text: string): void {
    this.due = undefined;
    this.outbox.send({ kind: "stopped", text });
  }

  private hear(bytes: Uint8Array): void {
    const end = bytes.indexOf(NEWLINE);
    let message: { kind: unknown; until?: unknown; text?: unknown };
    try {
      const fields = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
      message = { ...fields, data: bytes.slice(end + 1) };
    } catch {
      return; // an app has scribbled on the line
    }
    if (this.due === undefined) return;
    if (message.kind === "rest") this.due = Number(message.until) || 0;
    else if (message.kind === "stopped") this.fail(String(message.text));
    else this.outbox.relay(message);
  }

  private sendSaves(): void {
    if (!this.drive.hasNewSaves) return;
    this.savedAt = this.now();
    this.outbox.send({ kind: "saves", data: this.drive.packSaves() });
  }

  private stop(): void {
    if (this.due !== undefined && this.started !== undefined) this.run("stop()");
    this.due = undefined;
    this.sendSaves();
    this.outbox.send({ kind: "ended" });
  }
}

self.onmessage = async ({ data: wasm, ports: [port] }: MessageEvent<WebAssembly.Module>) => {
  if (!port) return;
  const outbox = new Outbox(port);
  self.onerror = (error) => outbox.send({ kind: "stopped", text: String(error) });
  try {
    const board = new Board(await startInterpreter(wasm, (byte) => outbox.print(byte)), outbox);
    port.onmessage = ({ data }: MessageEvent<ToBoard>) => board.handle(data);
  } catch (error) {
    outbox.send({ kind: "stopped", text: String(error) });
  }
};
