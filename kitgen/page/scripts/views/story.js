// What there is to say about the game on the table, in a child's words.

import { eatenIn, scoreOf } from "../core/events.js";
import { replay } from "../core/game.js";
import { boards, kit } from "../core/kit.js";
import { last, sum } from "../core/lists.js";
import { rewardsFor } from "../core/machine.js";
import { coachMoves, isUnbeatable, oddsOf } from "../core/odds.js";
import { beadGaps, endingInWords, moveInWords, percentage, tr, trCount } from "../core/words.js";
import { putBack } from "../state/boxes.js";
import { isAskingWhose } from "../state/playing.js";
import { boardInWords } from "./board.js";
import { dicePrompt } from "./dice.js";

/** @typedef {import("../state/table.js").Table} Table */
/** @typedef {{who: string, heading: string, hint: string}} Prompt `who` names a character. */
/** @typedef {{move: string, words: string}} Advice For the human's turn. It may have no move to offer. */

export const HUMAN_SIDE = kit.side === "X" ? "O" : "X";

/** The move just made, and the board that it was made on. @param {import("../core/game.js").Game} game */
export function lastMove({ entries }) {
  const moves = entries.filter((entry) => entry !== "empty" && entry !== "resign");
  const move = last(moves);
  return move ? { move, from: replay(moves.slice(0, -1)) } : null;
}

/** The bead that is out of its box and still to be played, as a slot; or -1. @param {Table} table */
export const drawnSlot = ({ board, played }) => board.slotOfMove[board.moves.indexOf(played.drawn)] ?? -1;

/** The bead for a move. `twin` is its colour, if that only counts as the slot's. @param {Table["board"]} board @param {string} move */
export const beadFor = ({ box, slotOfMove, moves, twins }, move) => ({
  box,
  slot: slotOfMove[moves.indexOf(move)] ?? 0,
  twin: twins.find(([, place]) => moves[place] === move)?.[0],
});

/** The bead behind the move just made, if it was the machine's and had one. @param {Table} table */
export function justDrawn({ game }) {
  const made = lastMove(game);
  return made && made.from.draws.length < game.draws.length ? beadFor(boards[made.from.board], made.move) : undefined;
}

/** For a screen reader, which can't see the move being made. @param {Table} table */
export function lastMoveAloud(table) {
  const [made, draw] = [lastMove(table.game), justDrawn(table)];
  const sticks = table.board.sticks ? boardInWords(table.game.board) : "";
  if (!made) return sticks;
  const move = moveInWords(made.move);
  const words =
    draw && table.plays !== "dice"
      ? tr("The machine drew {colour} from {box} {id}: {move}.", { ...beadGaps(draw), move })
      : tr("The last move was {move}.", { move });
  return `${words} ${sticks}`.trim();
}

/** @param {Table} table @returns {Prompt} */
export function endingPrompt(table) {
  const { game, board, onScreen, plays, played } = table;
  if (played.ended === "abandoned") {
    const hint = `${tr("It doesn't count, and nothing is learnt.")} ${putBack(table, board.box)}`.trim();
    return { who: "thinking", heading: tr("Game abandoned"), hint };
  }
  let hint = endingInWords(game.board);
  if (game.resignedAt >= 0) {
    const gaps = { id: kit.boxes[game.resignedAt].id };
    hint = game.draws.length
      ? tr("{Box} {id} is empty, so the machine gives up. Its mistake came before that.", gaps)
      : tr("{Box} {id} is empty, so the machine gives up.", gaps);
    if (plays === "dice") hint = tr("Picture {id} has no move left, so the machine gives up.", gaps);
  }
  if (game.winner === "machine") return { who: "happy", heading: tr("The machine wins!"), hint };
  if (game.winner === "draw") return { who: "thinking", heading: tr("It's a draw"), hint };
  return { who: "oops", heading: onScreen ? tr("You win!") : tr("The human wins!"), hint };
}

/** @param {Table} table @returns {Advice} */
export function coachsAdvice({ machine, game }) {
  const chance = oddsOf(machine).worst[game.board];
  if (!chance) return { move: "", words: tr("Coach: no move can beat the machine from here.") };
  const [move] = coachMoves(machine, game.board);
  const gaps = { move: moveInWords(move), chance: percentage(chance) };
  return { move, words: tr("Coach: try {move}. You could then win {chance} of games.", gaps) };
}

/** @param {import("../state/state.js").State} state @param {Table} table @param {Advice | null} advice @returns {Prompt} */
function humansPrompt({ picked }, table, advice) {
  const hints = [
    tr("Choose a move."),
    tr("Tap the square where the {side} goes.", { side: HUMAN_SIDE }),
    tr("Tap the piece to move."),
  ];
  const heading = table.onScreen ? tr("Your turn") : tr("The human's turn");
  const hint = picked ? tr("Now tap the square that it goes to.") : (advice?.words ?? hints[kit.moveSquares]);
  return { who: "player", heading, hint };
}

/** @param {Table} table @param {string} doubt */
function doubtText({ board, machine }, doubt) {
  const { box } = board;
  if (doubt !== "empty") {
    const gaps = beadGaps(beadFor(board, doubt));
    return tr("{Box} {id} should have no {colour} {bead} left. Is it the right {box}?", gaps);
  }
  return trCount(
    "{Box} {id} should hold {count} {bead}. Is it the right {box}?",
    "{Box} {id} should hold {count} {beads}. Is it the right {box}?",
    sum(machine.contents[box]),
    { id: kit.boxes[box].id },
  );
}

/** The one thing to do now. @param {import("../state/state.js").State} state @param {Table} table @param {Advice | null} advice @returns {Prompt} */
export function promptFor(state, table, advice) {
  const { board, played, onScreen, counts } = table;
  if (played.ended) return endingPrompt(table);
  if (board.humansTurn) return humansPrompt(state, table, advice);
  if (table.plays === "dice") return dicePrompt(state, table);
  const machineSays = (/** @type {string} */ heading, /** @type {string} */ hint) => ({
    who: "thinking",
    heading,
    hint,
  });
  if (board.box < 0) {
    const hint = tr("It needs no {box}: {move}.", { move: moveInWords(board.moves[0]) });
    return machineSays(tr("The machine has one move"), hint);
  }
  const id = { id: kit.boxes[board.box].id };
  if (isAskingWhose(state, table)) {
    const gaps = { ...id, move: moveInWords(state.doubt) };
    return machineSays(
      tr("Was that the machine's move?"),
      tr("It is the machine's turn. If {move} was the human's move, first enter the colour from {box} {id}.", gaps),
    );
  }
  if (state.doubt) return { who: "oops", heading: tr("Are you sure?"), hint: doubtText(table, state.doubt) };
  if (!onScreen && !counts.some(Boolean))
    return machineSays(tr("Open {box} {id}", id), tr("It should be empty. If it is, tap “It's empty”."));
  if (!onScreen)
    return machineSays(
      tr("Open {box} {id}", id),
      tr("Draw one {bead} without looking, and tap its colour. Keep it out."),
    );
  if (played.drawn) {
    const gaps = { ...beadGaps({ box: board.box, slot: drawnSlot(table) }), move: moveInWords(played.drawn) };
    return machineSays(tr("It drew {colour}", gaps), tr("In {box} {id}, {colour} means: {move}.", gaps));
  }
  let hint = tr("{Box} {id} has this picture on it. Each colour stands for a move.", id);
  if (kit.boxes[board.box].board !== table.game.board)
    hint = tr("{Box} {id} has this picture on it, mirrored or turned. Each colour stands for a move.", id);
  if (!counts.some(Boolean)) hint = tr("{Box} {id} is empty: it has no move left to try.", id);
  return machineSays(tr("The machine's turn"), hint);
}

/** Whether it has learnt that its side can't win, and so resigns at once. @param {import("../core/machine.js").Machine} machine */
export const hasGivenUp = ({ rule, contents }) =>
  rule.lastOnly && kit.sideLoses && kit.boxes.every(({ firstTurn }, box) => !firstTurn || !contents[box].some(Boolean));

/** @param {Table} table */
function whyAtOnce({ machine, game, isShared }) {
  if (hasGivenUp(machine))
    return tr("It has learnt that every first move loses to a good player, so it gives up at once.");
  const gaps = { id: kit.boxes[game.resignedAt]?.id ?? "" };
  if (machine.rule.lastOnly && kit.boxes[game.resignedAt]?.losing.every(Boolean))
    return tr("It has learnt that every move in {box} {id} loses to a good player, so it gives up there.", gaps);
  if (isShared) return tr("It will give up whenever a game starts this way. Tell the teacher.");
  return tr("It will give up whenever a game starts this way. To go on, refill {box} {id} and recount it.", gaps);
}

/** Why the beads change as they do after the finished game. @param {Table} table */
export function lessonOf(table) {
  const { game, before, machine } = table;
  if (isUnbeatableNow(table)) return tr("That was its last mistake. Now nobody can beat it!");
  if (table.plays === "dice") return game.winner === "human" && game.draws.length ? "" : tr("Cross out nothing.");
  const rewards = rewardsFor(before, game);
  const final = last(rewards);
  if (!final) return game.resignedAt >= 0 ? whyAtOnce(table) : "";
  if (final.asked > 0)
    return tr("Each {bead} that it drew goes back with more. So it will play those moves more often.");
  if (!final.asked) return tr("Every {bead} goes back, so it will play just as before.");
  if (!machine.rule.lastOnly) return tr("It loses the {beads} that it drew. So it will play those moves less often.");
  const gaps = beadGaps(eatenIn(game) ?? final.draw);
  if (final.kept || final.refilled) return tr("Its last move lost, but this {box} is never left empty.");
  if (final.counts[final.draw.slot])
    return tr("Its last move let you win. One {colour} {bead} is {taken}, so it will play that less often.", gaps);
  return game.resignedAt >= 0
    ? tr("Its last move led to an empty {box}. The {colour} {bead} is {taken}, so it can't go that way again.", gaps)
    : tr("Its last move let you win. The {colour} {bead} is {taken}, so it can't make that mistake again.", gaps);
}

/** Only a colour running out can close a way to win, so most games need no sums. @param {Table} table */
export function isUnbeatableNow({ game, before, machine }) {
  const ranOut = rewardsFor(before, game).some(({ draw, counts }) => !counts[draw.slot]);
  return ranOut && isUnbeatable(machine) && !isUnbeatable(before);
}

/** @param {number[]} results */
export function scoreInWords(results) {
  const [won, drawn, lost] = scoreOf(results);
  return kit.canDraw
    ? tr("Machine won {won}, drew {drawn}, lost {lost}", { won, drawn, lost })
    : tr("Machine won {won}, lost {lost}", { won, lost });
}
