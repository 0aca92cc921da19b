// Play: the bundled apps on the handheld, and the gallery that opens them.

import { titleOf } from "../app";
import { byId, element } from "../dom";
import { type BundledApp, bundledApps, site } from "../site";
import * as drafts from "../write/drafts";
import { Saves } from "./saves";
import { type Program, stage } from "./stage";

const gallery = byId("gallery", HTMLElement);

const program: Program = {
  archives: [bundledApps],
  files: new Map(),
  saves: new Saves("saves/bundled"),
  app: "",
  isFromLink: false,
  onOpen(name) {
    // Another panel, or a reload of the page, then comes back to the same app.
    const isApp = site.apps.some((app) => app.name === name);
    if (!isApp && name) return;
    program.app = name && `${name}.py`;
    if (!location.hash.replace(/^#play(\/.*)?/, "")) {
      history.replaceState(null, "", name ? `#play/${name}` : "#play");
    }
    for (const link of gallery.querySelectorAll<HTMLAnchorElement>("a.card")) {
      link.ariaCurrent = link.hash === `#play/${name}` ? "true" : null;
    }
  },
};

function card({ name, title, about, picture }: BundledApp): HTMLElement {
  const play = element(
    "a",
    { href: `#play/${name}`, className: "card", onclick: () => stage.focus() },
    element("img", { src: picture, alt: "", width: 128, height: 64 }),
    element("strong", {}, title),
    element("span", { title: about }, about),
  );
  const edit = { href: `#write/${name}`, className: "edit", ariaLabel: `Edit a copy of ${title}` };
  return element("li", {}, play, element("a", edit, "Edit"));
}

gallery.append(...site.apps.map(card));

export function show(name: string): void {
  const own = drafts.all().map(({ id, app }) => {
    const link = { href: "#write", className: "button", onclick: () => drafts.choose(id) };
    return element("li", {}, element("a", link, titleOf(app)));
  });
  byId("own-apps", HTMLElement).replaceChildren(...own);
  byId("own", HTMLElement).hidden = own.length === 0;
  program.app = site.apps.some((app) => app.name === name) ? `${name}.py` : "";
  stage.run(program);
}
