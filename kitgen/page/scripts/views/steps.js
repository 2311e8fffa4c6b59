// The steps after a game, as pictures.

import { kit } from "../core/kit.js";
import { diceText, stepText } from "../core/steps.js";
import { tr } from "../core/words.js";
import { h } from "./dom.js";
import { bead, stepPicture } from "./pictures.js";

/** @typedef {import("../core/steps.js").Step} Step */

/** On a phone the picture says which bead and box, and this says the rest. @param {Step} step */
function shortText({ kind, count }) {
  if (kind === "add") return tr("Back, with {number} more", { number: count });
  if (kind === "hold") return tr("Exactly {number}", { number: count });
  if (kind === "thin") return tr("Take out {number}", { number: count });
  if (kind === "take")
    return count > 1 ? tr("Keep it out, and {number} more", { number: count - 1 }) : tr("Keep it out");
  return kind === "refill" ? tr("Refill") : tr("Put back");
}

/** @param {Step[]} steps */
export const stepCards = (steps) =>
  h(
    "ul.steps",
    { "data-say": true },
    steps.map((step) =>
      h(
        "li",
        { class: step.kind === "back" ? "quiet" : "loud" },
        stepPicture(step),
        h("span.in-full", {}, stepText(step)),
        h("span.in-short", { "aria-hidden": "true" }, shortText(step)),
      ),
    ),
  );

/** A machine on paper has nothing to put back. @param {Step[]} steps */
export const diceCards = (steps) =>
  h(
    "ul.steps.on-paper",
    { "data-say": true },
    steps
      .filter(({ kind }) => kind !== "back")
      .map((step) => {
        const isGone = step.kind === "take" || !(step.count || step.isOut);
        return h("li.loud", {}, bead(kit.boxes[step.box].colours[step.slot], isGone), h("span", {}, diceText(step)));
      }),
  );
