// Makes a board's requests. An app from a link gets each site only once the visitor has agreed.

import { dialog, element } from "../dom";
import type { Reply } from "../protocol";

const PATIENCE_MS = 30_000;
const LARGEST_REPLY = 2 * 1024 * 1024;
const MOST_AT_ONCE = 16;

type Outcome = Omit<Reply, "kind" | "id" | "seconds">;

const failure = (error: string): Outcome => ({ error, base64: "" });

/** One for each program that is run, so that no answer carries over to another. */
export class Network {
  private readonly allowed = new Set<string>();
  /** After one refusal nothing more is asked, so an app cannot wear the visitor down. */
  private hasRefused = false;
  private lastQuestion: Promise<unknown> = Promise.resolve();
  private open = 0;

  constructor(private readonly mustAsk: boolean) {}

  /** `isWanted` says whether the board that asked is still running. */
  async get(id: number, address: string, isWanted: () => boolean): Promise<Reply> {
    const isFull = ++this.open > MOST_AT_ONCE;
    const outcome = isFull ? failure("Too many requests") : await this.request(address, isWanted);
    this.open--;
    return { kind: "reply", id, seconds: Math.floor(Date.now() / 1000), ...outcome };
  }

  private async request(address: string, isWanted: () => boolean): Promise<Outcome> {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username) return failure("Bad address");
    if (this.mustAsk && !(await this.isAllowed(url.origin, isWanted))) {
      return failure("Not allowed");
    }
    try {
      const response = await fetch(url, {
        credentials: "omit",
        referrerPolicy: "no-referrer",
        // A browser hides where a redirect leads, so the visitor could not be asked about that.
        redirect: this.mustAsk ? "manual" : "follow",
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (response.type === "opaqueredirect") return failure("Unsafe redirect");
      return response.ok ? await read(response) : failure(`HTTP error ${response.status}`);
    } catch {
      return failure("No answer"); // a browser does not say why
    }
  }

  private isAllowed(site: string, isWanted: () => boolean): Promise<boolean> {
    const answer = this.lastQuestion.then(async () => {
      if (this.allowed.has(site)) return true;
      if (this.hasRefused || !isWanted()) return false;
      const body = [
        element("p", {}, `This app came from a link, and wants to fetch from ${site}.`),
        element("p", {}, "That site would see your address, and anything that the app sends it."),
      ];
      if (await dialog("Let the app fetch?", body, "Allow")) this.allowed.add(site);
      else this.hasRefused = true;
      return this.allowed.has(site);
    });
    this.lastQuestion = answer;
    return answer;
  }
}

async function read(response: Response): Promise<Outcome> {
  const reader = response.body?.getReader();
  let text = "";
  try {
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      if (text.length + piece.value.length > LARGEST_REPLY) {
        await reader?.cancel();
        return failure("Reply too long");
      }
      for (const byte of piece.value) text += String.fromCharCode(byte);
    }
  } catch {
    return failure("Reply cut off");
  }
  return { error: "", base64: btoa(text) };
}
