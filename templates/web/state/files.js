// What loading and downloading have in common, for a team and for a class.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { checkedName, folded } from "../results/names.js";
import { MOST_BYTES, readResults } from "../results/reading.js";
import { CALLED_OUT } from "../results/writing.js";

/** @typedef {import("./state.js").State} State */

/**
 * The files that can be read, and a line for each problem in those that can't.
 * @param {import("./state.js").Upload[]} uploads @param {string[]} knownNames
 */
export function readAll(uploads, knownNames) {
  /** @type {ReturnType<typeof readResults>[]} */
  const files = [];
  /** @type {string[]} */
  const refused = [];
  for (const { name, bytes } of uploads) {
    try {
      const gaps = { file: name, limit: MOST_BYTES / 1e6 };
      if (!bytes) throw new Refusal(tr("{file} could not be opened, or is over {limit} MB, which is the limit.", gaps));
      files.push(readResults(name, bytes, knownNames));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(...error.message.split("\n"));
    }
  }
  return { files, refused };
}

/** @param {State} state @param {string} title @param {string[]} lines @param {string[]} [refused] @returns {State} */
export const reported = (state, title, lines, refused = []) => ({
  ...state,
  dialog: { kind: "report", title, lines: [...new Set(lines)], refused: [...new Set(refused)] },
});

/** @param {string} name @param {string} [ending] */
export const fileName = (name, ending = "csv") =>
  `${`${kit.name}-${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/-$/, "")}.${ending}`;

/** A name that a results file can carry. @param {string} typed */
export function checkedTeamName(typed) {
  const name = checkedName(typed);
  if (folded(name) !== folded(CALLED_OUT)) return name;
  throw new Refusal(tr("A class's file uses the name “{name}” itself. Choose another.", { name }));
}
