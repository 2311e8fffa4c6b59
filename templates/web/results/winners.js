// Who won, as teachers and pupils write it. Tests hold this to kitgen/learning/winners.py.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { folded } from "./names.js";
import { wordLists, wordTable } from "./vocabulary.js";

/** @typedef {import("../core/kit.js").Winner} Winner */

const SIDES = /** @type {Map<string, Winner>} */ (wordTable("sides"));
/** @type {Map<Winner | undefined, Winner>} */
const OPPONENTS = new Map([
  ["machine", "human"],
  ["human", "machine"],
]);
const ASIDE = /([\p{L}\p{N}_]) ?\((?![^)]*(\?|\b(w[io]n|los|not)))[^)]*\)/gu;

/** Without punctuation, emoji, asides or filler. A question mark stays: it is a doubt. @param {string} text */
function plainWords(text) {
  const plain = folded(text.slice(0, 80))
    .replace(/['’]/g, "")
    .replace(/\bno[- ]one\b/g, "noone")
    .replace(ASIDE, "$1")
    .replace(/\b(our|my) team\b/g, "we")
    .replace(/\b(resign(ed|s)|gave up|(got |is )?stuck|(could ?no?t|can ?no?t|cant) move)\b/g, "lost");
  return (plain.match(/[\p{L}\p{N}_]+|\?/gu) ?? []).filter((word) => !wordLists.winnerFillers.includes(word)).join(" ");
}

/** The winner in `The computer`, `We won!`, `we lost` or `It was a draw`. @param {string} text @returns {Winner | undefined} */
export function sideNamed(text) {
  const [who, ...rest] = plainWords(text)
    .replace(/^won by (\S+)$/, "$1")
    .split(" ");
  const side = SIDES.get(who) ?? (who.length > 3 ? SIDES.get(who.replace(/s$/, "")) : undefined);
  const did = rest.join(" ");
  if (/^(won|wins?)?$/.test(did)) return side;
  if (/^(drew|tied)$/.test(did)) return side && "draw";
  if (/^(lost|loses?|(beat by|beaten by|lost to) \S+)$/.test(did)) return OPPONENTS.get(side);
  return /^beat \S+$/.test(did) && OPPONENTS.has(side) ? side : undefined;
}

/** Whether it is a result of some kind, even one that can't be used. @param {string} text */
export const saysWhoWon = (text) =>
  Boolean(sideNamed(text)) || [...wordLists.bareResults, "x", "o"].includes(plainWords(text));

/** @param {string} text @returns {Winner} */
export function readWinner(text) {
  const words = plainWords(text);
  const gaps = { text: text.slice(0, 80) };
  if (wordLists.bareResults.includes(words)) {
    throw new Refusal(tr("“{text}” does not say whose result it is. Write machine, human or draw.", gaps));
  }
  const piece = /^([xo])(?: won| wins?)?$/.exec(words)?.[1];
  if (piece) return piece === kit.side.toLowerCase() ? "machine" : "human";
  const winner = sideNamed(text);
  if (!winner) throw new Refusal(tr("Can't read “{text}” as a winner. Write machine, human or draw.", gaps));
  return winner;
}
