// What to do with the beads. The sentences are those of kitgen/learning/steps.py.
import { boards, kit } from "./kit.js";
import { replaced } from "./lists.js";
import { heldIn, rewardsFor } from "./machine.js";
import { beadGaps, beadsInWords, colourWord, oneOf, tr } from "./words.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./machine.js").Contents} Contents */
/**
 * @typedef {object} Step
 * @property {"back" | "add" | "take" | "keep" | "refill" | "hold" | "thin"} kind
 * @property {number} box
 * @property {number} slot
 * @property {number} count How many beads the box gains or loses; for `hold`, how many of the colour it must have.
 * @property {boolean} [isOut] For `hold`: one more is out, for the game in progress.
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

/** What real boxes hold while a game's beads are out. @param {import("./machine.js").Machine} machine @param {Game} game */
export const withBeadsOut = (machine, game) =>
  game.draws.reduce((contents, { box, slot }) => {
    const held = heldIn(machine, game, box);
    return replaced(contents, box, replaced(held, slot, Math.max(0, held[slot] - 1)));
  }, machine.contents);

/**
 * Steps that say what boxes must hold, and so are right whether or not their beads have been moved already.
 * There is one for each colour that differs in any of `mayHold`, and for each of `anyway`.
 * @param {Contents} wanted @param {Contents[]} mayHold @param {import("./game.js").Draw[]} anyway @returns {Step[]}
 */
export const stepsToHold = (wanted, mayHold, anyway) =>
  wanted.flatMap((counts, box) =>
    counts.flatMap((count, slot) =>
      mayHold.some((held) => held[box][slot] !== count) || anyway.some((one) => one.box === box && one.slot === slot)
        ? [{ kind: "hold", box, slot, count }]
        : [],
    ),
  );

/** On Scroggs's labels, the colours that count as this one; or "". @param {import("./game.js").Draw} draw */
export function twinsInWords(draw) {
  const { twins, slotOfMove } = boards[kit.boxes[draw.box].board];
  const names = twins.filter(([, move]) => slotOfMove[move] === draw.slot).map(([name]) => colourWord(name));
  return names.length ? tr("In this {box}, {twin} counts as {colour}.", { ...beadGaps(draw), twin: oneOf(names) }) : "";
}

/** @param {Step} step */
function holdText(step) {
  const gaps = { ...beadGaps(step), number: step.count };
  const holds = step.count
    ? tr("{Box} {id} must hold exactly {number} {colour}.", gaps)
    : tr("{Box} {id} must hold no {colour} {bead}.", gaps);
  return step.isOut ? `${holds} ${tr("Keep one {colour} {bead} beside it.", gaps)}` : holds;
}

/** The drawn bead is out already, so “take it out” would be read as taking a second. @param {Step} step */
function takeText(step) {
  const gaps = { ...beadGaps(step), number: step.count - 1 };
  if (!kit.takesOut)
    return step.count > 1
      ? tr("{Take} the {colour} {bead} from {box} {id}, and {number} more of that colour.", gaps)
      : tr("{Take} the {colour} {bead} from {box} {id}.", gaps);
  return step.count > 1
    ? tr("Keep the {colour} {bead} out of {box} {id}, and {take} {number} more of that colour.", gaps)
    : tr("Keep the {colour} {bead} out of {box} {id}.", gaps);
}

/** A step for a machine on paper, whose moves are crossed out. @param {Step} step */
export function diceText(step) {
  const gaps = beadGaps(step);
  if (step.kind === "take") return tr("Cross out {mark} under picture {id}.", gaps);
  return step.count || step.isOut
    ? tr("{mark} under picture {id} must not be crossed out.", gaps)
    : tr("{mark} under picture {id} must be crossed out.", gaps);
}

/** @param {Step} step */
export function stepText(step) {
  const gaps = { ...beadGaps(step), number: step.count };
  switch (step.kind) {
    case "back":
      return tr("Put the {colour} {bead} back in {box} {id}.", gaps);
    case "add":
      return tr("Put the {colour} {bead} back in {box} {id} with {number} more.", gaps);
    case "take":
      return takeText(step);
    case "keep":
      return tr("Put the {colour} {bead} back in {box} {id}: the last one always stays.", gaps);
    case "refill":
      return tr("{Box} {id} is empty: refill it with {contents}.", {
        ...gaps,
        contents: beadsInWords(step.box, kit.boxes[step.box].start),
      });
    case "thin":
      return `${tr("Take {number} {colour} out of {box} {id}.", gaps)} ${twinsInWords(step)}`.trim();
    case "hold":
      return `${holdText(step)} ${twinsInWords(step)}`.trim();
  }
}
