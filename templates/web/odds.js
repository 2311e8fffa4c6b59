// Exact chances of losing, the coach, and simulated players.
import { boards, sum } from "./data.js";
import { enter, moveFor, NEW_GAME } from "./game.js";
import { drawable } from "./machine.js";

const TIE = 1e-9;

/**
 * For each board, the machine's chance of losing from there: against a random player, and at worst.
 * @param {import("./machine.js").Contents} contents
 */
export function oddsOf(contents) {
  const random = new Float64Array(boards.length);
  const worst = new Float64Array(boards.length);
  for (let number = boards.length - 1; number >= 0; number--) {
    const { ending, box, next, moveOfSlot } = boards[number];
    const counts = box < 0 ? null : drawable(contents, box);
    if (ending || (counts && !sum(counts))) {
      random[number] = worst[number] = !ending || ending[0] === "human" ? 1 : 0;
    } else if (counts) {
      for (let slot = 0; slot < counts.length; slot++) {
        random[number] += counts[slot] * random[next[moveOfSlot[slot]]];
        worst[number] += counts[slot] * worst[next[moveOfSlot[slot]]];
      }
      random[number] /= sum(counts);
      worst[number] /= sum(counts);
    } else {
      for (const board of next) {
        random[number] += random[board] / next.length;
        worst[number] = Math.max(worst[number], worst[board]);
      }
    }
  }
  return { random, worst };
}

/** The human's moves that teach the machine most. @param {Float64Array} worst @param {number} board */
export const coachMoves = (worst, board) =>
  boards[board].moves.filter((_, move) => worst[boards[board].next[move]] >= worst[board] * (1 - TIE));

/** The entry for a bead that the program draws. @param {import("./machine.js").Contents} contents @param {import("./game.js").Game} game */
export function machinesEntry(contents, game) {
  const { box, moves } = boards[game.board];
  if (box < 0) return moves[0];
  const counts = drawable(contents, box);
  let bead = Math.floor(Math.random() * sum(counts));
  for (const [slot, count] of counts.entries()) {
    bead -= count;
    if (bead < 0) return moveFor(game, slot);
  }
  return "resign";
}

/** @param {import("./machine.js").Contents} contents @param {string} opponent */
export function simulatedGame(contents, opponent) {
  const worst = opponent === "coach" ? oddsOf(contents).worst : null;
  let game = NEW_GAME;
  while (!game.winner) {
    const { humansTurn, moves, liked } = boards[game.board];
    let choices = moves;
    if (!humansTurn) choices = [machinesEntry(contents, game)];
    else if (worst) choices = coachMoves(worst, game.board);
    else if (opponent === "casual" || opponent === "perfect") choices = liked[opponent].map((move) => moves[move]);
    game = enter(game, choices[Math.floor(Math.random() * choices.length)]);
  }
  return game;
}
