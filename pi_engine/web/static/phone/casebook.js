// The public picture as a phone shows it: the map, the nine cards and the scores.

/** @import {Touch} from "../shared/map.js" */
/** @import {Picture} from "../shared/types.js" */
import { h } from "../shared/dom.js";
import { cityMap, placeDetail } from "../shared/map.js";
import { display, log, scores } from "../shared/panels.js";
import { progress, underWay } from "../shared/words.js";

const LATEST_MOVES = 10;

/** @param {Picture} picture @param {Touch} touch @param {boolean} choosing Whether a tap on the map is a choice. */
export function casebook(picture, touch, choosing) {
  const hasTiles = picture.places.some(({ suspect, crime }) => suspect || crime);
  const cards = display(picture);
  const withPanels = !choosing && underWay(picture);
  const prompt = choosing ? "Tap a place to choose it." : "Tap a place for a closer look.";
  return h(
    "div.casebook",
    { key: "casebook", class: choosing && "choosing" },
    (hasTiles || choosing) && [
      h("h2", { key: "city" }, progress(picture).join(" · ") || "The city"),
      cityMap(picture, touch),
      h(
        "div.detail",
        { key: "detail", role: "status" },
        touch.opened === null ? h("p.quiet", {}, prompt) : placeDetail(picture, touch.opened),
      ),
    ],
    withPanels && [
      cards && [h("h2", { key: "evidence" }, "Evidence"), cards],
      h("h2", { key: "detectives" }, "Detectives"),
      scores(picture),
      picture.log.length > 0 && [
        h("h2", { key: "moves" }, "Latest moves"),
        log(picture, LATEST_MOVES),
      ],
    ],
  );
}
