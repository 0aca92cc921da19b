// Shows which pin each wire goes to: as a table, and for a Pico as a drawing too.

import { element } from "../dom";
import { site } from "../site";
import type { Handheld } from "./release";

/** A Pico's pins from 1 to 40: down its left side, and then up its right. */
const PINS = `GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
  GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 EN GND VSYS VBUS`.split(
  /\s+/,
);
const BUTTON_GROUND = 8;
const PANEL_GROUND = 38;

/** What makers print beside a panel's pins. */
const PRINTED: Record<string, string> = {
  sck: "SCK, CLK, SCL or D0",
  mosi: "MOSI, DIN, SDA or D1",
  reset: "RES or RST",
  backlight: "BL",
};

interface Wire {
  from: "panel" | "button" | "power";
  /** Short, for the drawing. */
  label: string;
  /** In full, for the table. */
  part: string;
  pin: string;
  /** Its place on a Pico, from 1. */
  number: number;
}

function wiresOf({ wires, onAPico }: Handheld): Wire[] {
  const signals = Object.entries(wires).map(([role, pin]): Wire => {
    const [label, number] = [role.toUpperCase(), PINS.indexOf(pin) + 1];
    if (site.buttons.includes(role))
      return { from: "button", label, part: `${label} button`, pin, number };
    return { from: "panel", label, part: `Panel ${PRINTED[role] ?? label}`, pin, number };
  });
  if (!onAPico) return signals;
  return [
    { from: "power", label: "VCC", part: "Panel VCC", pin: "3V3", number: PINS.indexOf("3V3") + 1 },
    { from: "power", label: "GND", part: "Panel GND", pin: "GND", number: PANEL_GROUND },
    ...signals,
    {
      from: "power",
      label: "GND",
      part: "Each button's other leg",
      pin: "GND",
      number: BUTTON_GROUND,
    },
  ];
}

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function pinShapes(name: string, number: number, wire: Wire | undefined): SVGElement {
  const side = number <= 20 ? -1 : 1;
  const y = 22 * (number <= 20 ? number : 41 - number) + 14;
  const group = shape("g", { class: wire ? `used ${wire.from}` : "" });
  if (wire) {
    group.append(
      shape("line", { x1: side * 70, x2: side * 112, y1: y, y2: y }),
      shape("rect", { x: side * 148 - 40, y: y - 9.5, width: 80, height: 19, rx: 9.5 }),
      shape("text", { x: side * 148, y, class: "label" }, wire.label),
    );
  }
  const anchor = side < 0 ? "start" : "end";
  group.append(
    shape("circle", { cx: side * 70, cy: y, r: 6 }),
    shape("text", { x: side * 58, y, class: "pin", "text-anchor": anchor }, name),
  );
  return group;
}

function drawing(wires: Wire[]): SVGElement {
  const about = "A Pico seen from above, with USB at the top. The table lists the same wires.";
  return shape(
    "svg",
    { viewBox: "-192 0 384 484", role: "img", "aria-label": about },
    shape("rect", { class: "pcb", x: -82, y: 12, width: 164, height: 466, rx: 10 }),
    shape("rect", { class: "usb", x: -20, y: 2, width: 40, height: 30, rx: 3 }),
    shape("rect", { class: "chip", x: -16, y: 228, width: 32, height: 32, rx: 3 }),
    ...PINS.map((name, at) =>
      pinShapes(
        name,
        at + 1,
        wires.find((it) => it.number === at + 1),
      ),
    ),
  );
}

export function wiring(handheld: Handheld): Element[] {
  const wires = wiresOf(handheld);
  const headings = handheld.onAPico ? ["Wire", "Pico", "Pin"] : ["Part", "Pin"];
  const rows = wires.map(({ part, pin, number }) => {
    const cells = [part, pin, String(number)].slice(0, headings.length);
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
  return handheld.onAPico ? [drawing(wires), table] : [table];
}
