// The page's end of a board. The board itself runs in a Worker, inside a sandboxed frame.

import { element } from "../dom";
import { type FromBoard, isFromBoard, type ToBoard, type ToFrame } from "../protocol";
import { wasm } from "../site";

const LOOK_EVERY_MS = 250;
const LONGEST_GAP_MS = 1000;
const BUSY_AFTER_MS = 1500;
/** As long as a board's watchdog waits. */
const HUNG_AFTER_MS = 8000;
const LONGEST_STOP_MS = 1500;

const frame = element("iframe", { src: "sandbox.html", hidden: true, title: "Sandbox" });
frame.sandbox.add("allow-scripts");
const frameLoaded = new Promise((resolve) => frame.addEventListener("load", resolve));
document.body.append(frame);

async function tellFrame(message: ToFrame, ...ports: MessagePort[]): Promise<void> {
  await frameLoaded;
  frame.contentWindow?.postMessage(message, "*", ports); // its origin has no name
}

tellFrame({ kind: "wasm", bytes: wasm });

export interface Listener {
  message(message: FromBoard): void;
  /** The board has fallen silent, or has spoken again. */
  busy(isBusy: boolean): void;
  hung(): void;
}

let boardsMade = 0;

export class Board {
  private readonly id = ++boardsMade;
  private readonly port: MessagePort;
  private readonly watchdog: ReturnType<typeof setInterval>;
  private lookedAt = performance.now();
  /** Undefined while the board starts. */
  private silentMs: number | undefined;
  private onEnded = () => {};

  constructor(private readonly listener: Listener) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => {
      if (isFromBoard(data)) this.hear(data);
    };
    tellFrame({ kind: "spawn", id: this.id }, port2);
    this.watchdog = setInterval(() => this.look(), LOOK_EVERY_MS);
  }

  send(message: ToBoard): void {
    this.port.postMessage(message);
  }

  /** Lets the open app save, if it can do that promptly. */
  async stop(): Promise<void> {
    if (this.silentMs !== undefined && this.silentMs < BUSY_AFTER_MS) {
      await new Promise<void>((resolve) => {
        this.onEnded = resolve;
        setTimeout(resolve, LONGEST_STOP_MS);
        this.send({ kind: "stop" });
      });
    }
    this.kill();
  }

  kill(): void {
    clearInterval(this.watchdog);
    this.silentMs = undefined;
    this.port.onmessage = null;
    this.port.close();
    tellFrame({ kind: "kill", id: this.id });
  }

  private hear(message: FromBoard): void {
    if (message.kind === "open") this.silentMs ??= 0; // this comes before any code of an app
    if (message.kind === "alive") {
      if ((this.silentMs ?? 0) >= BUSY_AFTER_MS) this.listener.busy(false);
      this.silentMs = 0;
    } else if (message.kind === "ended") {
      this.onEnded();
    } else {
      this.listener.message(message);
    }
  }

  private look(): void {
    // A long gap means that the PC has slept, which is no fault of the app.
    const elapsed = Math.min(performance.now() - this.lookedAt, LONGEST_GAP_MS);
    this.lookedAt = performance.now();
    if (this.silentMs === undefined) return;
    const wasBusy = this.silentMs >= BUSY_AFTER_MS;
    this.silentMs += elapsed;
    if (this.silentMs >= BUSY_AFTER_MS && !wasBusy) this.listener.busy(true);
    if (this.silentMs >= HUNG_AFTER_MS) {
      this.kill();
      this.listener.hung();
    }
  }
}
