// The sandbox's frame. It has an origin of its own and no network, and so have its Workers.

import type { ToFrame } from "../protocol";

declare const WORKER_SOURCE: string;

const workers = new Map<number, Worker>();
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let compiled: Promise<WebAssembly.Module>;

async function obey({ data, ports, source }: MessageEvent<ToFrame>): Promise<void> {
  if (source !== parent) return;
  if (data.kind === "wasm") {
    compiled = WebAssembly.compile(data.bytes);
  } else if (data.kind === "spawn") {
    const worker = new Worker(script);
    workers.set(data.id, worker);
    worker.postMessage(await compiled, [...ports]);
  } else {
    workers.get(data.id)?.terminate();
    workers.delete(data.id);
  }
}

// Opened without the `sandbox` attribute, this file would share the page's origin.
if (origin === "null") addEventListener("message", obey);
