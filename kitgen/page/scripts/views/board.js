// A board as SVG. What can be tapped is part of the picture, so it is always where it is seen.
import { boards, kit, squaresOf } from "../core/kit.js";
import { allOf, beadGaps, moveInWords, squareInWords, tr, trCount } from "../core/words.js";
import { h } from "./dom.js";
import { lettering } from "./pictures.js";

/** @typedef {import("./dom.js").Action} Action */
/** @typedef {import("./dom.js").Child} Child */

/** @param {string} square */
const middleOf = (square) => kit.squares[square].map((place) => place + 0.5);

/** @param {number} number */
export function boardInWords(number) {
  const { position, sticks } = boards[number];
  const rows = position.split("/");
  const squares = Object.keys(kit.squares);
  if (sticks) return trCount("{count} stick is left.", "{count} sticks are left.", sticks);
  if (!squares.length) return tr("The board: {position}.", { position });
  const sides = ["X", "O"].flatMap((side) => {
    const held = squares.filter((name) => rows[kit.squares[name][1]][kit.squares[name][0]] === side);
    return held.length ? [tr("{side} on {squares}.", { side, squares: allOf(held.map(squareInWords)) })] : [];
  });
  return sides.length ? tr("The board: {pieces}", { pieces: sides.join(" ") }) : tr("The board is empty.");
}

/** What a colour stands for, and how many there are. @param {number} board @param {number} slot @param {number} count */
export function colourAloud(board, slot, count) {
  const { box, moves, moveOfSlot } = boards[board];
  const gaps = { ...beadGaps({ box, slot }), move: moveInWords(moves[moveOfSlot[slot]]) };
  return trCount("{colour}: {move}, {count} {bead}", "{colour}: {move}, {count} {beads}", count, gaps);
}

/** @param {number[]} shapes */
const markupOf = (shapes) => shapes.map((shape) => kit.shapes[shape]).join("");

/** The grid and the pieces. @param {number} number */
export const positionShape = (number) => h("g", { markup: kit.backdrop + markupOf(boards[number].shapes) });

/**
 * The position just after a move, which is seen being made, and leaves its squares tinted.
 * @param {number} from The board before. @param {string} move
 */
export function movedShape(from, move) {
  const before = boards[from];
  const { shapes } = boards[before.next[before.moves.indexOf(move)]];
  const squares = squaresOf(move);
  const [start, end] = [squares[0], squares[1] ?? squares[0]].map((square) => kit.squares[square] ?? [0, 0]);
  const style = `--across:${start[0] - end[0]}px;--down:${start[1] - end[1]}px`;
  return h(
    "g",
    { key: `${from} ${move}` },
    squares.map((square) =>
      h("rect.trail", { x: kit.squares[square][0], y: kit.squares[square][1], width: 1, height: 1 }),
    ),
    h("g", { markup: kit.backdrop + markupOf(shapes.filter((shape) => before.shapes.includes(shape))) }),
    h("g.leaves", { markup: markupOf(before.shapes.filter((shape) => !shapes.includes(shape))) }),
    h("g.arrives", { style, markup: markupOf(shapes.filter((shape) => !before.shapes.includes(shape))) }),
  );
}

/** A move that has no squares is written beside its bead. @param {number} board @param {number} slot */
function caption(board, slot) {
  const { marks, moves, moveOfSlot } = boards[board];
  const [[x, y], words] = [kit.marks[marks[slot]].at, moveInWords(moves[moveOfSlot[slot]])];
  const size = Math.min(0.36, (1.75 * (kit.size[0] / 2 - 0.8)) / words.length);
  const transform = `translate(${x + 0.37} ${y + size * 0.36}) scale(${size / 100})`;
  return h("text", { transform, "font-size": 100, fill: "#111111" }, words);
}

/**
 * Each colour's arrow or spot. Those with no beads are struck out.
 * @param {number} number @param {number[]} counts
 * @param {{tap?: (slot: number) => Action, only?: number}} [options] With `only`, the other slots are faint.
 */
export function markShapes(number, counts, { tap, only } = {}) {
  const { box, marks } = boards[number];
  const slots = [...marks.keys()].sort((a, b) => Number(kit.marks[marks[a]].onTop) - Number(kit.marks[marks[b]].onTop));
  /** @param {number} slot @param {Record<string, unknown>} attributes */
  const part = (slot, attributes) => ({
    ...attributes,
    tap: tap?.(slot),
    class: [tap && "tappable", only !== undefined && slot !== only && "faint"].filter(Boolean).join(" "),
    "data-colour": kit.boxes[box].colours[slot],
  });
  // A finger is wider than an arrow's mark.
  const reach = slots.map((slot) => {
    const [cx, cy] = kit.marks[marks[slot]].at;
    return h("circle", part(slot, { cx, cy, r: kit.moveSquares === 2 ? 0.19 : 0.46, fill: "transparent" }));
  });
  const [arrows, beads] = [0, 1].map((layer) =>
    slots.map((slot) => h("g", part(slot, { markup: kit.marks[marks[slot]].layers[layer + (counts[slot] ? 0 : 2)] }))),
  );
  const captions = !kit.moveSquares && slots.map((slot) => h("g", part(slot, {}), caption(number, slot)));
  return h("g", { "aria-hidden": "true" }, captions || arrows, tap && reach, beads);
}

/** @typedef {{tap: Action, label?: string, look?: string}} SquareTarget One with no label only explains why not. */

/** @param {(square: string) => SquareTarget} targetAt */
export function squareTargets(targetAt) {
  return Object.entries(kit.squares).map(([square, [x, y]]) => {
    const { tap, label, look } = targetAt(square);
    const [cx, cy] = middleOf(square);
    const asButton = label ? { role: "button", tabindex: 0, "aria-label": label } : { "aria-hidden": "true" };
    return h(
      "g.square",
      { tap, "data-square": square, class: look, ...asButton },
      h("rect", { x, y, width: 1, height: 1 }),
      look && h("circle.ring", { cx, cy, r: look === "free" ? 0.09 : 0.41 }),
    );
  });
}

/** The move that a challenge or the coach asks for: an arrow, or a star on its one square. @param {string} move */
export function adviceShape(move) {
  const [from, to] = squaresOf(move).map(middleOf);
  const attributes = { "data-move": move, "aria-hidden": "true" };
  if (!from) return null;
  if (!to) {
    const transform = `translate(${from[0] - 0.3} ${from[1] - 0.3}) scale(.6)`;
    return h("g.advice", { ...attributes, transform, markup: kit.pictures.star });
  }
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const tip = Math.hypot(across, down) - 0.05;
  const transform = `translate(${from.join(" ")}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const d = `M.33 -.075H${tip - 0.3}V-.2L${tip} 0L${tip - 0.3} .2V.075H.33Z`;
  return h("g.advice", { ...attributes, transform }, h("path", { d, stroke: "#111111", "stroke-width": 0.025 }));
}

/** A square such as a1 is easily taken for a box, so names show only where moves have no other words. */
const SQUARE_NAMES =
  kit.moves.some(([move, squares]) => moveInWords(move).includes(squares[0])) &&
  h(
    "g",
    { "aria-hidden": "true" },
    Object.entries(kit.squares).map(([name, [x, y]]) => lettering(name, x + 0.12, y + 0.91, 0.095, "#555555")),
  );

/** A board at full size, on white paper whatever the page's colours. @param {number} number @param {Child} position @param {...Child} over */
export function bigBoard(number, position, ...over) {
  const [width, height] = kit.size;
  const edge = kit.moveSquares ? 0.02 : 0.15;
  const paper = { x: -edge, y: -edge, width: width + 2 * edge, height: height + 2 * edge };
  return h(
    "svg.board",
    { viewBox: Object.values(paper).join(" "), role: "group", "aria-label": boardInWords(number) },
    h("rect", { ...paper, rx: edge, fill: "#ffffff" }),
    h("g", { "aria-hidden": "true" }, position),
    SQUARE_NAMES,
    ...over,
  );
}
