// What loading and downloading have in common, for a team and for a class.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { checkedName, folded } from "../results/names.js";
import { CALLED_OUT, FINALE } from "../results/writing.js";

/** @typedef {import("./state.js").State} State */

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
  if (![CALLED_OUT, FINALE].map(folded).includes(folded(name))) return name;
  throw new Refusal(tr("A class's file uses the name “{name}” itself. Choose another.", { name }));
}
