// The choice of panels: one, or several side by side.

import { byId, element } from "../dom";
import { type Panel, site } from "../site";
import * as storage from "../storage";

export class PanelPicker {
  private readonly compare = byId("compare", HTMLInputElement);
  private readonly boxes = site.screens.map(({ name }) =>
    element("input", { name: "panel", value: name }),
  );

  constructor(onChange: () => void) {
    const kept = storage.read("panels")?.split(" ") ?? [];
    this.compare.checked = kept.length > 1;
    this.tick(kept);
    const chips = byId("panels", HTMLElement);
    for (const [at, { kind, width, height }] of site.screens.entries()) {
      const size = element("small", {}, `${width}×${height}`);
      chips.append(
        element("label", {}, this.boxes[at] ?? "", element("span", {}, `${kind} `, size)),
      );
    }
    const changed = (names: string[]) => {
      this.tick(names);
      storage.write("panels", this.names.join(" "));
      onChange();
    };
    chips.onchange = () => changed(this.names);
    this.compare.onchange = () => {
      changed(this.compare.checked ? site.screens.map(({ name }) => name) : this.names.slice(0, 1));
    };
  }

  get panels(): Panel[] {
    return site.screens.filter(({ name }) => this.names.includes(name));
  }

  private get names(): string[] {
    return this.boxes.filter((box) => box.checked).map((box) => box.value);
  }

  /** At least one panel is always chosen. */
  private tick(names: string[]): void {
    const isAny = this.boxes.some((box) => names.includes(box.value));
    for (const [at, box] of this.boxes.entries()) {
      box.checked = false;
      box.type = this.compare.checked ? "checkbox" : "radio";
      box.checked = isAny ? names.includes(box.value) : at === 0;
    }
  }
}
