// A box in small: its label's picture, its ID, and the beads that it holds.

import { boards, kit } from "../core/kit.js";
import { wording } from "../core/language.js";
import { sum } from "../core/lists.js";
import { boxName, capital, number, tr } from "../core/words.js";
import { colourAloud, markShapes, positionShape } from "./board.js";
import { h } from "./dom.js";
import { beadShape, countedShape, lettering, picture } from "./pictures.js";

export const TILE = [166, 100];
const BOARD = 92;
const SIDE_MIDDLE = 132;

/** A label's picture. Where a bead sits on its square, the count does too. @param {number} board @param {number[]} counts */
export function labelShapes(board, counts) {
  if (kit.moveSquares !== 1) return [positionShape(board), markShapes(board, counts)];
  const { box, marks } = boards[board];
  // A mark's last layer is the one that is struck out.
  const spots = marks.map((mark, slot) => {
    const [x, y] = kit.marks[mark].at;
    const colour = kit.boxes[box].colours[slot];
    return counts[slot]
      ? countedShape(colour, counts[slot], x, y, 0.88)
      : h("g", { markup: kit.marks[mark].layers[3] });
  });
  return [positionShape(board), ...spots];
}

/** @param {number} box @param {number[]} counts @param {(slot: number) => import("./dom.js").Action} [tapBead] */
function beadsBeside(box, counts, tapBead) {
  if (kit.moveSquares === 1)
    return [lettering(number(sum(counts)), SIDE_MIDDLE, 58, 20), lettering(wording().words.beads, SIDE_MIDDLE, 78, 12)];
  const across = counts.length > 4 ? Math.ceil(Math.sqrt(counts.length)) : 2;
  const pitch = 64 / across;
  return counts.map((count, slot) => {
    const [x, y] = [100 + pitch * (0.5 + (slot % across)), 34 + pitch * (0.5 + Math.floor(slot / across))];
    const colour = kit.boxes[box].colours[slot];
    const bead =
      count > 1 ? countedShape(colour, count, x, y, pitch * 0.9) : beadShape(colour, x, y, pitch * 0.44, !count);
    return h("g.small-target", { tap: tapBead?.(slot) }, bead);
  });
}

/**
 * @param {number} box @param {number[]} counts
 * @param {object} options
 * @param {boolean} options.changed
 * @param {boolean} [options.unused] No game leads to it any more.
 * @param {string} [options.flag]
 * @param {import("./dom.js").Action} [options.tap]
 * @param {(slot: number) => import("./dom.js").Action} [options.tapBead]
 */
export function tile(box, counts, { changed, unused, flag, tap, tapBead }) {
  const { id, board } = kit.boxes[box];
  const scale = BOARD / Math.max(...kit.size);
  const [left, top] = kit.size.map((length) => 4 + (BOARD - scale * length) / 2);
  const colours = counts.map((count, slot) => colourAloud(board, slot, count)).join("; ");
  const aloud = [
    `${capital(boxName(box))}.`,
    `${colours}.`,
    changed && tr("Just changed."),
    unused && tr("No longer used."),
    flag,
  ];
  return h(
    tap ? "button.tile" : "div.tile",
    {
      ...(tap ? { type: "button", tap } : {}),
      class: changed ? "changed" : unused && "unused",
      "data-box": id,
      "data-counts": counts.join(" "),
    },
    h("span.unseen", {}, aloud.filter(Boolean).join(" ")),
    picture(
      TILE,
      "",
      h("g", { transform: `translate(${left} ${top}) scale(${scale})` }, labelShapes(board, counts)),
      lettering(id, SIDE_MIDDLE, 17, Math.min(27, 80 / id.length)),
      beadsBeside(box, counts, tapBead),
    ),
    flag && h("span.flag", { "aria-hidden": "true" }, flag),
  );
}
