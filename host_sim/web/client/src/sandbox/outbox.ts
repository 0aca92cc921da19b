// Sends a board's messages to the page, at a rate that no app can turn into a flood.

import type { FromBoard } from "../protocol";

const MOST_A_SECOND = 300;
const PRINT_EVERY_MS = 100;
const MOST_PRINTED = 4096; // bytes in one message; the newest are kept
const NEWLINE = 10;

export class Outbox {
  private frame: object | undefined;
  private printed: number[] = [];
  private printedAt = -Infinity;
  private readonly decoder = new TextDecoder();
  private second = 0;
  private sentThisSecond = 0;

  constructor(private readonly port: MessagePort) {}

  /** One of the Worker's own messages. */
  send(message: FromBoard): void {
    this.port.postMessage(message);
  }

  /** A message from Python, and so perhaps from an app. */
  relay(message: { kind: unknown }): void {
    if (message.kind === "frame") {
      this.frame = message; // only the last of a step would ever be seen
      return;
    }
    if (message.kind === "alive" || message.kind === "saves") return; // these are ours to send
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.second) [this.second, this.sentThisSecond] = [second, 0];
    if (++this.sentThisSecond <= MOST_A_SECOND) this.port.postMessage(message);
  }

  /** A line goes at once if it can, since the app may hang before the step ends. */
  print(byte: number): void {
    if (this.printed.push(byte) > 2 * MOST_PRINTED) this.printed.splice(0, MOST_PRINTED);
    if (byte === NEWLINE) this.sendPrinted();
  }

  endStep(): void {
    if (this.frame) this.port.postMessage(this.frame);
    this.frame = undefined;
    this.sendPrinted();
  }

  private sendPrinted(): void {
    if (!this.printed.length || performance.now() - this.printedAt < PRINT_EVERY_MS) return;
    const bytes = Uint8Array.from(this.printed.splice(0).slice(-MOST_PRINTED));
    this.send({ kind: "print", text: this.decoder.decode(bytes, { stream: true }) });
    this.printedAt = performance.now();
  }
}
