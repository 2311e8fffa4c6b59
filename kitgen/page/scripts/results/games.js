// A game from a row's cells, written as kitgen writes them. `kitgen import` reads looser words.

import { beadsText, drawNamed, eatenText, gameOf, unreadable } from "../core/events.js";
import { drawsText, enter, NEW_GAME } from "../core/game.js";
import { boards, kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { folded } from "./names.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {import("../core/kit.js").Rule} Rule */

const WINNERS = new Map(Object.entries(kit.reading.winners));

/** @param {string} text */
const wordsIn = (text) => folded(text).match(/[^ ,;]+/g) ?? [];

/** People often leave out a last move that was forced. @param {string} text @param {Rule} rule */
function played(text, rule) {
  const entries = wordsIn(text).map((word) => (word === "empty" && rule.empty !== "refill" ? "resign" : word));
  const game = entries.reduce(enter, NEW_GAME);
  const { moves } = boards[game.board];
  return !game.winner && moves.length === 1 ? enter(game, moves[0]) : game;
}

/** `b3 G` as `B3 green`. @param {string} text */
function writtenBeads(text) {
  const words = kit.reading.noBeads.includes(folded(text)) ? [] : wordsIn(text);
  if (words.length % 2) throw unreadable(text);
  const pairs = words.join(" ").replace(/(\S+) (\S+)/g, (_, id, word) => {
    if (word === "empty" || word === "resign") return `${id.toUpperCase()} ${word}`;
    const byMark = Object.keys(kit.colours).find((name) => kit.colours[name].mark.toLowerCase() === word);
    return drawsText([drawNamed(id, byMark ?? word)]);
  });
  return pairs || "none";
}

/** The boards with a box or an ending that can come next. @param {number} board @returns {number[]} */
const ahead = (board) => (boards[board].ending || boards[board].box >= 0 ? [board] : boards[board].next.flatMap(ahead));

/** Whether a game can draw these beads in turn, and then end so. @param {import("../core/game.js").Game} game */
function canHappen({ draws, winner, resignedAt }) {
  let next = ahead(0);
  for (const { box, slot } of draws) {
    const label = boards[kit.boxes[box].board];
    next = next.some((board) => boards[board].box === box) ? ahead(label.next[label.moveOfSlot[slot]]) : [];
  }
  return next
    .map((board) => boards[board])
    .some(({ ending, box }) => (ending?.winner ?? "human") === winner && [-1, box].includes(resignedAt));
}

/**
 * The game that all the given accounts describe, in the fullest of them. They must agree with each other.
 * @param {{moves?: string, beads?: string, eaten?: string, winner?: string}} cells @param {Rule} rule @returns {Event}
 */
export function readGame(cells, rule) {
  const given = WINNERS.get(folded(cells.winner ?? ""));
  if (cells.winner && !given) throw unreadable(cells.winner);
  const [beads, eaten] = [cells.beads, cells.eaten].map((text) => text && writtenBeads(text));
  const { entries, winner } = played(cells.moves ?? "", rule);
  /** @type {Event} */
  let found = { winner: given };
  if (cells.moves) found = { winner: winner ?? undefined, moves: entries.join(" ") };
  else if (beads) found = { winner: given, beads };
  else if (eaten)
    found = { winner: eaten !== "none" ? "human" : (given ?? (kit.canDraw ? undefined : "machine")), eaten };
  const game = gameOf(found);
  if (!found.winner) throw new Refusal(tr("It does not say who won, or its moves stop before the end."));
  const isAtOdds = [
    given && given !== found.winner,
    found.winner === "draw" && !kit.canDraw,
    found.eaten && !rule.lastOnly,
    found.beads && !canHappen(game),
    beads && drawsText(gameOf({ beads }).draws) !== drawsText(game.draws),
    eaten && eaten !== eatenText(game),
  ].some(Boolean);
  if (isAtOdds) throw new Refusal(tr("No game can go like that. Check its winner, its moves and its {beads}."));
  return found.beads ? { ...found, beads: beadsText(game) } : found;
}
