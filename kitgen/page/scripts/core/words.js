// Every word on the page goes through here, as a whole sentence with named {gaps}, as in kitgen/languages/catalogue.py.
import { boards, kit } from "./kit.js";
import { wording } from "./language.js";
import { remembered } from "./lists.js";

/** @typedef {Record<string, string | number>} Gaps The kit's own words, such as {box} and {beads}, need no passing. */

const GAP = /(?:\b([Aa]) )?\{(\w+)\}/g;
const VOWEL_SOUND = /^(?:(?!uni|us[eu]|eu|one\b)[aeiou]|hour)/i;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const toolsFor = remembered((/** @type {import("./language.js").Wording} */ { formats, translations, colours }) => ({
  numbers: new Intl.NumberFormat(formats),
  plurals: new Intl.PluralRules(formats),
  translations: new Map(kit.sentences.map((english, place) => [english, translations[place]])),
  adjectives: new Map(Object.values(colours)),
}));
const tools = () => toolsFor(wording());

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} value */
export const number = (value) => tools().numbers.format(value);

/** {Box} is {box} with a capital. In English, "a" becomes "an" where needed. @param {string} text @param {Gaps} gaps */
function filled(text, gaps) {
  const { words: kitWords, tag, rightToLeft } = wording();
  /** @type {Gaps} */
  const values = { ...kitWords, coloured: tools().adjectives.get(String(gaps.colour)) ?? gaps.colour, ...gaps };
  return text.replace(GAP, (_, article, name) => {
    const value = values[name] ?? capital(String(values[name.toLowerCase()]));
    let words = typeof value === "number" ? number(value) : value;
    // A left-to-right mark keeps the punctuation and numbers that follow an Arabic name on its right.
    if (!rightToLeft && RIGHT_TO_LEFT.test(words)) words += "\u200e";
    if (!article) return words;
    return `${article}${/^en\b/.test(tag) && VOWEL_SOUND.test(words) ? "n" : ""} ${words}`;
  });
}

/** @param {string} text @param {Gaps} [gaps] */
export const tr = (text, gaps = {}) => filled(String(tools().translations.get(text) || text), gaps);

/**
 * A sentence that is kept, and so is translated only when it is shown. A {move} is in notation, and a {colour} a name.
 * @typedef {{says: string, gaps?: Gaps}} Saying Earlier releases kept `says` translated, with no `gaps`.
 */

/** @param {string} says @param {Gaps} [gaps] @returns {Saying} */
export const trLater = (says, gaps = {}) => ({ says, gaps });

/** @param {Saying} saying */
export function said({ says, gaps }) {
  if (!gaps) return says;
  const [move, colour] = [String(gaps.move ?? ""), String(gaps.colour ?? "")];
  return tr(says, { ...gaps, move: moveInWords(move), colour: colour && colourWord(colour) });
}

/** Why the server refused. It answers in English, and a rare answer is not in the catalogue. @param {string} why */
export function refusalText(why) {
  if (kit.sentences.includes(why)) return tr(why);
  return /^en\b/.test(wording().tag)
    ? why
    : tr("The teacher's computer refused that. It says, in English: {why}", { why });
}

/**
 * The form of a sentence that suits `count`, which fills {count}.
 * @param {string} one @param {string} many @param {number} count @param {Gaps} [gaps]
 */
export function trCount(one, many, count, gaps = {}) {
  const forms = tools().translations.get(one);
  const english = count === 1 ? one : many;
  const form = typeof forms === "object" && (forms[tools().plurals.select(count)] ?? forms.other);
  return filled(form || english, { ...gaps, count });
}

/**
 * Joins a list without Intl.ListFormat, which Safari has only from macOS 11.
 * @param {string[]} items @param {(gaps: Gaps) => string} joined
 */
const listed = (items, joined) =>
  items.length < 2 ? items.join("") : joined({ others: items.slice(0, -1).join(", "), last: items[items.length - 1] });

/** `a, b and c`. @param {string[]} items */
export const allOf = (items) => listed(items, (gaps) => tr("{others} and {last}", gaps));

/** `a, b or c`. @param {string[]} items */
export const oneOf = (items) => listed(items, (gaps) => tr("{others} or {last}", gaps));

/** A share as a percentage. It says 0% or 100% only if that is exact. @param {number} share */
export function percentage(share) {
  if (share > 0 && share < 0.005) return tr("under 1%");
  return share >= 0.995 && share < 1 ? tr("over 99%") : tr("{number}%", { number: Math.round(100 * share) });
}

/** `cup B3`: a box is never named by its ID alone, which could be a square. @param {number} box */
export const boxName = (box) => tr("{box} {id}", { id: kit.boxes[box].id });

/** A colour's name is its ID, and this is its word. @param {string} name */
export const colourWord = (name) => wording().colours[name][0];

/** A move in words, for somebody who does not know the notation. @param {string} move */
export const moveInWords = (move) => wording().moves[move] ?? move;

/** A square as its moves name it. @param {string} square */
export const squareInWords = (square) => wording().squares[square] ?? square;

/** Why the game is over on this board, or "". @param {number} board */
export const endingInWords = (board) => wording().endings[boards[board].ending?.number ?? -1] ?? "";

/** The gaps {id} and {colour} for a bead, for `trLater`. @param {{box: number, slot: number, twin?: string}} draw */
export const beadNames = ({ box, slot, twin }) => ({
  id: kit.boxes[box].id,
  colour: twin ?? kit.boxes[box].colours[slot],
});

/** The gaps {id}, {colour} and {mark} for a bead. @param {Parameters<typeof beadNames>[0]} draw */
export function beadGaps(draw) {
  const { id, colour } = beadNames(draw);
  return { id, colour: colourWord(colour), mark: kit.colours[colour].mark };
}

/** `2 red and 1 green`. @param {number} box @param {number[]} counts */
export function beadsInWords(box, counts) {
  const held = counts.flatMap((count, slot) =>
    count ? [tr("{number} {colour}", { number: count, ...beadGaps({ box, slot }) })] : [],
  );
  return allOf(held) || tr("nothing");
}

/** A team that has only a number is `Team 3`. @param {string} name */
export const teamTitle = (name) => (/^\d+$/.test(name) ? tr("Team {number}", { number: name }) : name);
