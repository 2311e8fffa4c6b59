// The projector and the teacher's view follow the logbook: the server's news becomes an ordinary class.
import { gamesIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { last } from "../core/lists.js";
import { teamTitle, tr } from "../core/words.js";
import { currentState, receive } from "../loop.js";
import { withFinale } from "../state/finale.js";
import { pooledChanges } from "../state/pool.js";
import { newClass, newTeam, UNPLAYED } from "../state/saves.js";
import { ask, contactBy, withLink } from "./api.js";
import { merged } from "./seat.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("./api.js").Feed} Feed */

export const CLASS = "class/live";
const LONGEST_NAME = 16;
const MACHINE = "team/live";
/** @type {import("./seat.js").Seat} */
const NO_GAMES_SENT = { token: "", kind: "screen", held: [], offered: [], refused: [] };

/** @param {State} state @returns {State} */
export const withEmptyClass = (state) => ({
  ...state,
  classes: { [CLASS]: { ...newClass(kit.live.name), seat: NO_GAMES_SENT, ...state.classes[CLASS] } },
  group: CLASS,
  latest: { team: MACHINE, kind: "real", group: CLASS },
});

/** @param {State} state */
export const liveClass = (state) => state.classes[CLASS];

/** Its finale is sent and merged as a tablet's games are. @param {State} state */
export const finaleIn = (state) =>
  /** @type {import("./seat.js").Seated} */ (/** @type {unknown} */ (liveClass(state)));

/** @param {State} state @param {import("./seat.js").Seated} finale @returns {State} */
export const withFinaleIn = (state, { screen, seat }) => ({
  ...state,
  classes: { [CLASS]: { ...withFinale(liveClass(state), screen), seat } },
});

/** A team's last result, for the projector. It leaves out the move crossed out, which might be the team's mistake. @param {State} state */
export function latestInWords({ link: { latest } }) {
  if (!latest) return "";
  const letters = [...teamTitle(latest.name)];
  const gaps = {
    name: letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : letters.join(""),
  };
  if (latest.winner === "human") return tr("{name} beat their own machine.", gaps);
  return latest.winner === "draw"
    ? tr("{name} drew with their own machine.", gaps)
    : tr("{name} lost to their own machine.", gaps);
}

/** @param {State} state @param {import("../core/events.js").Event[]} own @returns {State} */
function withOwn(state, own) {
  const games = own.filter(({ number }) => number);
  const next = withFinaleIn(state, merged(finaleIn(state), games));
  const called = own.flatMap(({ count }) => count?.split("=")[0] ?? []);
  const saved = liveClass(next);
  return called.join() === saved.called.join() ? next : { ...next, classes: { [CLASS]: { ...saved, called } } };
}

/** At an exhibit, the crowd's screen needs the machine as a team, with the game on its table. @param {State} state @param {Feed} feed */
function machineIn(state, { name, kind, teams: [{ table }] }) {
  const events = liveClass(state).teams[0][kind];
  // A tablet sends its table after its record, so for a moment the table may show a game that has been undone.
  const fits = table?.ended !== "finished" || last(gamesIn(events))?.moves;
  return { ...newTeam(name), [kind]: { ...UNPLAYED, events, ...(fits ? table : {}) } };
}

/** @param {Feed} feed @returns {(state: State) => State} */
const withFeed =
  ({ own, ...feed }) =>
  (before) => {
    const { kind, name } = feed;
    const state = own ? withOwn(before, own) : before;
    const old = liveClass(state);
    const teams = feed.teams.map((news, place) => {
      const known = old.teams[place];
      if (known && !news.events && known.name === news.name && kind === old.pool) return known;
      return { name: news.name, real: [], screen: [], [kind]: news.events ?? known?.[old.pool] ?? [] };
    });
    const bare = { ...feed, teams: feed.teams.map(({ events: _, version: __, ...rest }) => rest) };
    let next = withLink(state, { feed: bare, online: true, hasEnded: false });
    if (teams.some((team, place) => team !== old.teams[place]) || name !== old.name) {
      const count = (/** @type {typeof teams[0] | undefined} */ team) => (team ? gamesIn(team[kind]).length : Infinity);
      const player = teams.find((team, place) => count(team) > count(old.teams[place]));
      next = { ...next, classes: { [CLASS]: { ...old, name, teams, pool: kind } } };
      next = withLink(next, {
        latest: player ? { name: player.name, winner: last(gamesIn(player[kind]))?.winner } : null,
      });
      next = { ...next, changed: old.teams.length ? pooledChanges(state, next) : [] };
    }
    if (kit.live.isClass || next === state) return next;
    return { ...next, teams: { [MACHINE]: machineIn(next, feed) }, latest: { ...next.latest, kind } };
  };

/** @param {(before: State, after: State) => State} [react] What else the page does about the news. */
export async function followOnce(react = (_, after) => after) {
  const since = currentState().link.feed?.version;
  const { status, answer } = await ask(since === undefined ? "feed" : `feed?since=${since}`);
  receive((state) =>
    status === 200 ? react(state, withFeed(answer)(state)) : withLink(state, { ...contactBy(status), online: false }),
  );
}

/** @param {State} state */
export function lostContact({ link }) {
  if (!link.online)
    return tr("No news is coming. Is “kitgen serve” still running? This screen goes on by itself once it is.");
  return link.feed?.teams[0].isOutOfContact
    ? tr("No news is coming from the referee's tablet, so this screen may be behind.")
    : "";
}
