// The files that `snail web` put beside the page. site.py writes them.

import { unzipSync } from "fflate";
import { Refusal } from "./dom";
import type { Bytes, Files } from "./protocol";

export type Colour = [red: number, green: number, blue: number];

export interface Panel {
  name: string;
  kind: string;
  width: number;
  height: number;
  fullMs: number;
  partialMs: number;
  ink: Colour;
  paper: Colour;
  /** The sizes of the spaces that a layout leaves for a picture. */
  rooms: [width: number, height: number][];
}

export interface BundledApp {
  name: string;
  title: string;
  about: string;
  picture: string;
  paths: string[];
}

interface Site {
  version: string;
  buttons: string[];
  screens: Panel[];
  apps: BundledApp[];
  template: string;
  largestSource: number;
  /** A picture's size stands in for any that is larger by no more than this ratio's inverse. */
  alike: number;
}

const loaded = new Map<string, Bytes>();

export async function load(name: string): Promise<Bytes> {
  let data = loaded.get(name);
  if (!data) {
    const response = await fetch(name).catch(() => undefined);
    if (!response?.ok) throw new Refusal(`${name} did not load. Check the connection, and reload.`);
    data = new Uint8Array(await response.arrayBuffer());
    loaded.set(name, data);
  }
  return data;
}

export async function loadJson<Shape>(name: string): Promise<Shape> {
  return JSON.parse(new TextDecoder().decode(await load(name)));
}

export async function loadZip(name: string): Promise<Files> {
  return new Map(Object.entries(unzipSync(await load(name)))) as Files;
}

export const [site, wasm, firmware, bundledApps] = await Promise.all([
  loadJson<Site>("site.json"),
  load("micropython.wasm"),
  load("firmware.zip"),
  load("apps.zip"),
]).catch((error) => {
  document.querySelector("#loading")?.replaceChildren(error.message);
  throw error;
});
