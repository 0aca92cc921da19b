// A link that carries a whole app in its fragment: JSON, gzipped, in URL-safe base64.

import { type App, fromJson, toJson } from "./app";
import { encode, fromBase64, toBase64 } from "./bytes";
import { Refusal } from "./dom";
import type { Bytes } from "./protocol";
import { site } from "./site";

export const LINK_START = "#app=";

const MOST_CHARACTERS = 64_000;
const MOST_UNPACKED = 512 * 1024;
const PIECE = 256; // bytes to unpack at a time; gzip can make a thousand times as many of them

function checkSize(app: App): void {
  const bytes = encode(app.source).length;
  if (bytes > site.largestSource) {
    const [has, limit] = [bytes, site.largestSource].map((it) => it.toLocaleString("en"));
    throw new Refusal(`The app has ${has} bytes of code, and a board takes ${limit} at most.`);
  }
}

export async function toFragment(app: App): Promise<string> {
  checkSize(app);
  const json = new Blob([JSON.stringify(toJson(app))]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const text = toBase64(new Uint8Array(packed)).replace(/=+$/, "");
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal(
      `The link would have ${text.length.toLocaleString("en")} characters, and the limit is 64,000. ` +
        "Remove a picture or a data file, or share the download instead.",
    );
  }
  return LINK_START + text.replaceAll("+", "-").replaceAll("/", "_");
}

export async function fromFragment(fragment: string): Promise<App> {
  const text = fragment.slice(LINK_START.length);
  if (text.length > MOST_CHARACTERS) throw tooLarge();
  try {
    const packed = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    const app = fromJson(JSON.parse(await unpack(packed)));
    checkSize(app);
    return app;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("It is damaged, or was cut short when it was copied. Ask for it again.");
  }
}

function tooLarge(): Refusal {
  return new Refusal("It is too large to hold an app. Ask for the app as a file instead.");
}

/** gzip's own checksum finds any damage. */
async function unpack(packed: Bytes): Promise<string> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at < packed.length) stream.enqueue(packed.subarray(at, at + PIECE));
      else stream.close();
      at += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts: Bytes[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > MOST_UNPACKED) throw tooLarge();
  }
  return new Blob(parts).text();
}
