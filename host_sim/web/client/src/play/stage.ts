// The handheld. It runs one program, on a board of its own for each chosen panel.

import { byId, download, onClick, toast } from "../dom";
import type { Bytes, Files, FromBoard, Start } from "../protocol";
import { firmware, site } from "../site";
import * as storage from "../storage";
import { Board } from "./board";
import { Film, toPng } from "./capture";
import { Controls } from "./controls";
import { Network } from "./network";
import { PanelPicker } from "./picker";
import type { Saves } from "./saves";
import { Screen } from "./screen";
import { Speaker } from "./speaker";

export interface Program {
  /** What is on the drive besides the firmware. Code can reach nothing else. */
  archives: Bytes[];
  files: Files;
  saves: Saves;
  /** The file name of the app to open, or "" for the launcher. */
  app: string;
  /** Whether the code came from a link, and so must get nothing that the visitor has not allowed. */
  isFromLink: boolean;
  onStart?(): void;
  onOpen?(app: string): void;
  onPrint?(text: string): void;
  /** The app has failed. `text` is a traceback, or else says what happened. */
  onFault?(text: string): void;
}

const BUSY = "The app has not returned for a while. Is a loop endless?";
const HUNG =
  "The app ran for 8 s without returning, so the board was restarted. Is a loop endless?";
const SIDE_BY_SIDE = { width: 300, height: 400 };

class Stage {
  private readonly handheld = byId("handheld", HTMLElement);
  private readonly shelf = byId("screens", HTMLElement);
  private readonly status = byId("status", HTMLElement);
  private readonly picker = new PanelPicker(() => this.restart());
  private readonly controls = new Controls(this.handheld, (name, down) => this.press(name, down));
  private readonly speaker = new Speaker();
  /** The first screen's board is the one that is heard, filmed and saved. */
  private screens: Screen[] = [];
  private readonly boards = new Map<Screen, Board>();
  private program: Program | undefined;
  private network = new Network(true);
  private film: Film | undefined;
  /** The same for every board, so that the same cards are dealt on every panel. */
  private seed = 0;
  private starts = 0;
  private stopping: Promise<unknown> = Promise.resolve();

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(this.handheld);
    addEventListener("resize", () => this.fit());
    addEventListener("focus", () => {
      if (this.program?.saves.areStale) this.restart();
    });
    const sound = byId("sound", HTMLInputElement);
    sound.checked = storage.read("sound") !== "off";
    this.speaker.setOn(sound.checked);
    sound.onchange = () => {
      storage.write("sound", sound.checked ? null : "off");
      this.speaker.setOn(sound.checked);
    };
    onClick("restart", "The board cannot restart", () => this.restart());
    onClick("png", "The picture cannot be made", () => this.downloadPng());
    onClick("gif", "The film cannot be made", () => this.startOrEndFilm());
  }

  /** With no program, the handheld is switched off. */
  async run(program: Program | undefined): Promise<void> {
    const start = ++this.starts;
    if (program !== this.program) this.network = new Network(program?.isFromLink ?? true);
    this.program = program;
    const stops = [...this.boards.values()].map((board) => board.stop());
    this.boards.clear();
    this.stopping = Promise.all([this.stopping, ...stops]);
    await this.stopping;
    if (start !== this.starts) return;
    this.speaker.hush();
    this.status.replaceChildren();
    if (!program) return;
    this.layOutScreens();
    program.onStart?.();
    this.seed = Math.floor(Math.random() * 2 ** 29);
    for (const screen of this.screens) this.boot(screen, program, "power");
  }

  restart(): Promise<void> {
    return this.run(this.program);
  }

  async eraseSaves(): Promise<void> {
    const { program } = this;
    await this.run(undefined);
    program?.saves.write(null);
    await this.run(program);
  }

  focus(): void {
    this.handheld.focus({ preventScroll: true });
    this.handheld.scrollIntoView({ block: "nearest" });
  }

  private layOutScreens(): void {
    const before = this.screens;
    const { panels } = this.picker;
    this.screens = panels.map((it) => before.find(({ panel }) => panel === it) ?? new Screen(it));
    if (this.film && this.screens[0] !== before[0]) this.startOrEndFilm();
    for (const { canvas } of this.screens) this.controls.steerBy(canvas);
    this.shelf.replaceChildren(...this.screens.map(({ figure }) => figure));
    document.body.classList.toggle("several", panels.length > 1);
    this.fit();
  }

  private fit(): void {
    const style = getComputedStyle(this.shelf);
    const room = this.shelf.clientWidth - Number.parseFloat(style.getPropertyValue("--around"));
    const height = Math.min(Math.max(innerHeight - 470, innerHeight * 0.42), 480);
    for (const screen of this.screens) {
      if (this.screens.length === 1) screen.fit(room, height);
      else screen.fit(Math.min(room, SIDE_BY_SIDE.width), SIDE_BY_SIDE.height);
    }
  }

  private boot(screen: Screen, program: Program, cause: Start["cause"]): void {
    const board: Board = new Board({
      message: (message) => this.hear(message, board, screen, program),
      busy: (isBusy) => this.status.replaceChildren(isBusy ? BUSY : ""),
      hung: () => {
        if (this.boards.get(screen) !== board) return;
        this.speaker.hush();
        this.status.replaceChildren(HUNG);
        program.onFault?.(HUNG);
        this.boot(screen, program, "watchdog");
      },
    });
    this.boards.set(screen, board);
    const { files, app } = program;
    const { width, height, fullMs, partialMs } = screen.panel;
    const archives = [firmware, ...program.archives];
    board.send({ kind: "drive", archives, files, saves: program.saves.read() });
    const seed = cause === "power" ? this.seed : Math.floor(Math.random() * 2 ** 29);
    board.send({ kind: "start", width, height, fullMs, partialMs, app, seed, cause });
  }

  private async reload(board: Board, screen: Screen, program: Program): Promise<void> {
    const start = this.starts;
    this.boards.delete(screen);
    this.stopping = Promise.all([this.stopping, board.stop()]);
    await this.stopping;
    if (start !== this.starts) return;
    this.speaker.hush();
    this.boot(screen, program, "reload");
  }

  /** `board` may be one that is being stopped, and is handing over its last saves. */
  private hear(message: FromBoard, board: Board, screen: Screen, program: Program): void {
    const isFirst = screen === this.screens[0];
    if (message.kind === "saves" && isFirst) program.saves.write(message.data);
    if (this.boards.get(screen) !== board) return;
    switch (message.kind) {
      case "frame":
        screen.show(message);
        break;
      case "light":
        screen.setLight(message.level);
        break;
      case "words":
        screen.canvas.ariaLabel = message.text || "A screen with no text";
        if (isFirst) byId("spoken", HTMLElement).textContent = message.text;
        break;
      case "tone":
        if (isFirst) this.speaker.tone(message.hz, message.at);
        break;
      case "open":
        if (isFirst) program.onOpen?.(message.text);
        break;
      case "print":
        if (isFirst) program.onPrint?.(message.text);
        break;
      case "fault":
        program.onFault?.(message.text);
        break;
      case "fetch":
        this.network
          .get(message.id, message.url, () => this.boards.get(screen) === board)
          .then((reply) => board.send(reply));
        break;
      case "reload":
        this.reload(board, screen, program);
        break;
      case "stopped":
        board.kill();
        this.speaker.hush();
        this.status.replaceChildren(`The board has stopped. ${lastLine(message.text)}`);
        program.onPrint?.(message.text);
        program.onFault?.(message.text);
        break;
    }
  }

  private press(button: string, down: boolean): void {
    if (down) this.speaker.allow();
    const number = site.buttons.indexOf(button);
    for (const board of this.boards.values()) board.send({ kind: "button", number, down });
  }

  private get fileName(): string {
    return this.program?.app.replace(/\.py$/, "") || "snailbox";
  }

  private async downloadPng(): Promise<void> {
    const png = this.screens[0] && (await toPng(this.screens[0]));
    if (png) download(`${this.fileName}.png`, png);
  }

  private async startOrEndFilm(): Promise<void> {
    const [film, screen] = [this.film, this.screens[0]];
    this.film = film || !screen ? undefined : new Film(screen, () => this.startOrEndFilm());
    const button = byId("gif", HTMLButtonElement);
    button.textContent = this.film ? "Save GIF" : "Record GIF";
    button.classList.toggle("recording", this.film !== undefined);
    if (film) {
      download(`${this.fileName}.gif`, await film.finish());
    } else {
      toast("Recording, for up to 30 seconds.");
      this.focus();
    }
  }
}

export function lastLine(text: string): string {
  return text.trim().split("\n").at(-1)?.slice(0, 300) ?? "";
}

export const stage = new Stage();
