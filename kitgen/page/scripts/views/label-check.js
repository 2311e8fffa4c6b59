// The first box's label, to compare with the real one while a page for another bag still costs nothing.
import { boards, kit } from "../core/kit.js";
import { wording } from "../core/language.js";
import { colourWord, moveInWords, tr } from "../core/words.js";
import { markShapes, positionShape } from "./board.js";
import { h } from "./dom.js";
import { bead, picture } from "./pictures.js";

/** @param {string} ifNot */
function keyCheck(ifNot) {
  const squares = kit.colourKey.map((colour) => h("li", {}, bead(colour), colourWord(colour)));
  const question = h("h3", {}, tr("Is this your key to the squares' colours?"));
  return h("section.label-check", {}, question, h("div", {}, h("ul.squares", {}, squares)), h("p.soft", {}, ifNot));
}

/** @param {string} ifNot What to do if it differs. */
export function labelCheck(ifNot) {
  if (kit.colourKey.length) return keyCheck(ifNot);
  const { id, board, colours, start } = kit.boxes[0];
  const { moves, moveOfSlot } = boards[board];
  const { bag } = wording();
  const lines = colours.map((colour, slot) => {
    const gaps = { colour: colourWord(colour), move: moveInWords(moves[moveOfSlot[slot]]) };
    return h("li", {}, bead(colour), tr("{colour}: {move}", gaps));
  });
  return h(
    "section.label-check",
    {},
    h("h3", {}, tr("Does your {box} {id} look like this?", { id })),
    bag && h("p", {}, tr("This page is for this bag: {bag}.", { bag })),
    h("div", {}, picture(kit.size, "label", positionShape(board), markShapes(board, start)), h("ul", {}, lines)),
    h("p.soft", {}, ifNot),
  );
}
