// Every word on the page goes through here, as a whole sentence with named {gaps}, as in kitgen/catalogue.py.
import { kit } from "./kit.js";

/** @typedef {Record<string, string | number>} Gaps The kit's own words, such as {box} and {beads}, need no passing. */

const GAP = /(?:\b([Aa]) )?\{(\w+)\}/g;
const VOWEL_SOUND = /^(?:(?!uni|us[eu]|eu|one\b)[aeiou]|hour)/i;
const NUMBERS = new Intl.NumberFormat(kit.locale);
const PLURALS = new Intl.PluralRules(kit.locale);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} value */
export const number = (value) => NUMBERS.format(value);

/** {Box} is {box} with a capital. In English, "a" becomes "an" where needed. @param {string} text @param {Gaps} gaps */
function filled(text, gaps) {
  /** @type {Gaps} */
  const values = { ...kit.words, ...gaps };
  return text.replace(GAP, (_, article, name) => {
    const value = values[name] ?? capital(String(values[name.toLowerCase()]));
    const words = typeof value === "number" ? number(value) : value;
    if (!article) return words;
    return `${article}${kit.locale.startsWith("en") && VOWEL_SOUND.test(words) ? "n" : ""} ${words}`;
  });
}

/** @param {string} text @param {Gaps} [gaps] */
export const tr = (text, gaps = {}) => filled(String(kit.translations[text] ?? text), gaps);

/**
 * The form of a sentence that suits `count`, which fills {count}.
 * @param {string} one @param {string} many @param {number} count @param {Gaps} [gaps]
 */
export function trCount(one, many, count, gaps = {}) {
  const forms = kit.translations[one];
  const english = count === 1 ? one : many;
  return filled(typeof forms === "object" ? (forms[PLURALS.select(count)] ?? english) : english, { ...gaps, count });
}

/** Safari has Intl.ListFormat only from macOS 11. @param {string[]} items @param {(gaps: Gaps) => string} joined */
const listed = (items, joined) =>
  items.length < 2 ? items.join("") : joined({ others: items.slice(0, -1).join(", "), last: items[items.length - 1] });

/** `a, b and c`. @param {string[]} items */
export const allOf = (items) => listed(items, (gaps) => tr("{others} and {last}", gaps));

/** `a, b or c`. @param {string[]} items */
export const oneOf = (items) => listed(items, (gaps) => tr("{others} or {last}", gaps));

/** It never rounds a possibility to 0% or a doubt to 100%. @param {number} share */
export function percentage(share) {
  if (share > 0 && share < 0.005) return tr("under 1%");
  return share >= 0.995 && share < 1 ? tr("over 99%") : tr("{number}%", { number: Math.round(100 * share) });
}

/** `cup B3`: a box is never named by its ID alone, which could be a square. @param {number} box */
export const boxName = (box) => tr("{box} {id}", { id: kit.boxes[box].id });

/** The gaps {id} and {colour} for a bead. @param {{box: number, slot: number}} draw */
export const beadGaps = ({ box, slot }) => ({
  id: kit.boxes[box].id,
  colour: kit.colours[kit.boxes[box].colours[slot]].word,
});

/** `2 red and 1 green`. @param {number} box @param {number[]} counts */
export function beadsInWords(box, counts) {
  const held = counts.flatMap((count, slot) =>
    count ? [tr("{number} {colour}", { number: count, ...beadGaps({ box, slot }) })] : [],
  );
  return allOf(held) || tr("nothing");
}

/** A team that has only a number is `Team 3`. @param {string} name */
export const teamTitle = (name) => (/^\d+$/.test(name) ? tr("Team {number}", { number: name }) : name);
