// What is in a machine, and how each event changes it. Tests hold this to kitgen/learning/state.py.
import { beadsCounted, gameOf, ruleIn, THIN } from "./events.js";
import { boxNumber, kit, WINNERS } from "./kit.js";
import { last, replaced, sharedStart, sum } from "./lists.js";

/** @typedef {import("./events.js").Event} Event */
/** @typedef {number[][]} Contents Beads by box and slot. */
/**
 * @typedef {object} Machine
 * @property {Contents} contents
 * @property {Contents} earned Every reward so far, before any floor or refill. A class pools these.
 * @property {import("./kit.js").Rule} rule
 * @property {number} games How many it has played on this page.
 * @property {number} lastNumber
 * @property {boolean} tracked False once a game with only a result has moved beads.
 * @property {number[]} recount The boxes that gave a surprise.
 */
/**
 * What the rule does with one bead that was drawn.
 * @typedef {object} Reward
 * @property {import("./game.js").Draw} draw
 * @property {number} asked What the rule asks to add, or if negative to take.
 * @property {number} change What can really be added or taken.
 * @property {boolean} kept The last bead had to stay.
 * @property {boolean} refilled
 * @property {number[]} counts What the box holds afterwards.
 */

const NEW_CONTENTS = kit.boxes.map((box) => box.start);
const NOTHING_EARNED = kit.boxes.map((box) => box.start.map(() => 0));
const CHECKPOINT_EVERY = 25;

/** The machine that this page starts from. @type {Machine} */
export const ORIGIN = {
  contents: kit.boxes.map((box) => kit.origin.contents[box.id] ?? box.start),
  earned: NOTHING_EARNED,
  rule: kit.rule,
  games: 0,
  lastNumber: kit.origin.lastNumber,
  tracked: kit.origin.tracked,
  recount: kit.origin.recount.map(boxNumber),
};

/**
 * The beads that the next draw picks from: the box's own, or its starting beads if it is due a refill.
 * @param {Machine} machine @param {number} box
 */
export const drawable = ({ contents, rule }, box) =>
  rule.empty === "refill" && !contents[box].some(Boolean) ? kit.boxes[box].start : contents[box];

/** What a box holds in the course of a game. @param {Machine} machine @param {import("./game.js").Game} game @param {number} box */
export const heldIn = (machine, game, box) =>
  game.refilled.includes(box) ? kit.boxes[box].start : drawable(machine, box);

/** @param {Machine} machine @param {import("./game.js").Game} game @returns {Reward[]} */
export function rewardsFor(machine, game) {
  const { rewards, lastOnly, empty } = machine.rule;
  return game.draws.map((draw) => {
    const { start, firstTurn } = kit.boxes[draw.box];
    const held = heldIn(machine, game, draw.box);
    const asked = lastOnly && draw !== last(game.draws) ? 0 : rewards[WINNERS.indexOf(game.winner ?? "draw")];
    const taken = Math.min(held[draw.slot], Math.max(0, -asked));
    const emptied = asked < 0 && taken === sum(held);
    const kept = emptied && taken > 0 && (empty === "keep-last" || (empty === "keep-first" && firstTurn));
    const refilled = emptied && empty === "refill";
    const change = asked < 0 ? Number(kept) - taken : asked;
    const counts = refilled ? start : replaced(held, draw.slot, held[draw.slot] + change);
    return { draw, asked, change, kept, refilled, counts };
  });
}

/** @param {Machine} machine @param {Event} event @returns {Machine} */
function afterGame(machine, event) {
  const game = gameOf(event);
  const [contents, earned] = [[...machine.contents], [...machine.earned]];
  const surprises = [
    ...[...game.refilled, game.resignedAt].filter((box) => machine.contents[box]?.some(Boolean)),
    ...game.draws.filter(({ box, slot }) => !heldIn(machine, game, box)[slot]).map(({ box }) => box),
  ];
  for (const box of game.refilled) contents[box] = kit.boxes[box].start;
  for (const { draw, asked, counts } of rewardsFor(machine, game)) {
    contents[draw.box] = counts;
    earned[draw.box] = replaced(earned[draw.box], draw.slot, earned[draw.box][draw.slot] + asked);
  }
  const onlyResult = !(event.moves || event.beads || event.eaten);
  const losesTrack = onlyResult && machine.rule.rewards[WINNERS.indexOf(game.winner ?? "draw")] !== 0;
  const recount = [...new Set([...machine.recount, ...surprises])];
  return { ...machine, contents, earned, games: machine.games + 1, tracked: machine.tracked && !losesTrack, recount };
}

/** @param {Machine} machine @param {string} text @returns {Machine} */
function afterCount(machine, text) {
  const settled = { ...machine, tracked: true, recount: [] };
  if (text === "done") return settled;
  if (text === "reset") return { ...settled, contents: NEW_CONTENTS, earned: NOTHING_EARNED };
  const counted = beadsCounted(text);
  const { box } = counted[0];
  const isThinning = text.includes(THIN);
  const counts = counted.reduce(
    (held, { slot, count }) => replaced(held, slot, isThinning ? Math.max(0, held[slot] - count) : count),
    machine.contents[box],
  );
  const recount = machine.recount.filter((other) => isThinning || other !== box);
  return { ...machine, contents: replaced(machine.contents, box, counts), recount };
}

/** @param {Machine} machine @param {Event} event @returns {Machine} */
export function after(machine, event) {
  if (event.count) return afterCount(machine, event.count);
  if (event.rule) return { ...machine, rule: ruleIn(event.rule) };
  const lastNumber = Math.max(machine.lastNumber, event.number ?? 0);
  return { ...(event.removed ? machine : afterGame(machine, event)), lastNumber };
}

/**
 * Each record's last replay, by its first event. One more game is then replayed only from the last checkpoint.
 * @type {WeakMap<Event, {start: Machine, events: Event[], checkpoints: Machine[], end: Machine}>}
 */
const folds = new WeakMap();

/** @param {Event[]} events @param {Machine} start */
function folded(events, start) {
  const old = folds.get(events[0]);
  if (old?.start === start && old.events === events) return old;
  const reusable = old?.start === start ? Math.floor(sharedStart(old.events, events) / CHECKPOINT_EVERY) : 0;
  const checkpoints = [start, ...(old?.checkpoints.slice(1, reusable + 1) ?? [])];
  let end = checkpoints[reusable];
  for (let done = reusable * CHECKPOINT_EVERY + 1; done <= events.length; done++) {
    end = after(end, events[done - 1]);
    if (done % CHECKPOINT_EVERY === 0) checkpoints.push(end);
  }
  const fold = { start, events, checkpoints, end };
  if (events.length) folds.set(events[0], fold);
  return fold;
}

/** The machine after all of these. @param {Event[]} events @param {Machine} [start] */
export const machineOf = (events, start = ORIGIN) => folded(events, start).end;

/** The machine after the first `length` of these. @param {Event[]} events @param {number} length @param {Machine} [start] */
export function machineAt(events, length, start = ORIGIN) {
  const checkpoint = Math.floor(length / CHECKPOINT_EVERY);
  const rest = events.slice(checkpoint * CHECKPOINT_EVERY, length);
  return rest.reduce(after, folded(events, start).checkpoints[checkpoint]);
}

/** The machine just before its next game, when it had played so many. @param {Event[]} events @param {number} games @param {Machine} [start] */
export function machineAfterGames(events, games, start = ORIGIN) {
  let seen = 0;
  const next = events.findIndex(({ winner }) => winner && ++seen > games);
  return next < 0 ? machineOf(events, start) : machineAt(events, next, start);
}
