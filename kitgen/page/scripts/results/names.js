// Typed text and teams' names, compared as in kitgen/base/text.py and logbook/names.py.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";

const LONGEST_NAME = 60;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/u;
const COLLATOR = new Intl.Collator(kit.languages[0].formats, { numeric: true });
export const MOST_TEAMS = kit.reading.most.teams;

/** With plain hyphens, single spaces and no invisible marks. @param {string} text */
export const tidy = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\ufeff\u200b\u200e\u200f\u00ad]/g, "")
    .replace(/[‐‑‒–—−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();

/** The form in which names are compared. @param {string} text */
export const folded = (text) => tidy(text).toLowerCase().replace(/ß/g, "ss").replace(/ς/g, "σ");

/** @param {string} text */
export const withoutAccents = (text) => folded(text).normalize("NFD").replace(/\p{M}/gu, "");

/** @param {string} typed */
export function checkedName(typed) {
  const name = typed.replace(/\s+/g, " ").trim();
  if (folded(name) && [...name].length <= LONGEST_NAME && !UNPRINTABLE.test(name)) return name;
  const gaps = { most: LONGEST_NAME, name: name.slice(0, 80) };
  throw new Refusal(tr("A name needs from 1 to {most} printable characters, so “{name}” won't do.", gaps));
}

/** The number in `3`, `3.0`, `Team 3` or `Équipe 3`, or 0. A figure too big for any class is a name. @param {string} name */
export function teamNumber(name) {
  const [, word, digits] = /^(\D*?)[ #_-]*(\d{1,8})(?:[.,]0)?$/.exec(withoutAccents(name)) ?? [];
  return kit.reading.teamWords.includes(word) && Number(digits) <= MOST_TEAMS ? Number(digits) : 0;
}

/** Equal for names that mean one team. @param {string} name */
export const teamKey = (name) =>
  String(teamNumber(name) || folded(name).replace(/^(team )?(the )?|[.!]{1,60}$/g, "") || folded(name));

/** A typed name that is a ditto mark, a date, or another but for accents, spaces or an s. @param {string[]} names */
export function oddName(names) {
  const letters = names.map((name) => withoutAccents(name).replace(/[\s'’-]|s$/g, ""));
  return names.find((name, at) => /^(ditto|["“”〃']+|\d+-[a-z]{3})$/i.test(name) || letters.indexOf(letters[at]) < at);
}

/** Numbered teams first. @param {{name: string}} one @param {{name: string}} other */
export function byName(one, other) {
  const [first, second] = [one, other].map(({ name }) => teamNumber(name) || MOST_TEAMS + 1);
  return first - second || COLLATOR.compare(one.name, other.name);
}
