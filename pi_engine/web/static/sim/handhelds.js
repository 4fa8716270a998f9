// The handhelds beside the board. Each is the real phone page in a frame, with a token of its own.

/** @import {Detective, Glance} from "../shared/types.js" */
import { byId, h, render } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";

const MOST = 5;

export class Handhelds {
  /** What each frame last showed. @type {(Glance | null)[]} */
  glances = [];
  /** @type {string[]} */
  #tokens = [];
  /** @type {Detective[]} */
  #players = [];
  #front = 0;
  #changed;

  /** @param {() => void} changed @param {(frame: Window) => void} loaded */
  constructor(changed, loaded) {
    this.#changed = changed;
    byId("rack").addEventListener(
      "load",
      ({ target }) => {
        if (target instanceof HTMLIFrameElement && target.contentWindow)
          loaded(target.contentWindow);
      },
      { capture: true },
    );
    addEventListener("message", ({ origin, source, data }) => {
      const slot = this.#frames().findIndex((frame) => frame.contentWindow === source);
      if (origin === location.origin && slot >= 0) this.#glance(slot, data);
    });
  }

  /** @param {string[]} tokens Of the seats that were taken on the command line. @param {number} least */
  open(tokens, least) {
    this.#tokens = tokens;
    while (this.glances.length < Math.min(least, MOST)) this.glances.push(null);
    this.#draw();
  }

  /** @param {Detective[]} players */
  name(players) {
    this.#players = players;
    this.#draw();
  }

  /** @param {number} slot */
  bringForward(slot) {
    this.#front = slot;
    this.#draw();
    byId("rack").scrollTo({ left: this.#frames()[slot].offsetLeft });
  }

  #add() {
    this.open(this.#tokens, this.glances.length + 1);
    this.bringForward(this.glances.length - 1);
  }

  /** @param {number} slot @param {Glance} glance */
  #glance(slot, glance) {
    const before = this.glances[slot];
    this.glances[slot] = glance;
    this.#draw();
    // As if passed across the table, but never out of the hand of someone whom the table awaits.
    const waiting = this.glances.findIndex((other) => other?.attention);
    const news = glance.attention !== before?.attention;
    if (news && waiting >= 0 && !this.glances[this.#front]?.attention) this.bringForward(waiting);
    this.#changed();
  }

  #frames() {
    return [...byId("rack").querySelectorAll("iframe")];
  }

  #draw() {
    byId("handhelds").dataset.count = String(this.glances.length);
    render(
      byId("tabs"),
      this.glances.map((glance, slot) => this.#tab(glance, slot)),
      this.glances.length < MOST &&
        h("button.tool", { key: "add", onclick: () => this.#add() }, "Add a handheld"),
    );
    render(
      byId("rack"),
      this.glances.map((_, slot) => {
        const token = this.#tokens[slot];
        const src = `/?slot=${slot + 1}${token ? `#${new URLSearchParams({ token })}` : ""}`;
        return h("iframe", { key: src, src, title: `Handheld ${slot + 1}` });
      }),
    );
  }

  /** @param {Glance | null} glance @param {number} slot */
  #tab(glance, slot) {
    const player = this.#players.find(({ colour }) => colour === glance?.colour);
    return h(
      "button.tool.tab",
      {
        key: slot,
        "data-colour": player?.colour,
        "aria-current": slot === this.#front && "true",
        onclick: () => this.bringForward(slot),
      },
      player && symbol(player.colour),
      h("span", {}, player?.name ?? `Handheld ${slot + 1}`),
    );
  }
}
