// A box in small: its label's picture, its ID, and the beads that it holds.

import { boards, kit } from "../core/kit.js";
import { wording } from "../core/language.js";
import { sum } from "../core/lists.js";
import { boxName, capital, number, tr } from "../core/words.js";
import { colourAloud, markShapes, positionShape } from "./board.js";
import { h } from "./dom.js";
import { beadShape, countTag, lettering, picture } from "./pictures.js";

export const TILE = [166, 100];
const BOARD = 92;
const SIDE_MIDDLE = 132;

/** A label's picture. Where a bead sits on its square, the count does too. @param {number} board @param {number[]} counts */
export function labelShapes(board, counts) {
  const tags = boards[board].marks.map((mark, slot) => {
    const [x, y] = kit.marks[mark].at;
    return kit.moveSquares === 1 && counts[slot] > 0 && countTag(counts[slot], x, y, 0.44);
  });
  return [positionShape(board), markShapes(board, counts), ...tags];
}

/** @param {number} box @param {number[]} counts @param {(slot: number) => import("./dom.js").Action} [tapBead] */
function beadsBeside(box, counts, tapBead) {
  if (kit.moveSquares === 1)
    return [lettering(number(sum(counts)), SIDE_MIDDLE, 58, 20), lettering(wording().words.beads, SIDE_MIDDLE, 78, 12)];
  const across = counts.length > 4 ? Math.ceil(Math.sqrt(counts.length)) : 2;
  const pitch = 64 / across;
  return counts.flatMap((count, slot) => {
    const [x, y] = [100 + pitch * (0.5 + (slot % across)), 34 + pitch * (0.5 + Math.floor(slot / across))];
    const bead = beadShape(kit.boxes[box].colours[slot], x, y, pitch * 0.44, !count);
    const shape = h("g.small-target", { tap: tapBead?.(slot) }, bead);
    return count > 1 ? [shape, countTag(count, x + pitch * 0.3, y + pitch * 0.36, pitch * 0.34)] : [shape];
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
