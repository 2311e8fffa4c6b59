// The table for a machine on paper. It has pictures for boxes, and a die's faces and a pencil for beads.
import { kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { beadGaps, moveInWords, tr } from "../core/words.js";
import { h } from "./dom.js";
import { picture } from "./pictures.js";

/** @typedef {import("../state/table.js").Table} Table */

/** The faces that choose a move, as they are printed under its letter. @param {import("../core/game.js").Draw} draw */
export function diceFor({ box, slot }) {
  const { dice } = kit.live;
  const each = Math.floor(dice.length / kit.boxes[box].colours.length);
  const faces = upTo(each).map((at) => h("g", { transform: `translate(${at})`, markup: dice[slot * each + at] }));
  return picture([each, 1], "dice", faces);
}

/** At the machine's turn. @param {import("../state/state.js").State} state @param {Table} table @returns {import("./story.js").Prompt} */
export function dicePrompt({ doubt }, { board: { box, moves, slotOfMove }, counts, game }) {
  if (box < 0) {
    const hint = tr("It needs no die: {move}.", { move: moveInWords(moves[0]) });
    return { who: "thinking", heading: tr("The machine has one move"), hint };
  }
  const gaps = beadGaps({ box, slot: slotOfMove[moves.indexOf(doubt)] ?? 0 });
  if (doubt) {
    const hint =
      doubt === "empty"
        ? tr("Picture {id} should still have a move. Is it the right picture?", gaps)
        : tr("{mark} under picture {id} should be crossed out. If it is, roll again.", gaps);
    return { who: "oops", heading: tr("Are you sure?"), hint };
  }
  const heading =
    kit.boxes[box].board === game.board ? tr("Find picture {id}", gaps) : tr("Find picture {id}, mirrored", gaps);
  const hint = counts.some(Boolean)
    ? tr("Roll the die, and tap the letter with your number. Missing or crossed out? Roll again.")
    : tr("All its moves should be crossed out. If they are, tap “All crossed out”.");
  return { who: "thinking", heading, hint };
}
