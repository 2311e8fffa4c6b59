// Keeping real boxes in step with the record when it goes back, or is changed from elsewhere.
import { kit } from "../core/kit.js";
import { stepsToHold, withBeadsOut } from "../core/steps.js";
import { tr } from "../core/words.js";
import { tableIn, withPlayed } from "./table.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./table.js").Table} Table */

/** What the boxes hold once all that the screen says has been done. @param {Table} table */
const afterSteps = ({ played, machine, game }) => (played.ended ? machine.contents : withBeadsOut(machine, game));

/** What they hold if the steps after the game have not been done. @param {Table} table */
const beforeSteps = ({ before, game }) => withBeadsOut(before, game);

/** An ending's steps for a second time. They may have been done, so they say only what each box must hold. @param {Table} table */
export const stepsAgain = (table) => stepsToHold(afterSteps(table), [beforeSteps(table)], table.game.draws);

/** For a bead that may be in somebody's hand, but is not in the record. @param {Table} table @param {number} box */
export const putBack = ({ plays }, box) =>
  plays === "real" && box >= 0
    ? tr("Put back any {bead} that you have drawn from {box} {id}.", { id: kit.boxes[box].id })
    : "";

/** @param {Table} was @param {Table} now @param {import("../core/game.js").Draw[]} notDone Those of steps that are still on the screen. */
function stepsFrom(was, now, notDone) {
  const out = now.played.ended ? [] : now.game.draws;
  const leavesEnding = Boolean(was.played.ended) && !now.played.ended;
  // The bead of a draw that is taken back may have been of any colour, as a wrong tap is the usual reason.
  const redrawn = now.played.ended ? [] : was.game.draws.slice(out.length);
  const inDoubt = redrawn.flatMap(({ box }) => kit.boxes[box].colours.map((_, slot) => ({ box, slot })));
  const mayHold = leavesEnding ? [afterSteps(was), beforeSteps(was)] : [afterSteps(was)];
  const steps = stepsToHold(afterSteps(now), mayHold, [...notDone, ...inDoubt, ...(leavesEnding ? out : [])]);
  return steps.map((step) => ({ ...step, isOut: out.some(({ box, slot }) => box === step.box && slot === step.slot) }));
}

/** The state after a change to a real machine's record, with a list of what its boxes must now hold. @param {Table} was @param {State} state @param {string} title @returns {State} */
export function withBoxesChecked(was, state, title) {
  const now = tableIn(state);
  if (!now || now.onScreen) return state;
  const next = now.played.ended ? withPlayed(state, { ...now.played, again: true }) : state;
  const notDone = state.dialog?.kind === "steps" ? state.dialog.steps : [];
  const steps = stepsFrom(was, now, notDone);
  const wereRight = !was.played.again && !stepsToHold(afterSteps(now), [beforeSteps(was)], []).length;
  const mayBeRight =
    Boolean(was.played.ended) && was.game.draws.length === now.game.draws.length && wereRight && !notDone.length;
  return steps.length ? { ...next, dialog: { kind: "steps", title, steps, mayBeRight } } : next;
}
