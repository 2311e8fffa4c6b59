// Games that this browser has from other pages for the same kit: in other colours, with another rule, or `--from`.
import { attempt } from "../core/attempt.js";
import { kit } from "../core/kit.js";
import { teamTitle, tr } from "../core/words.js";
import { classCsv, teamCsv } from "../results/writing.js";
import { fileName } from "./files.js";
import { PREFIX, parsedSave } from "./saves.js";
import { set, show } from "./state.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {{name: string, isClass: boolean, onScreen: boolean, games: number, csv: () => string}} OtherSave */

/** The first format had no numbers, and often no winners. Only its own page could work those out. @param {Event[]} events */
const gamesAmong = (events) => events.filter(({ winner, moves, eaten }) => winner || moves || eaten).length;

/** @param {string} edition @param {any} saved @returns {OtherSave[]} */
function savesIn(edition, saved) {
  const isClass = Boolean(saved.teams);
  const name = String(saved.name ?? tr("My class"));
  return ["real", "screen"].flatMap((kind) => {
    const called = (kind === "real" && saved.called) || [];
    /** @type {{name: string, events: Event[]}[]} */
    const teams = isClass
      ? saved.teams.map((/** @type {any} */ team) => ({
          name: team.name,
          events: team[kind] ?? ((kind === "real" && team.events) || []),
        }))
      : [{ name, events: saved[kind].events }];
    const finale = (isClass && kind === (saved.pool ?? "real") && saved.screen?.events) || [];
    const games = gamesAmong([...teams.flatMap(({ events }) => events), ...finale]);
    const csv = () =>
      isClass ? classCsv(name, teams, called, finale, edition) : teamCsv(name, teams[0].events, edition);
    return games || called.length ? [{ name, isClass, onScreen: kind === "screen", games, csv }] : [];
  });
}

/** @param {string} key @returns {OtherSave[]} */
function savedUnder(key) {
  const start = `kitgen/${kit.name}-`;
  const [, edition] = /^([0-9a-f]{8})[^/]*\/(team\/|class($|\/))/.exec(key.slice(start.length)) ?? [];
  const isAnothers = edition && key.startsWith(start) && !key.startsWith(PREFIX);
  // One that is damaged stays for its own page to deal with.
  return isAnothers ? attempt(() => savesIn(edition, parsedSave(localStorage.getItem(key) ?? "")), []) : [];
}

/** Throws if storage is blocked. */
export const otherSaves = () => Object.keys(localStorage).sort().flatMap(savedUnder);

/** @param {OtherSave} save @returns {import("./state.js").Action} */
export const downloadOther =
  ({ name, onScreen, csv }) =>
  (state, typed) => {
    const file = fileName(onScreen ? tr("{name} (simulated)", { name: teamTitle(name) }) : teamTitle(name));
    return show({ kind: "download", name: file, text: csv(), notes: [], kept: set({}) })(state, typed);
  };
