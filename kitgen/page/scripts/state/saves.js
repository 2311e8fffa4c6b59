// What is saved in the browser. Every later version must open what this writes; docs/formats.md has the format.

import { areSimulated, gameOf, gamesIn } from "../core/events.js";
import { enter, replay } from "../core/game.js";
import { kit } from "../core/kit.js";
import { remembered, sharedStart } from "../core/lists.js";
import { machineOf, ORIGIN } from "../core/machine.js";
import { afterCall } from "../core/pooling.js";
import { tr } from "../core/words.js";
import { finaleStep } from "./undo.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {import("./undo.js").UndoStep} UndoStep */
/** @typedef {"real" | "screen"} Kind A real machine, or one whose beads the page draws. */
/**
 * One machine's record, and what is on its table.
 * @typedef {object} Played
 * @property {Event[]} events
 * @property {string[]} entries The game in progress, or the one abandoned.
 * @property {"" | "finished" | "abandoned"} ended Such a game stays on the table until “Next game”.
 * @property {boolean} [again] The steps after that game have been shown before, so they may have been done.
 * @property {string} drawn On screen: the move for a bead that is out of its box, until it is played.
 * @property {UndoStep[]} undo
 */
/**
 * @typedef {object} SavedTeam
 * @property {number} format
 * @property {string} name
 * @property {Played} real
 * @property {Played} screen
 * @property {string[]} downloaded A digest of each real event in the last download.
 * @property {import("../live/seat.js").Seat} [seat] In a live class: what the server has of it.
 */
/**
 * @typedef {object} SavedClass
 * @property {number} format
 * @property {string} name
 * @property {import("../results/teams.js").Team[]} teams
 * @property {string[]} called Such as `A2 red`.
 * @property {Kind} pool Which of the teams' machines are pooled.
 * @property {Played} screen The class's games against its pooled machine, which learns from them.
 * @property {UndoStep[]} undo
 * @property {string} downloaded A digest of the class as it was last downloaded.
 * @property {import("../live/seat.js").Seat} [seat] In a live class: what the server has of `screen`.
 */
/** @typedef {{text: string, newer: boolean}} Unreadable A record that is left as it is. */

const FORMAT = 2;
export const PREFIX = `kitgen/${kit.key}/`;

/** @param {string} name */
export const keyForTeam = (name) => `team/${name.normalize("NFC").toLowerCase()}`;

/** @type {Played} */
export const UNPLAYED = { events: [], entries: [], ended: "", drawn: "", undo: [] };

/** @param {string} name @returns {SavedTeam} */
export const newTeam = (name) => ({ format: FORMAT, name, real: UNPLAYED, screen: UNPLAYED, downloaded: [] });

/** @param {string} name @returns {SavedClass} */
export const newClass = (name) => ({
  ...{ format: FORMAT, name, teams: [], called: [] },
  ...{ pool: "real", screen: UNPLAYED, undo: [], downloaded: "" },
});

/** FNV-1a. @param {string} text */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * A hash of an event without its ID and time, so that a game that is undone and played again counts as the same.
 * @type {(event: Event) => string}
 */
export const digestOf = remembered(({ winner, moves, beads, eaten, count, rule }) =>
  digest([winner, moves, beads, eaten, count, rule].join()),
);

/** @type {(events: Event[]) => string[]} */
export const digestsOf = remembered((events) => events.map(digestOf));

/** @param {SavedClass} saved */
export const digestOfClass = ({ teams, called, screen }) =>
  digest(JSON.stringify([teams.map(({ name, real }) => [name, digestsOf(real)]), called, ...digestsOf(screen.events)]));

/** @param {SavedClass} saved */
export const classNotDownloaded = (saved) =>
  [saved.called, saved.screen.events, ...saved.teams.map(({ real }) => real)].some((some) => some.length) &&
  saved.downloaded !== digestOfClass(saved);

/** How many games the last download lacks, and whether it differs from the record at all. @param {SavedTeam} team */
export function notDownloaded({ real: { events }, downloaded }) {
  const same = sharedStart(digestsOf(events), downloaded);
  return {
    games: gamesIn(events.slice(same)).length,
    differs: same < Math.max(events.length, downloaded.length),
  };
}

/** Format 1 numbered no games, and named a winner only beside `eaten`. @param {Event[]} events @returns {Event[]} */
function eventsFromFormat1(events) {
  let number = 0;
  return events.map((old) => {
    if (old.count) return old;
    const { winner, draws } = gameOf(old);
    const known = old.moves ? winner : (draws.length && "human") || winner || "machine";
    return { ...old, number: ++number, winner: known ?? undefined };
  });
}

/** @param {any} old @returns {SavedTeam} */
function teamFromFormat1(old) {
  const [real, screen] = [old.real, old.screen].map(({ events, entries }) => ({
    ...UNPLAYED,
    events: eventsFromFormat1(events),
    entries,
  }));
  const inTheFile = real.events.slice(0, Math.max(0, real.events.length - old.notDownloaded));
  return { ...newTeam(old.name), real, screen, downloaded: digestsOf(inTheFile) };
}

/** Format 1 had one class, with no name, and mixed simulated games with real ones. @param {any} old @returns {SavedClass} */
function classFromFormat1(old) {
  const teams = old.teams.map((/** @type {{name: string, events: Event[]}} */ team) => {
    const all = eventsFromFormat1(team.events);
    const onlySimulated = areSimulated(all);
    const isSimulated = (/** @type {Event} */ one) => one.simulated || onlySimulated;
    return { name: team.name, real: all.filter((one) => !isSimulated(one)), screen: all.filter(isSimulated) };
  });
  const saved = { ...newClass(tr("My class")), teams, called: old.called };
  const hasReal = saved.called.length > 0 || teams.some((/** @type {{real: Event[]}} */ { real }) => real.length);
  return { ...saved, pool: hasReal || !teams.length ? "real" : "screen" };
}

/** Throws unless every game in it can be played through. @param {Event[]} events */
function checkEvents(events) {
  const isSound = (/** @type {Event} */ one) =>
    one.count || one.rule || one.removed || (one.winner && gameOf(one).winner === one.winner);
  if (!events.every(isSound)) throw new TypeError("A game has no result.");
  machineOf(events);
}

/** @param {Played} played */
function checkPlayed({ events, entries, ended, drawn, undo }) {
  checkEvents(events);
  const game = replay(entries);
  if (drawn) enter(game, drawn);
  if (game.winner || !Array.isArray(undo) || (ended === "finished" && !gamesIn(events).length))
    throw new TypeError("The table does not fit the record.");
}

/** An earlier release gave a class's Undo no steps for its games on the projector. @param {SavedClass} saved @returns {SavedClass} */
function withFinaleSteps(saved) {
  const games = gamesIn(saved.screen.events);
  if (!games.length || saved.undo.some(({ game, back }) => game || back.fields?.screen)) return saved;
  return { ...saved, undo: [...saved.undo, ...games.map(({ id }) => finaleStep(id))] };
}

/** A field's name as it is stored. Saves call an event a happening. @param {string} name */
export const storedName = (name) => name.replace(/^event(s?)$/, "happening$1");

/** @param {string} text @returns {any} */
export const parsedSave = (text) => JSON.parse(text.replace(/"happening(s?)":/g, '"event$1":'));

/** A stored text as a team or a class in today's format. @param {string} key @param {string} text @returns {SavedTeam | SavedClass | Unreadable} */
export function opened(key, text) {
  try {
    const stored = parsedSave(text);
    if (stored.format > FORMAT) return { text, newer: true };
    const isTeam = key.startsWith("team/");
    const saved = stored.format === FORMAT ? stored : (isTeam ? teamFromFormat1 : classFromFormat1)(stored);
    if (typeof saved.name !== "string") throw new TypeError("It has no name.");
    checkPlayed(saved.screen);
    if (isTeam) {
      checkPlayed(saved.real);
      notDownloaded(saved);
    } else {
      for (const team of saved.teams) [team.real, team.screen].forEach(checkEvents);
      saved.called.reduce(afterCall, ORIGIN);
      if (!Array.isArray(saved.undo) || !["real", "screen"].includes(saved.pool))
        throw new TypeError("It lacks a part.");
    }
    return isTeam ? saved : withFinaleSteps(saved);
  } catch {
    return { text, newer: false };
  }
}
