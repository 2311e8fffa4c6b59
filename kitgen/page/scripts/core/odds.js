// Exact chances of losing, the coach, and simulated players.
import { enter, moveFor, NEW_GAME } from "./game.js";
import { boards } from "./kit.js";
import { remembered, sum } from "./lists.js";
import { drawable } from "./machine.js";

/** @typedef {import("./machine.js").Machine} Machine */
/** @typedef {"random" | "casual" | "perfect" | "coach"} Opponent */

const TIE = 1e-9;

/**
 * For each board: the chance of losing from there against a random player and against the best, and how many
 * different games the machine can still lose.
 * @type {(machine: Machine) => Record<"random" | "worst" | "ways", Float64Array>}
 */
export const oddsOf = remembered((machine) => {
  const [random, worst, ways] = [0, 1, 2].map(() => new Float64Array(boards.length));
  for (let number = boards.length - 1; number >= 0; number--) {
    const { ending, box, next, moveOfSlot } = boards[number];
    const counts = box < 0 ? null : drawable(machine, box);
    const total = counts ? sum(counts) : next.length;
    if (!total) {
      random[number] = worst[number] = ways[number] = !ending || ending.winner === "human" ? 1 : 0;
    } else if (counts) {
      for (let slot = 0; slot < counts.length; slot++) {
        const board = next[moveOfSlot[slot]];
        random[number] += (counts[slot] * random[board]) / total;
        worst[number] += (counts[slot] * worst[board]) / total;
        ways[number] += counts[slot] ? ways[board] : 0;
      }
    } else {
      for (const board of next) {
        random[number] += random[board] / total;
        worst[number] = Math.max(worst[number], worst[board]);
        ways[number] += ways[board];
      }
    }
  }
  return { random, worst, ways };
});

/** The boxes that some game can still lead to. @type {(machine: Machine) => Set<number>} */
export const boxesInUse = remembered((machine) => {
  const reached = new Set([0]);
  for (const number of reached) {
    const { box, next, moveOfSlot } = boards[number];
    const onward =
      box < 0 ? next : moveOfSlot.filter((_, slot) => drawable(machine, box)[slot]).map((move) => next[move]);
    for (const board of onward) reached.add(board);
  }
  return new Set([...reached].map((number) => boards[number].box));
});

/** @param {Machine} machine */
export const isUnbeatable = (machine) => machine.tracked && oddsOf(machine).worst[0] === 0;

/** The human's moves that teach the machine most. @param {Machine} machine @param {number} board */
export function coachMoves(machine, board) {
  const { worst } = oddsOf(machine);
  return boards[board].moves.filter((_, move) => worst[boards[board].next[move]] >= worst[board] * (1 - TIE));
}

/** The entry for a bead that the program draws. @param {Machine} machine @param {import("./game.js").Game} game */
export function machinesEntry(machine, game) {
  const { box, moves } = boards[game.board];
  if (box < 0) return moves[0];
  const counts = drawable(machine, box);
  let bead = Math.floor(Math.random() * sum(counts));
  for (const [slot, count] of counts.entries()) {
    bead -= count;
    if (bead < 0) return moveFor(game, slot);
  }
  return "resign";
}

/** @param {Machine} machine @param {Opponent} opponent */
export function simulatedGame(machine, opponent) {
  let game = NEW_GAME;
  while (!game.winner) {
    const { humansTurn, moves, liked } = boards[game.board];
    let choices = moves;
    if (!humansTurn) choices = [machinesEntry(machine, game)];
    else if (opponent === "coach") choices = coachMoves(machine, game.board);
    else if (opponent !== "random") choices = liked[opponent].map((move) => moves[move]);
    game = enter(game, choices[Math.floor(Math.random() * choices.length)]);
  }
  return game;
}
