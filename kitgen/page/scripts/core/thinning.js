// Taking beads out of a full box without changing what it has learnt, as kitgen/learning/thinning.py does.
import { kit } from "./kit.js";
import { sum } from "./lists.js";

/** At most so many beads, in proportion. No colour loses its last. @param {number[]} counts @param {number} most */
export function thinned(counts, most) {
  const [total, kept] = [sum(counts), counts.map((count) => Math.min(1, count))];
  if (total <= most) return counts;
  while (sum(kept) < most) {
    const short = counts.map((count, slot) => count * most - kept[slot] * total);
    kept[short.indexOf(Math.max(...short))] += 1;
  }
  return kept;
}

/**
 * Those of a game's boxes that have no room for one more reward, each with what should stay in it.
 * @param {import("./machine.js").Machine} machine @param {import("./game.js").Game} game
 */
export function thinningsDue({ rule, contents, tracked }, { draws }) {
  const reward = Math.max(...rule.rewards);
  return draws
    .filter(({ box }) => reward > 0 && tracked && sum(contents[box]) + reward > kit.room)
    .map(({ box }) => ({ box, counts: thinned(contents[box], Math.floor(kit.room / 2)) }))
    .filter(({ box, counts }) => sum(counts) < sum(contents[box]));
}
