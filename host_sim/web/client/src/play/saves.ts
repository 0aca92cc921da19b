// Keeps a board's saves between visits. To the page they are only bytes.

import { fromBase64, toBase64 } from "../bytes";
import { toast } from "../dom";
import type { Bytes } from "../protocol";
import * as storage from "../storage";

export class Saves {
  /** As this tab last read or wrote them. */
  private known: string | null = null;
  private hasWarned = false;

  /** With no key they last only as long as this object. */
  constructor(private readonly key = "") {}

  /** Whether another tab has saved since this one did. Our own board is then out of date. */
  get areStale(): boolean {
    return this.key !== "" && !this.hasWarned && storage.read(this.key) !== this.known;
  }

  read(): Bytes | null {
    if (this.areStale) this.known = storage.read(this.key);
    try {
      return this.known ? fromBase64(this.known) : null;
    } catch {
      return null;
    }
  }

  write(data: Bytes | null): void {
    if (data && this.areStale) return;
    this.known = data && toBase64(data);
    if (this.key && !storage.write(this.key, this.known) && !this.hasWarned) {
      this.hasWarned = true;
      toast("This browser's storage is full or switched off, so saves last only for this visit.");
    }
  }
}
