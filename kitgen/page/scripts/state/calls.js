// Beads that teams call out.

import { drawsText } from "../core/game.js";
import { kit } from "../core/kit.js";
import { boxesInUse, oddsOf } from "../core/odds.js";
import { beadGaps, beadNames, tr, trLater } from "../core/words.js";
import { inClass, step } from "./class-steps.js";
import { reported } from "./files.js";
import { pooledMachine } from "./pool.js";

/** A team calls out a bead that it has taken away. @param {import("../core/game.js").Draw} draw */
export const call = (draw) =>
  inClass((state, saved) => {
    const gaps = beadGaps(draw);
    const before = pooledMachine(saved);
    const hasGone = !before.contents[draw.box][draw.slot];
    const already = tr("{Colour} in {box} {id} has gone already, and stays gone.", gaps);
    if (saved.called.includes(drawsText([draw]))) return { ...state, dialog: null, changed: [], notice: already };
    if (!kit.boxes[draw.box].losing[draw.slot]) {
      const why = tr(
        "Even a perfect player can't beat that move, so the machine keeps it. Was it another {box} or colour?",
      );
      return reported(state, tr("{Colour} stays in {box} {id}", gaps), [why]);
    }
    const called = [...saved.called, drawsText([draw])];
    // The call is kept even so, as the sheet that has it too may be mended.
    if (hasGone) return step(state, saved, { called }, trLater("Took back the call."), already);
    let notice = tr("{Colour} has gone from {box} {id}.", gaps);
    if (!boxesInUse(before).has(draw.box))
      notice = tr("{Colour} has gone from {box} {id}, which it had stopped using anyway.", gaps);
    else if (oddsOf(pooledMachine({ ...saved, called })).ways[0] >= oddsOf(before).ways[0])
      notice = tr("{Colour} has gone from {box} {id}, but it still loses there, by giving up.", gaps);
    return step(state, saved, { called }, trLater("{Colour} is back in {box} {id}.", beadNames(draw)), notice);
  });

/** @param {import("../core/game.js").Draw} draw */
export const takeBackCall = (draw) =>
  inClass((state, saved) => {
    const gaps = beadGaps(draw);
    const called = saved.called.filter((other) => other !== drawsText([draw]));
    const notice = pooledMachine({ ...saved, called }).contents[draw.box][draw.slot]
      ? tr("{Colour} is back in {box} {id}.", gaps)
      : tr("{Colour} in {box} {id} has gone in a game too, so it stays gone.", gaps);
    return step(state, saved, { called }, trLater("{Colour} has gone from {box} {id}.", beadNames(draw)), notice);
  });
