// Every box with its beads. A large kit is shown a turn at a time.
import { capital, counted, kit, sum } from "./data.js";
import { bead, boardPicture, button, el, row } from "./dom.js";

const MOST_AT_ONCE = 40;
const letters = [...new Set(kit.boxes.map((box) => box.id[0]))];
export let shownLetter = "";

/** A colour and how many there are of it. @param {number} box @param {number} slot @param {number} count */
export function held(box, slot, count) {
  const colour = kit.boxes[box].colours[slot];
  const about = {
    class: count ? "held" : "held gone",
    role: "img",
    "aria-label": `${count} ${colour}`,
    "data-colour": colour,
    "data-count": count,
  };
  return el("span", about, bead(colour), ` ${count}`);
}

/**
 * @param {import("./machine.js").Contents} contents
 * @param {number[]} changed The boxes to mark.
 * @param {(box: number) => import("./dom.js").Child[]} under What goes under a box's label.
 * @param {string} advice
 * @param {HTMLElement} [banner] It stays in sight while the boxes scroll.
 */
export function boxesSection(contents, changed, under, advice, banner) {
  const large = kit.boxes.length > MOST_AT_ONCE;
  const shown = [...kit.boxes.keys()].filter(
    (box) => !large || (shownLetter ? kit.boxes[box].id[0] === shownLetter : box === 0 || changed.includes(box)),
  );
  const filters = ["", ...letters].map((letter) =>
    button(letter ? `Turn ${letter}` : "Just changed", () => (shownLetter = letter), {
      "aria-pressed": String(letter === shownLetter),
      id: `turn-${letter}`,
    }),
  );
  const cards = shown.map((box) =>
    el(
      "div",
      { class: changed.includes(box) ? "box changed" : "box", "data-box": kit.boxes[box].id },
      el("h3", {}, kit.boxes[box].id, changed.includes(box) && el("small", {}, "just changed")),
      boardPicture(kit.boxes[box].board, contents[box]),
      row(...under(box)),
    ),
  );
  const total = counted(sum(contents.map(sum)), kit.words.bead, kit.words.beads);
  const heading = el("h2", {}, `${capital(kit.words.boxes)}: ${total}`);
  return el(
    "section",
    { class: "wide" },
    heading,
    advice && el("p", { class: "soft" }, advice),
    banner && el("div", { class: "stays", "aria-hidden": "true" }, banner),
    large && row(...filters),
    el("div", { class: large ? "boxes many" : "boxes" }, ...cards),
  );
}
