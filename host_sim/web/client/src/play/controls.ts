// Turns the keyboard, the mouse, touches and gamepads into the six buttons.

const KEYS: Record<string, string> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Enter: "ok",
  NumpadEnter: "ok",
  Space: "ok",
  KeyZ: "ok",
  Escape: "back",
  Backspace: "back",
  KeyX: "back",
};

/** The numbers of the standard gamepad's buttons. */
const PAD = { up: [12], down: [13], left: [14], right: [15], ok: [0, 2, 9], back: [1, 3, 8] };
const STICK_TRAVEL = 0.5;

const HOLD_AFTER_MS = 200;
const SWIPE_PIXELS = 22;
/** A tap within this share of the way from the screen's middle to its edge is OK. */
const MIDDLE = 0.36;

function direction(x: number, y: number): string {
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}

export class Controls {
  /** The button that each key, finger or pad holds. A button is down while any of them holds it. */
  private readonly holders = new Map<string, string>();
  private isWatchingPads = false;

  constructor(
    private readonly handheld: HTMLElement,
    private readonly onChange: (button: string, down: boolean) => void,
  ) {
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", ({ code }) => this.hold(code, undefined));
    addEventListener("blur", () => {
      for (const holder of [...this.holders.keys()]) this.hold(holder, undefined);
    });
    addEventListener("gamepadconnected", () => {
      if (!this.isWatchingPads) this.readPads();
    });
    handheld.oncontextmenu = (event) => {
      if (this.holders.size) event.preventDefault(); // a long touch is a held button
    };
    for (const key of handheld.querySelectorAll<HTMLElement>("[data-button]")) this.wire(key);
  }

  /** A swipe steers. A tap or a hold is the button for that edge of the screen, or OK between. */
  steerBy(glass: HTMLElement): void {
    glass.onpointerdown = (down) => {
      const finger = this.capture(glass, down);
      if (!finger) return;
      const box = glass.getBoundingClientRect();
      const x = (2 * (down.clientX - box.left)) / box.width - 1;
      const y = (2 * (down.clientY - box.top)) / box.height - 1;
      const zone = Math.max(Math.abs(x), Math.abs(y)) < MIDDLE ? "ok" : direction(x, y);
      const holdTimer = setTimeout(() => this.hold(finger, zone), HOLD_AFTER_MS);
      let from = down;
      let swiped = "";
      const gesture = new AbortController();
      const move = (to: PointerEvent) => {
        const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
        if (to.pointerId !== down.pointerId || Math.hypot(dx, dy) < SWIPE_PIXELS) return;
        clearTimeout(holdTimer);
        this.hold(finger, undefined);
        if (direction(dx, dy) !== swiped) this.tap(direction(dx, dy));
        [from, swiped] = [to, direction(dx, dy)];
      };
      const end = (up: PointerEvent) => {
        if (up.pointerId !== down.pointerId) return;
        gesture.abort();
        clearTimeout(holdTimer);
        if (up.type === "pointerup" && !swiped && !this.holders.has(finger)) this.tap(zone);
        this.hold(finger, undefined);
      };
      addEventListener("pointermove", move, gesture);
      addEventListener("pointerup", end, gesture);
      addEventListener("pointercancel", end, gesture);
    };
  }

  private hold(holder: string, button: string | undefined): void {
    const before = new Set(this.holders.values());
    if (button) this.holders.set(holder, button);
    else this.holders.delete(holder);
    const after = new Set(this.holders.values());
    for (const changed of new Set([...before, ...after])) {
      if (before.has(changed) === after.has(changed)) continue;
      const key = this.handheld.querySelector(`[data-button=${changed}]`);
      key?.classList.toggle("held", after.has(changed));
      this.onChange(changed, after.has(changed));
    }
  }

  private tap(button: string): void {
    this.hold("tap", button);
    this.hold("tap", undefined);
  }

  /** Keys belong to the handheld when it has the focus, or when nothing else has. */
  private keyDown(event: KeyboardEvent): void {
    const button = KEYS[event.code];
    const isOurs = event.target === this.handheld || event.target === document.body;
    const isShown = this.handheld.offsetParent !== null;
    if (!button || !isOurs || !isShown || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.hold(event.code, button);
  }

  /** Returns the pointer's name as a holder, or "" if this is not its main button. */
  private capture(target: HTMLElement, event: PointerEvent): string {
    if (event.button !== 0) return "";
    target.setPointerCapture(event.pointerId);
    this.handheld.focus({ preventScroll: true });
    return `pointer ${event.pointerId}`;
  }

  private wire(key: HTMLElement): void {
    const button = key.dataset.button ?? "";
    key.onpointerdown = (event) => {
      const pointer = this.capture(key, event);
      if (pointer) this.hold(pointer, button);
    };
    key.onlostpointercapture = ({ pointerId }) => this.hold(`pointer ${pointerId}`, undefined);
    key.onmousedown = (event) => event.preventDefault(); // the focus stays on the handheld
    key.onclick = ({ detail }) => {
      if (detail === 0) this.tap(button); // from a screen reader, which sends no pointer events
    };
  }

  /** A gamepad has no events for its buttons, so it is read at every frame while it is there. */
  private readPads(): void {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const [button, numbers] of Object.entries(PAD)) {
      const isDown = pads.some(({ buttons, axes: [x = 0, y = 0] }) => {
        const isPushed = Math.hypot(x, y) > STICK_TRAVEL && direction(x, y) === button;
        return isPushed || numbers.some((number) => buttons[number]?.pressed);
      });
      this.hold(`pad ${button}`, isDown ? button : undefined);
    }
    this.isWatchingPads = pads.length > 0;
    if (this.isWatchingPads) requestAnimationFrame(() => this.readPads());
  }
}
