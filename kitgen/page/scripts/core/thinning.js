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
 * Those of a game's boxes that have no room for one more reward, each with what to take out of it.
 * @param {import("./machine.js").Machine} machine @param {import("./game.js").Game} game
 */
export function thinningsDue({ rule, contents }, { draws }) {
  const reward = Math.max(...rule.rewards);
  const outOf = (/** @type {number[]} */ counts) =>
    thinned(counts, Math.floor(kit.room / 2)).map((kept, slot) => counts[slot] - kept);
  return draws
    .filter(({ box }) => reward > 0 && sum(contents[box]) + reward > kit.room)
    .map(({ box }) => ({ box, out: outOf(contents[box]) }))
    .filter(({ out }) => sum(out));
}
