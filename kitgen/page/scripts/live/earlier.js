// Unsent games that other lessons have left on this device. They come into this lesson only if the team says so.
import { attempt } from "../core/attempt.js";
import { gamesIn, numberedAfter } from "../core/events.js";
import { kit } from "../core/kit.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { teamCsv } from "../results/writing.js";
import { fileName } from "../state/files.js";
import { PREFIX, parsedSave } from "../state/saves.js";
import { show } from "../state/state.js";
import { jsonOf } from "../state/store.js";
import { button } from "../views/dom.js";
import { withLink } from "./api.js";
import { unsentBy, withRecord, withSeat } from "./seat.js";
import { onTeam, ownTeam } from "./syncing.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */
/** @typedef {import("./seat.js").Seated} Seated */
/** @typedef {{key: string, edition: string, team: Seated}} Earlier `key` is its place in the browser's storage. */

const START = `kitgen/${kit.name}-`;

/** @param {string} key @returns {Earlier[]} */
function savedUnder(key) {
  const [, edition] = /^([0-9a-f]{8})-live-\w+\/team\//.exec(key.slice(START.length)) ?? [];
  if (!edition || !key.startsWith(START) || key.startsWith(PREFIX)) return [];
  const team = parsedSave(localStorage.getItem(key) ?? "");
  return gamesIn(unsentBy(team)).length ? [{ key, edition, team }] : [];
}

/** @param {string} key @param {Seated} team */
const save = (key, team) => attempt(() => localStorage.setItem(key, jsonOf(team)), undefined);

/** Games leave the other lesson's save only once this one has them, and has been saved. @param {State} state */
function forgetMoved(state) {
  const own = ownTeam(state);
  const ours = new Set(own && state.saving ? own[own.seat.kind].events.map(({ id }) => id) : []);
  for (const { key, team } of earlierLessons()) {
    const left = team[team.seat.kind].events.filter(({ id }) => !ours.has(id));
    if (left.length < team[team.seat.kind].events.length) save(key, withRecord(team, left));
  }
}

const earlierLessons = () =>
  attempt(() => Object.keys(localStorage), []).flatMap((key) => attempt(() => savedUnder(key), []));

/** @param {State} state @param {Earlier} earlier */
function question(state, { key, edition, team }) {
  const { name, seat } = team;
  const [own, unsent] = [ownTeam(state), unsentBy(team)];
  const gaps = { lesson: seat.lesson ?? tr("another lesson"), name: teamTitle(name) };
  /** @type {Action} */
  const keep = (now) => {
    save(key, withSeat(team, { unsent: "kept" }));
    return { ...now, dialog: null };
  };
  /** @type {Action} */
  const take = (now) => {
    const added = onTeam(now.team, (to) => {
      const { events } = to[to.seat.kind];
      const news = unsent.filter(({ id }) => !events.some((event) => event.id === id));
      return withRecord(to, [...events, ...numberedAfter(events, news)]);
    });
    return { ...added(now), dialog: null };
  };
  const text = teamCsv(name, team[seat.kind].events, edition === kit.edition ? "" : edition);
  const download = show({
    kind: "download",
    name: fileName(`${gaps.lesson} ${gaps.name}`),
    text,
    notes: [],
    kept: keep,
  });
  /** @type {[string, string, Action][]} */
  const choices = [
    [
      tr("Keep for {lesson}", gaps),
      tr("This device will send what it has kept when {lesson} is on again.", gaps),
      keep,
    ],
    [tr("Download"), tr("Give the file to the teacher."), download],
  ];
  if (own?.seat.kind === seat.kind && edition === kit.edition)
    choices.unshift([tr("That was us, just now"), tr("Add to our team in this lesson."), take]);
  const title = trCount(
    "{count} game was played here as {name} of {lesson}, and not sent",
    "{count} games were played here as {name} of {lesson}, and not sent",
    gamesIn(unsent).length,
    gaps,
  );
  return /** @type {const} */ ({ kind: "choose", title, text: tr("What should happen?"), choices });
}

/** Each is asked about once, when this device has a team. @type {Set<string>} */
const asked = new Set();

/** @param {State} state @returns {State} */
export function withEarlierLessons(state) {
  forgetMoved(state);
  const earlier = earlierLessons();
  const next = withLink(state, { earlier });
  const open = earlier.find(({ key, team }) => team.seat.unsent !== "kept" && !asked.has(key));
  if (!open || !ownTeam(state) || state.dialog || !state.link.online) return next;
  asked.add(open.key);
  return { ...next, dialog: question(state, open) };
}

/** @param {State} state */
export const earlierButtons = (state) =>
  state.link.earlier.map((earlier) => {
    const name = earlier.team.seat.lesson ?? tr("another lesson");
    return button(tr("Games not sent by {name}", { name }), (now) => ({ ...now, dialog: question(now, earlier) }));
  });
