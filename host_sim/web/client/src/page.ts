// Shows the view that the address names. The editor and the installer load when they are asked for.

import { attempt, byId } from "./dom";
import { fromFragment, LINK_START } from "./link";
import { stage } from "./play/stage";
import * as play from "./play/view";
import { site } from "./site";

function reveal(view: string): void {
  document.body.dataset.view = view;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
}

async function route(): Promise<void> {
  const { hash } = location;
  const [view, name = ""] = hash.slice(1).split("/");
  const isLink = hash.startsWith(LINK_START);
  if (isLink || view === "write") {
    const app = isLink ? await fromFragment(hash) : undefined;
    const write = await import("./write/view");
    if (location.hash !== hash) return;
    reveal("write");
    await (app ? write.showShared(app) : write.show(name));
  } else if (view === "install") {
    const install = await import("./install/view");
    if (location.hash !== hash) return;
    reveal("install");
    stage.run(undefined);
    await install.show();
  } else {
    reveal("play");
    play.show(name);
  }
}

/** If the address leads nowhere, the page stays as it was. */
function follow(change?: HashChangeEvent): void {
  const isLink = location.hash.startsWith(LINK_START);
  attempt(isLink ? "This link cannot be opened" : "This did not load", () =>
    route().catch((error) => {
      history.replaceState(null, "", change?.oldURL ?? "#play");
      if (!change) route();
      throw error;
    }),
  );
}

byId("version", HTMLElement).textContent = site.version;
addEventListener("hashchange", follow);
follow();
