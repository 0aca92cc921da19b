// What a board says about itself in boot_out.txt, as host_sim/usb/board.py reads it.

import { toLatin1 } from "../bytes";
import { Refusal } from "../dom";
import type { Drive } from "./drive";
import { release } from "./release";
import * as settings from "./settings";

const BANNER = /Adafruit CircuitPython ((\d{1,4})\.\S*) on [^;\n]*; (.*?)(?: with .*)?\r?$/m;

export class Board {
  /** The name of its profile, if the firmware knows this board with no settings. */
  readonly ownPanel: string | undefined;
  readonly isPico: boolean;
  readonly isSmall: boolean;
  /** The panels that can be driven here with no more settings than their names. */
  readonly takes: string[];

  static async on(drive: Drive): Promise<Board> {
    const text = new TextDecoder().decode(await drive.read("boot_out.txt"));
    const [, version, major, name] = BANNER.exec(text) ?? [];
    if (version === undefined) {
      throw new Refusal(
        (await drive.read("INFO_UF2.TXT"))
          ? "That is a board's bootloader. Copy CircuitPython's UF2 onto it, and wait for CIRCUITPY to appear."
          : "That folder is not a CircuitPython board: it has no boot_out.txt that says so. Choose the CIRCUITPY drive itself.",
      );
    }
    if (!release.circuitPythons.includes(Number(major))) {
      throw new Refusal(
        `The board has CircuitPython ${version}, and this page is for ${release.circuitPythons.join(" or ")}. ` +
          "Get one of those from circuitpython.org/downloads.",
      );
    }
    const id = /^Board ID:\s*(\S+)/m.exec(text)?.[1] ?? "";
    return new Board(drive, `${name} (CircuitPython ${version})`, id);
  }

  private constructor(
    readonly drive: Drive,
    readonly title: string,
    id: string,
  ) {
    const profile = release.ownPanels[id];
    this.ownPanel = profile?.panel;
    this.isPico = id.includes("_pi_pico");
    this.isSmall = release.smallBoards.includes(id);
    this.takes = profile?.takes ?? (this.isPico ? release.picoTakes : release.otherTakes);
  }

  async text(path: string): Promise<string> {
    return toLatin1((await this.drive.read(path)) ?? new Uint8Array());
  }

  /** The panel that these settings choose on this board. */
  async panelWith(toml: string): Promise<string> {
    let keys = settings.read(toml);
    for (const name of release.misnamedSettings) {
      if (!keys.size) keys = settings.read(await this.text(name)); // as the firmware does
    }
    const named = keys.get("SNAIL_PANEL")?.toLowerCase() ?? "";
    if (named === "" || named === "builtin") return this.ownPanel ?? (named || "oled");
    return named === "uc8151" ? (this.ownPanel ?? "badger") : named;
  }
}
