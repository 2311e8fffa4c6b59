// A recorded game in words.
import { eatenIn, gameOf } from "./events.js";
import { beadGaps, tr } from "./words.js";

/** @param {import("./events.js").Event} game @param {boolean} lastOnly */
export function gameInWords(game, lastOnly) {
  const gaps = { number: game.number ?? 0 };
  const eaten = lastOnly && eatenIn(gameOf(game));
  if (eaten) return tr("Game {number}: the human won. Removed: {id} {colour}", { ...gaps, ...beadGaps(eaten) });
  if (game.removed) return tr("Game {number}: cleared", gaps);
  if (game.winner === "draw") return tr("Game {number}: a draw", gaps);
  return game.winner === "human"
    ? tr("Game {number}: the human won", gaps)
    : tr("Game {number}: the machine won", gaps);
}
