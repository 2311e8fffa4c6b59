// Which of the page's languages this window speaks. It changes no record, so it is kept apart from them.
import { attempt } from "./attempt.js";
import { kit } from "./kit.js";

/**
 * One language, as kitgen/page/wording.py wrote it into the page.
 * @typedef {object} Wording
 * @property {string} tag
 * @property {string} formats The locale for its numbers and plurals.
 * @property {string} name The language's name in that language, such as Deutsch.
 * @property {boolean} rightToLeft
 * @property {string} smallPrint
 * @property {string} title
 * @property {string} bag Such as Skittles, or "" for a kit with none.
 * @property {Record<"box" | "boxes" | "bead" | "beads" | "take" | "taken", string>} words
 * @property {string[]} rules How to play, with the moves that the kit leaves out.
 * @property {string[]} learning The rule of learning.
 * @property {Record<string, [string, string]>} colours Each one's word and adjective.
 * @property {Record<string, string>} moves
 * @property {Record<string, string>} squares
 * @property {string[]} endings In the order of `kit.endings`.
 * @property {(string | Record<string, string> | 0)[]} translations In the order of `kit.sentences`; 0 if there is none.
 */

/** The key includes the page's first language, so that a page made again in another language opens in that one. */
const KEY = `kitgen-language/${kit.key}/${kit.languages[0].tag}`;

/** @param {string | null} tag */
const tagged = (tag) => kit.languages.find((language) => language.tag === tag) ?? kit.languages[0];

let chosen = tagged(attempt(() => localStorage.getItem(KEY), null));

export const wording = () => chosen;

/** @param {string} tag */
export function chooseLanguage(tag) {
  chosen = tagged(tag);
  // If storage is blocked, the choice lasts only until the page is closed.
  attempt(() => localStorage.setItem(KEY, tag), undefined);
}
