// What can happen to a machine, as it is saved: the cells of a results file's row, in the form that kitgen writes.
import { drawsText, NEW_GAME, replay } from "./game.js";
import { boxNumber, kit, Refusal, WINNERS } from "./kit.js";
import { last, remembered } from "./lists.js";
import { tr } from "./words.js";

/**
 * A game has a `number`, a `winner`, and at most one of `moves`, `beads` and `eaten`. A removed game has a `number`
 * and `removed`. A count has `count`, and a change of rule `rule`.
 * @typedef {object} Event
 * @property {string} [id] The same here, in a results file and in the logbook.
 * @property {number} [number]
 * @property {import("./kit.js").Winner} [winner]
 * @property {string} [moves] `a1-a2 b3-b2 resign`
 * @property {string} [beads] `A1 red B3 empty B3 green C1 resign`, or `none`
 * @property {string} [eaten] `B3 green`, or `none`
 * @property {string} [time]
 * @property {boolean} [simulated]
 * @property {boolean} [removed]
 * @property {string} [was] What a game was before each correction: `human eaten B3 red; removed; machine`
 * @property {boolean} [startsFile] It was the first in a file of more games.
 * @property {string} [count] `B3 red=2 green=0`, `done` or `reset`
 * @property {string} [rule] `rewards=3,1,-1 empty=refill` or `rewards=eat-last empty=resign`
 */

export function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  return `k${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Event} event */
export const isGame = (event) => Boolean(event.winner);

/** @param {Event[]} events */
export const gamesIn = (events) => events.filter(isGame);

/** A count among them, such as a thinning, doesn't make them real. @param {Event[]} events */
export const areSimulated = (events) =>
  gamesIn(events).length > 0 && gamesIn(events).every(({ simulated }) => simulated);

/** Events whose games are numbered on from those `before`. @param {Event[]} before @param {Event[]} events */
export function numberedAfter(before, events) {
  let number = before.reduce((most, event) => Math.max(most, event.number ?? 0), kit.origin.lastNumber);
  return events.map((event) => {
    if (!event.winner) return event;
    number += 1;
    return event.number === number ? event : { ...event, number };
  });
}

/** Each game's place in WINNERS. @type {(events: Event[]) => number[]} */
export const resultsOf = remembered((events) =>
  events.flatMap(({ winner }) => (winner ? [WINNERS.indexOf(winner)] : [])),
);

/** @type {(events: Event[]) => Event[]} */
export const realGamesIn = remembered((events) => events.filter(({ winner, simulated }) => winner && !simulated));

/** The place of the first real game, or -1. @param {Event[]} events */
export const firstRealIn = (events) => events.indexOf(realGamesIn(events)[0]);

/** The games that count: the real ones, if there are any. @param {Event[]} events */
export const scoredIn = (events) => (realGamesIn(events).length ? realGamesIn(events) : events);

/** Won, drawn and lost. @param {number[]} results */
export const scoreOf = (results) => WINNERS.map((_, place) => results.filter((result) => result === place).length);

/** @param {string} text */
export const unreadable = (text) => new Refusal(tr("Can't read “{text}”.", { text: text.slice(0, 40) }));

/** @param {string} id @param {string} colour @returns {import("./game.js").Draw} */
export function drawNamed(id, colour) {
  const box = boxNumber(id);
  const slot = kit.boxes[box]?.colours.indexOf(colour.toLowerCase()) ?? -1;
  if (slot < 0) throw unreadable(`${id} ${colour}`);
  return { box, slot };
}

/** As much of a game as is known. @type {(event: Event) => import("./game.js").Game} */
export const gameOf = remembered(({ moves, beads, eaten, winner = null }) => {
  if (moves) return replay(moves.split(" "));
  /** @type {import("./game.js").Game} */
  const game = { ...NEW_GAME, draws: [], refilled: [], winner };
  for (const [, id, word] of (beads ?? eaten ?? "").matchAll(/(\S+) (\S+)/g)) {
    if (word === "empty") game.refilled.push(boxNumber(id));
    else if (word === "resign") game.resignedAt = boxNumber(id);
    else game.draws.push(drawNamed(id, word));
  }
  return game;
});

export const timeNow = () => `${new Date().toISOString().slice(0, 19)}Z`;

/** A game that has just ended. @param {import("./game.js").Game} game @param {number} number @param {boolean} simulated */
export const finishedGame = (game, number, simulated) => ({
  id: newId(),
  number,
  winner: game.winner ?? undefined,
  moves: game.entries.join(" "),
  time: timeNow(),
  simulated,
});

/** The bead that the eat-last rule takes for a game, if any. @param {import("./game.js").Game} game */
export const eatenIn = (game) => (game.winner === "human" ? last(game.draws) : undefined);

/** @param {import("./game.js").Game} game */
export function eatenText(game) {
  const eaten = eatenIn(game);
  return eaten ? drawsText([eaten]) : "none";
}

/** A game's beads, written so that they read back as the same game. @param {import("./game.js").Game} game */
export function beadsText({ draws, refilled, resignedAt }) {
  const words = draws.map((draw) =>
    refilled.includes(draw.box) ? `${kit.boxes[draw.box].id} empty ${drawsText([draw])}` : drawsText([draw]),
  );
  if (resignedAt >= 0) words.push(`${kit.boxes[resignedAt].id} resign`);
  return words.join(" ") || "none";
}

/** The good move that a game says was eaten, if any. No rightly played game can cost one. @param {Event} game */
export function slipIn(game) {
  const eaten = eatenIn(gameOf(game));
  return eaten && !kit.boxes[eaten.box].losing[eaten.slot] ? eaten : undefined;
}

/** @param {number} box @param {number[]} counts @returns {Event} */
export function countOf(box, counts) {
  const { id, colours } = kit.boxes[box];
  return { id: newId(), count: [id, ...colours.map((colour, slot) => `${colour}=${counts[slot]}`)].join(" ") };
}

/** @param {{box: number, out: number[]}} thinning @returns {Event} */
export function thinningOf({ box, out }) {
  const { id, colours } = kit.boxes[box];
  const pairs = colours.flatMap((colour, slot) => (out[slot] ? [`${colour}=${out[slot]}`] : []));
  return { id: newId(), count: `${id}${THIN}${pairs.join(" ")}` };
}

/** In a count such as `A1 thin red=2`, whose beads were taken out. */
export const THIN = " thin ";

/** The beads that a count such as `B3 red=2` names. @param {string} text */
export function beadsCounted(text) {
  const [id, ...pairs] = text.replace(THIN, " ").split(" ");
  if (!pairs.length || !pairs.every((pair) => /=\d{1,7}$/.test(pair))) throw unreadable(text);
  return pairs.map((pair) => ({ ...drawNamed(id, pair.split("=")[0]), count: Number(pair.split("=")[1]) }));
}

/** @param {string} text @returns {import("./kit.js").Rule} */
export function ruleIn(text) {
  const [, rewards, empty] =
    /^rewards=(eat-last|\d+,\d+,-?\d+) empty=(resign|keep-first|keep-last|refill)$/.exec(text) ?? [];
  if (!empty) throw unreadable(text);
  const lastOnly = rewards === "eat-last";
  return { rewards: lastOnly ? [0, 0, -1] : rewards.split(",").map(Number), lastOnly, empty };
}

/** @param {import("./kit.js").Rule} rule */
export const ruleText = ({ rewards, lastOnly, empty }) => `rewards=${lastOnly ? "eat-last" : rewards} empty=${empty}`;
