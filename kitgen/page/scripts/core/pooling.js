// The pooled machine: what a whole class has learnt, in one set of boxes. Tests hold this to learning/pooling.py.
import { drawNamed, ruleText } from "./events.js";
import { kit } from "./kit.js";
import { replaced, sum } from "./lists.js";
import { ORIGIN } from "./machine.js";

/** @typedef {import("./machine.js").Machine} Machine */

/** The rule that most teams have. @param {Machine[]} teams */
function usualRule(teams) {
  const texts = teams.map(({ rule }) => ruleText(rule));
  const votes = texts.map((text) => texts.filter((other) => other === text).length);
  return teams[votes.indexOf(Math.max(...votes))]?.rule ?? kit.rule;
}

/** What is known of a team counts, even if some of its games have only a result. @param {Machine} team @param {import("./kit.js").Rule} rule */
export const canPool = (team, rule) => team.rule.lastOnly === rule.lastOnly;

/**
 * The teams' machines as one. Under eat-last it loses only losing moves, as a good one can only have gone by a slip.
 * @param {Machine[]} teams @returns {Machine}
 */
export function pooled(teams) {
  const rule = usualRule(teams);
  const joined = teams.filter((team) => canPool(team, rule));
  const contents = ORIGIN.contents.map((counts, box) =>
    counts.map((count, slot) => {
      if (!rule.lastOnly) return Math.max(0, count + sum(joined.map((team) => team.earned[box][slot])));
      return kit.boxes[box].losing[slot] ? Math.min(count, ...joined.map((team) => team.contents[box][slot])) : count;
    }),
  );
  return { ...ORIGIN, rule, contents, recount: [] };
}

/** @param {string} call Such as `B3 green`. */
export function drawCalled(call) {
  const [id, colour = ""] = call.split(" ");
  return drawNamed(id, colour);
}

/** The machine without a bead that was called out. @param {Machine} machine @param {string} call */
export function afterCall(machine, call) {
  const { box, slot } = drawCalled(call);
  return { ...machine, contents: replaced(machine.contents, box, replaced(machine.contents[box], slot, 0)) };
}

/** The good moves that a team has taken away. @param {Machine} team @returns {import("./game.js").Draw[]} */
export const slipsOf = (team) =>
  kit.boxes.flatMap(({ losing }, box) =>
    losing.flatMap((loses, slot) =>
      team.rule.lastOnly && !loses && team.contents[box][slot] < ORIGIN.contents[box][slot] ? [{ box, slot }] : [],
    ),
  );
