// One game, followed through the kit's table of boards.

import { boards, kit, Refusal } from "./kit.js";
import { wording } from "./language.js";
import { tr } from "./words.js";

/** @typedef {{box: number, slot: number}} Draw A bead that came out of a box. */
/**
 * @typedef {object} Game
 * @property {string[]} entries Moves, `empty` for a refill, and `resign`.
 * @property {number} board
 * @property {Draw[]} draws
 * @property {number[]} refilled
 * @property {number} resignedAt The box, or -1.
 * @property {import("./kit.js").Winner | null} winner
 */

/** @type {Game} */
export const NEW_GAME = { entries: [], board: 0, draws: [], refilled: [], resignedAt: -1, winner: null };

/** The game one entry later. @param {Game} game @param {string} entry @returns {Game} */
export function enter(game, entry) {
  const board = boards[game.board];
  const entries = [...game.entries, entry];
  const boxIsOpen = !game.winner && board.box >= 0;
  if (boxIsOpen && entry === "empty") return { ...game, entries, refilled: [...game.refilled, board.box] };
  if (boxIsOpen && entry === "resign") return { ...game, entries, resignedAt: board.box, winner: "human" };
  const move = game.winner ? -1 : board.moves.indexOf(entry);
  if (move < 0) {
    const gaps = { move: entry.slice(0, 30), number: entries.length, title: wording().title };
    throw new Refusal(tr("{move} can't be move {number} in {title}.", gaps));
  }
  const draws = board.box < 0 ? game.draws : [...game.draws, { box: board.box, slot: board.slotOfMove[move] }];
  return { ...game, entries, board: board.next[move], draws, winner: boards[board.next[move]].ending?.winner ?? null };
}

/** @param {string[]} entries */
export const replay = (entries) => entries.reduce(enter, NEW_GAME);

/** The move that a colour stands for on the table. @param {Game} game @param {number} slot */
export const moveFor = (game, slot) => boards[game.board].moves[boards[game.board].moveOfSlot[slot]];

/** As a results file has them: `A1 red B3 green`. @param {Draw[]} draws */
export const drawsText = (draws) =>
  draws.map(({ box, slot }) => `${kit.boxes[box].id} ${kit.boxes[box].colours[slot]}`).join(" ");
