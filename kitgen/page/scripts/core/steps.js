// What to do with the beads. The sentences are those of kitgen/learning/steps.py.
import { kit } from "./kit.js";
import { rewardsFor } from "./machine.js";
import { beadGaps, beadsInWords, tr } from "./words.js";

/**
 * @typedef {object} Step
 * @property {"back" | "add" | "take" | "keep" | "refill" | "put in" | "take out"} kind
 * @property {number} box
 * @property {number} slot
 * @property {number} count How many beads the box gains or loses.
 */

/** The steps after a game. Under eat-last, the one that changes something comes first.
 * @param {import("./machine.js").Machine} before @param {import("./game.js").Game} game
 */
export function gameSteps(before, game) {
  const groups = rewardsFor(before, game).map(({ draw, asked, change, kept, refilled }) => {
    /** @type {Step["kind"]} */
    let kind = asked > 0 ? "add" : "back";
    if (asked < 0) kind = kept && !change ? "keep" : "take";
    const step = { ...draw, kind, count: Math.abs(change) };
    return refilled ? [step, refillStep(draw.box)] : [step];
  });
  const eatenFirst = before.rule.lastOnly && game.winner === "human";
  return (eatenFirst ? [...groups.slice(-1), ...groups.slice(0, -1)] : groups).flat();
}

/** @param {number} box @returns {Step} */
export const refillStep = (box) => ({ kind: "refill", box, slot: 0, count: 0 });

/** @param {import("./game.js").Game} game @returns {Step[]} */
export const stepsToAbandon = (game) => game.draws.map((draw) => ({ ...draw, kind: "back", count: 0 }));

/** The beads to move to turn one machine's contents into another's. @param {number[][]} before @param {number[][]} after @returns {Step[]} */
export const stepsBetween = (before, after) =>
  after.flatMap((counts, box) =>
    counts.flatMap((count, slot) => {
      const change = count - before[box][slot];
      return change ? [{ kind: change > 0 ? "put in" : "take out", box, slot, count: Math.abs(change) }] : [];
    }),
  );

/** @param {Step} step */
export function stepText(step) {
  const gaps = { ...beadGaps(step), number: step.count };
  switch (step.kind) {
    case "back":
      return tr("Put the {colour} {bead} back in {box} {id}.", gaps);
    case "add":
      return tr("Put the {colour} {bead} back in {box} {id} with {number} more.", gaps);
    case "take":
      return step.count > 1
        ? tr("{Take} the {colour} {bead} from {box} {id}, and {number} more of that colour.", {
            ...gaps,
            number: step.count - 1,
          })
        : tr("{Take} the {colour} {bead} from {box} {id}.", gaps);
    case "keep":
      return tr("Put the {colour} {bead} back in {box} {id}: the last one always stays.", gaps);
    case "refill":
      return tr("{Box} {id} is empty: refill it with {contents}.", {
        ...gaps,
        contents: beadsInWords(step.box, kit.boxes[step.box].start),
      });
    case "put in":
      return tr("Put {number} {colour} into {box} {id}.", gaps);
    case "take out":
      return tr("Take {number} {colour} out of {box} {id}.", gaps);
  }
}
