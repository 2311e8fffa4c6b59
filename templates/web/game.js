// One game, followed through the kit's table of boards.
import { boards, kit, Refusal } from "./data.js";

/** @typedef {{box: number, slot: number}} Draw */
/**
 * @typedef {object} Game
 * @property {string[]} entries Moves, `empty` for a refill, and `resign`.
 * @property {number} board
 * @property {Draw[]} draws
 * @property {number[]} refilled
 * @property {number} resignedAt The box, or -1.
 * @property {import("./data.js").Winner | null} winner
 * @property {string} ending
 */

/** @type {Game} */
export const NEW_GAME = { entries: [], board: 0, draws: [], refilled: [], resignedAt: -1, winner: null, ending: "" };

/** The game one entry later. @param {Game} game @param {string} entry @returns {Game} */
export function enter(game, entry) {
  const board = boards[game.board];
  const entries = [...game.entries, entry];
  if (!game.winner && board.box >= 0 && entry === "empty")
    return { ...game, entries, refilled: [...game.refilled, board.box] };
  if (!game.winner && board.box >= 0 && entry === "resign") {
    const ending = kit.phrases.resigns.replace("<box>", kit.boxes[board.box].id);
    return { ...game, entries, resignedAt: board.box, winner: "human", ending };
  }
  const move = game.winner ? -1 : board.moves.indexOf(entry);
  if (move < 0) throw new Refusal(`${entry.slice(0, 30)} can't be move ${entries.length} in ${kit.title}.`);
  const [winner, ending] = boards[board.next[move]].ending ?? [null, ""];
  const draws = board.box < 0 ? game.draws : [...game.draws, { box: board.box, slot: board.slotOfMove[move] }];
  return { ...game, entries, board: board.next[move], draws, winner, ending };
}

/** @param {string[]} entries */
export const replay = (entries) => entries.reduce(enter, NEW_GAME);

/** The move that a colour stands for on the table. @param {Game} game @param {number} slot */
export const moveFor = (game, slot) => boards[game.board].moves[boards[game.board].moveOfSlot[slot]];

/** @param {Draw[]} draws */
export const drawsText = (draws) =>
  draws.map(({ box, slot }) => `${kit.boxes[box].id} ${kit.boxes[box].colours[slot]}`).join(" ");
