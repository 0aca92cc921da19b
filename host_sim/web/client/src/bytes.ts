import type { Bytes } from "./protocol";

export function encode(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** The text, or undefined if the bytes are not UTF-8. */
export function decode(data: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    return undefined;
  }
}

/** One character for each byte, so that any bytes survive being edited as a string. */
export function toLatin1(data: Bytes): string {
  return Array.from(data, (byte) => String.fromCharCode(byte)).join("");
}

export function fromLatin1(text: string): Bytes {
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

export function toBase64(data: Bytes): string {
  return btoa(toLatin1(data));
}

export function fromBase64(text: string): Bytes {
  return fromLatin1(atob(text));
}

export function same(one: Bytes | undefined, other: Bytes | undefined): boolean {
  if (!one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export function sizeOf(bytes: number): string {
  return bytes < 1024 ? `${bytes} B` : `${Math.ceil(bytes / 1024)} KB`;
}
