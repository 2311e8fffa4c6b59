// What a scanned code or a typed word does.
import { kit, Refusal } from "../core/kit.js";
import { boxName, colourWord, moveInWords, oneOf, tr } from "../core/words.js";
import { withoutAccents } from "../results/names.js";
import { abandon, findEmpty, nextGame, play, playColour, playTwin, tapSquare, undo } from "./playing.js";
import { goTo, set } from "./state.js";
import { tableIn } from "./table.js";

/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./table.js").Table} Table */

const LABELS = new Map(kit.boxes.map(({ code }, box) => [code, box]));
const CARD_WORDS = new Map(Object.entries(kit.codes));

/** @param {string} text */
const wordIn = (text) => CARD_WORDS.get(text.toUpperCase()) ?? text.trim().toLowerCase();

/** Whether it is one of this kit's QR codes. @param {string} text */
export const isCode = (text) => LABELS.has(text.toUpperCase()) || CARD_WORDS.has(text.toUpperCase());

/** Whether it could be any kit's, by the letters and length of kitgen/kits/codes.py. @param {string} text */
export const looksLikeCode = (text) => /^[B-LNOPRSTUVX]{7,20}$/i.test(text);

/** @param {Table} table @param {number} label @returns {Action} */
function checkLabel({ board }, label) {
  const gaps = { scanned: boxName(label), right: board.box < 0 ? "" : boxName(board.box) };
  if (label === board.box) return (state) => ({ ...state, notice: tr("Yes: {scanned} is the right one.", gaps) });
  throw new Refusal(
    board.box < 0
      ? tr("That is {scanned}. This turn needs none.", gaps)
      : tr("That is {scanned}. The right one is {right}.", gaps),
  );
}

/** A whole word for a colour or for `empty`: as the page shows it, or else in any language that it has. @param {string} typed */
function inEnglish(typed) {
  const { colourStems, colourEnding, emptyWords } = kit.reading;
  const [word, names] = [withoutAccents(typed), Object.keys(kit.colours)];
  const stems = [word, word.replace(new RegExp(colourEnding), "")];
  const [colour, other] = [
    names.filter((name) => withoutAccents(colourWord(name)) === word),
    names.filter((name) => name === typed),
    names.filter((name) => stems.some((stem) => colourStems[name].includes(stem))),
  ].find((some) => some.length) ?? [emptyWords.includes(word) ? "empty" : typed];
  return other ? typed : colour;
}

/** The box's colour that has this mark, or else the only one that starts this way; or -1. @param {string[]} colours @param {string} word */
function slotShortFor(colours, word) {
  const marked = colours.findIndex((colour) => kit.colours[colour].mark.toLowerCase() === word);
  const starting = colours.filter((colour) => withoutAccents(colourWord(colour)).startsWith(withoutAccents(word)));
  return marked < 0 && starting.length === 1 ? colours.indexOf(starting[0]) : marked;
}

/** The move that is typed as `b1-b2`, `b1 b2` or `b1xb2`, or in its words. @param {string[]} moves @param {string} word */
function moveTyped(moves, word) {
  const bare = (/** @type {string} */ text) => withoutAccents(text).replace(/[-x\s]/g, "");
  return moves.find((move) => [move, moveInWords(move)].map(bare).includes(bare(word)));
}

/** @param {Table} table @param {string} text @returns {Action} */
function entryFor(table, text) {
  const label = LABELS.get(text.toUpperCase());
  if (label !== undefined) return checkLabel(table, label);
  const word = wordIn(text);
  const { box, moves } = table.board;
  const colours = kit.boxes[box]?.colours ?? [];
  if (box >= 0 && table.onScreen) throw new Refusal(tr("On screen, the page draws the {beads} itself."));
  const move = moveTyped(moves, word);
  const english = move && !colours.includes(word) ? word : inEnglish(word);
  if (colours.includes(english)) return playColour(colours.indexOf(english));
  const twin = table.board.twins.find(([name]) => name === english);
  if (twin) return playTwin(twin);
  if (english === "empty" && box >= 0) return findEmpty;
  // Where either side could have made the move, it may be the human's, after a colour that was missed.
  if (move) return box >= 0 && kit.moveSquares < 2 ? set({ doubt: move }) : play(move);
  if (Object.keys(kit.squares).includes(word)) return tapSquare(word);
  if (slotShortFor(colours, word) >= 0) return playColour(slotShortFor(colours, word));
  const choices = oneOf(box < 0 ? moves : colours.map((colour) => colourWord(colour)));
  throw new Refusal(tr("“{word}” doesn't fit here. Choose {choices}.", { word: word.slice(0, 30), choices }));
}

/** @param {string} text @returns {Action} */
export const scan = (text) => (state, typed) => {
  if (state.view === "crowd" || !(tableIn(state) || looksLikeCode(text))) return state;
  if (!tableIn(state)) throw new Refusal(tr("That was a scan. It works in a game, once a team is chosen."));
  // A scan acts on the table, so close any dialog or view that covers it.
  const tableView = state.view.replace(/\/inside$/, "");
  let next = tableView === state.view ? { ...state, dialog: null } : goTo(tableView)(state, typed);
  if (wordIn(text) === "undo") return undo(next, typed);
  if (wordIn(text) === "abandon") return abandon(next, typed);
  if (tableIn(next)?.played.ended) {
    // The scan card has no “Next game”, so the next scan starts one, unless it is a label.
    if (LABELS.has(text.toUpperCase())) return next;
    next = nextGame(next, typed);
    if (next.dialog) return next;
  }
  const table = tableIn(next);
  return table ? entryFor(table, text)(next, typed) : next;
};
