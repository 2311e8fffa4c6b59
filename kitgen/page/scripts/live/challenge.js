// A team's challenge: the human's next move, chosen so that the class's pooled machine learns soonest.
import { boards, kit } from "../core/kit.js";
import { remembered, sum } from "../core/lists.js";
import { drawable, ORIGIN } from "../core/machine.js";
import { coachMoves, oddsOf } from "../core/odds.js";

/** @typedef {import("../core/machine.js").Machine} Machine */

/** How much more a team may care for one box than another, so that the teams don't all go for the same. */
const SPREAD = 3;

/** The boxes that the machine's good moves lead to. It is unbeatable once their losing moves have gone. */
const ON_GOOD_LINES = (() => {
  const reached = new Set([0]);
  for (const number of reached) {
    const { box, next, moveOfSlot } = boards[number];
    const onward = box < 0 ? next : moveOfSlot.filter((_, slot) => !kit.boxes[box].losing[slot]).map((at) => next[at]);
    for (const board of onward) reached.add(board);
  }
  return new Set([...reached].map((number) => boards[number].box));
})();

/** A number from 0 to 1 that is always the same for a team and a box. @param {number} team @param {number} box */
const liking = (team, box) => (team * (box + 1) * 0.618034) % 1;

/**
 * Under eat-last, for each board. `inTheWay` is how many beads this team's machine must lose from there on before an
 * earlier one is blamed, or Infinity if the human can't force a win. `worth` is how much a game that goes on from
 * there is likely to do for the pool.
 * @param {Machine} own @param {Machine} pool @param {number} team
 */
function prospects(own, pool, team) {
  const [inTheWay, worth] = [new Float64Array(boards.length), new Float64Array(boards.length)];
  for (let number = boards.length - 1; number >= 0; number--) {
    const { ending, box, next, moveOfSlot } = boards[number];
    if (ending) inTheWay[number] = ending.winner === "human" ? 0 : Infinity;
    else if (box < 0) {
      inTheWay[number] = Math.min(...next.map((board) => inTheWay[board]));
      worth[number] = Math.max(...next.map((board) => worth[board]));
    } else {
      const counts = drawable(own, box);
      for (const [slot, count] of counts.entries()) {
        if (!count) continue;
        const board = next[moveOfSlot[slot]];
        const isNeeded = kit.boxes[box].losing[slot] && ON_GOOD_LINES.has(box) && pool.contents[box][slot];
        const gain = isNeeded ? 1 + SPREAD * liking(team, box) : worth[board];
        inTheWay[number] += count + inTheWay[board];
        worth[number] += (gain * count) / sum(counts);
      }
    }
  }
  return { inTheWay, worth };
}

/** The pooled machine in a tablet's feed. @type {(pool: Record<string, number[]>) => Machine} */
export const poolFrom = remembered((pool) => ({
  ...ORIGIN,
  contents: kit.boxes.map(({ id, start }) => pool[id] ?? start),
}));

/** The move that teaches the pool most, or "" if none teaches it anything. @param {Machine} own @param {Machine} pool @param {number} team @param {number} board */
export function liveChallenge(own, pool, team, board) {
  const { moves, next } = boards[board];
  if (!own.rule.lastOnly) {
    const weakSpots = coachMoves(pool, board);
    return oddsOf(pool).worst[board] > 0 ? weakSpots[(team + own.games) % weakSpots.length] : "";
  }
  const { inTheWay, worth } = prospects(own, pool, team);
  if (inTheWay[board] < Infinity) return moves[next.findIndex((onward) => inTheWay[onward] === inTheWay[board])];
  return worth[board] > 0 ? moves[next.findIndex((onward) => worth[onward] === worth[board])] : "";
}

/** The move on the team's printed sheet, or "". kitgen/simulator/deal.py chooses the card in the same way. @param {number} games @param {number} team @param {number} teams @param {number} board */
export function printedChallenge(games, team, teams, board) {
  const { cards, hands, gamesACard } = kit.live.printed;
  if (!hands.length) return "";
  const [place, cardsASet] = [Math.floor(games / gamesACard), hands[0].length];
  const hand = hands[(team - 1 + Math.floor(place / cardsASet) * teams) % hands.length];
  const move = cards[hand[place % cardsASet]][board];
  return boards[board].moves.includes(move) ? move : "";
}
