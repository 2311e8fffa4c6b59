// A tablet's side of the conversation: join, send what is new, and hear what has changed.
import { newId } from "../core/events.js";
import { Refusal } from "../core/kit.js";
import { refusalText, tr } from "../core/words.js";
import { currentState, receive } from "../loop.js";
import { newTeam } from "../state/saves.js";
import { AT_REST, goTo } from "../state/state.js";
import { ask, requesting, withLink } from "./api.js";
import { accepted, merged, offered, outbox, refused, switched } from "./seat.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("./seat.js").Seated} Seated */

const NO_TEAM = 401;
const TOO_FAST = 429;
/** The HTTP statuses of a final refusal: sending the same request again would get the same answer. */
const REFUSALS = [413, 422];
/** If the answer to joining is lost, asking again with this gets the same team. */
const DEVICE_KEY = [newId(), newId(), newId()].join("");
const VIEW_FOR = { real: "referee", screen: "play" };

/** Every team that this device has had. @param {State} state */
export const seatedTeams = (state) =>
  /** @type {[string, Seated][]} */ (Object.entries(state.teams).filter(([, team]) => team.seat));

/** @param {State} state @returns {Seated | undefined} */
export const ownTeam = (state) => seatedTeams(state).find(([key]) => key === state.team)?.[1];

/** A device has one team at a time, in all its tabs. @param {State} state @returns {State} */
export function withOwnTeam(state) {
  const team = seatedTeams(state).find(([, { seat }]) => seat.token)?.[0] ?? "";
  return team === state.team ? state : { ...state, ...AT_REST, team };
}

/** The table for the class's kind of machine. @param {State} state */
export const atOwnMachine = (state) => goTo(VIEW_FOR[ownTeam(state)?.seat.kind ?? "real"])(state, {});

/** @param {string} name @returns {import("../state/state.js").Action} */
export const join = (name) => (state, typed) => {
  if (!name.trim()) throw new Refusal(tr("Type a name or a number for your team first."));
  /** @param {State} later @param {{team: number, token: string}} answer */
  function done(later, { team, token }) {
    const key = `team/${team}`;
    const old = later.teams[key] ?? newTeam(name);
    const seat = { kind: later.link.feed?.kind ?? "real", held: [], offered: [], refused: [], ...old.seat, token };
    return atOwnMachine(withOwnTeam({ ...later, teams: { ...later.teams, [key]: { ...old, seat } } }));
  }
  return state.link.request
    ? state
    : requesting({ path: "teams", body: { name, key: DEVICE_KEY }, done })(state, typed);
};

/** @param {string} key @param {(team: Seated) => Seated} change @returns {(state: State) => State} */
const onTeam = (key, change) => (state) => {
  const team = /** @type {Seated} */ (state.teams[key]);
  const next = change(team);
  return next === team ? state : { ...state, teams: { ...state.teams, [key]: next } };
};

/** @param {string} key @returns {import("../state/state.js").Action} */
export const forgetRefused = (key) => (state) => ({
  ...onTeam(key, (team) => ({ ...team, seat: { ...team.seat, refused: [] } }))(state),
  dialog: null,
});

/** The version of the team's record that was last heard, and the table that was last told. */
const told = { token: "", version: -1, table: "" };

/** @param {boolean} online @returns {(state: State) => State} */
const withContact = (online) => (state) => {
  const hasDropped = state.link.online && !online;
  const notice = tr("The Wi-Fi has dropped. Play on, and keep this page open: your games are safe.");
  return withLink(hasDropped ? { ...state, notice } : state, { online });
};

/**
 * Asks the server with the team's token. Null if the team was freed, or if the request must be tried again later.
 * @param {string} key @param {string} path @param {object} [body]
 */
async function askAsTeam(key, path, body) {
  const token = currentState().teams[key].seat?.token;
  const reply = await ask(path, body, token);
  if (reply.status === NO_TEAM) {
    const freed = onTeam(key, (team) =>
      team.seat.token === token ? { ...team, seat: { ...team.seat, token: "" } } : team,
    );
    receive((state) => ({ ...withOwnTeam(freed(state)), notice: "" }));
    return null;
  }
  const isAnswer = reply.status === 200 || REFUSALS.includes(reply.status);
  receive(withContact(isAnswer || reply.status === TOO_FAST));
  return isAnswer ? reply : null;
}

/** Sends the team's outbox in order. False if it had to stop with some unsent. @param {string} key */
async function sendOutbox(key) {
  for (;;) {
    const [parcel] = outbox(/** @type {Seated} */ (currentState().teams[key]));
    if (!parcel) return true;
    const { id, event } = parcel;
    receive(onTeam(key, (team) => offered(team, parcel)));
    const path = event ? (event.count ? "counts" : "games") : "undo";
    const simulated = currentState().teams[key].seat?.kind === "screen";
    const reply = await askAsTeam(key, path, { simulated, ...event, id });
    if (!reply) return false;
    told.version = -1;
    const error = reply.answer.error && refusalText(reply.answer.error);
    receive(onTeam(key, (team) => (error ? refused(team, parcel, error) : accepted(team, parcel))));
    if (error) receive((state) => ({ ...state, notice: error }));
  }
}

/**
 * Sends the game in progress, for the crowd's screen and so that the teacher can see who is stuck.
 * @param {string} key
 */
async function tellTable(key) {
  const team = /** @type {Seated} */ (currentState().teams[key]);
  const { entries, drawn, ended } = team[team.seat.kind];
  const table = { entries: entries.join(" "), drawn, ended };
  if (JSON.stringify(table) !== told.table && (await askAsTeam(key, "table", table)))
    told.table = JSON.stringify(table);
}

/** @param {string} key @param {import("./api.js").Feed} feed @returns {(state: State) => State} */
const withNews = (key, feed) => (state) => {
  const [{ name, events }] = feed.teams;
  const before = /** @type {Seated} */ (state.teams[key]);
  const next = onTeam(key, (old) => {
    let team = feed.kind === old.seat.kind ? old : switched(old, feed.kind);
    if (team.name !== name) team = { ...team, name };
    return events ? merged(team, events) : team;
  })(state);
  if (feed.kind !== before.seat.kind) return atOwnMachine(next);
  const [old, now] = [before, next.teams[key]].map((team) => team[feed.kind].events);
  const wasChanged = old !== now && old.length > 0;
  return wasChanged ? { ...next, notice: tr("This team's games were changed on the teacher's computer.") } : next;
};

/** The server lists the free teams. One that has been taken since keeps its place. @param {State} state @param {import("./api.js").Feed} feed */
function withTaken({ link }, feed) {
  const free = new Set(feed.teams.map(({ team }) => team));
  const taken = (link.feed?.teams ?? [])
    .filter(({ team }) => !free.has(team))
    .map((team) => ({ ...team, joined: true }));
  return { ...feed, teams: [...feed.teams, ...taken].sort((one, other) => one.team - other.team) };
}

/** @param {State} state */
const freeTeams = ({ link: { feed } }) => (feed?.joining ? feed.teams.filter(({ joined }) => !joined).length : 0);

export async function syncOnce() {
  receive(withOwnTeam);
  const key = currentState().team;
  const token = ownTeam(currentState())?.seat.token ?? "";
  if (token !== told.token) Object.assign(told, { token, version: -1, table: "" });
  if (!token) {
    const { status, answer } = await ask("teams");
    receive((state) => {
      const next = withLink(
        state,
        status === 200 ? { feed: withTaken(state, answer), online: true } : { online: false },
      );
      // Clear any refusal when more teams become free. Keep it when there are fewer, as that is often what it explains.
      return state.link.feed && freeTeams(next) > freeTeams(state) ? { ...next, notice: "" } : next;
    });
    return;
  }
  if (!(await sendOutbox(key))) return;
  await tellTable(key);
  if (!currentState().teams[key].seat?.token) return;
  const reply = await askAsTeam(key, told.version < 0 ? "feed" : `feed?since=${told.version}`);
  if (reply?.status !== 200) return;
  /** @type {import("./api.js").Feed} */
  const feed = reply.answer;
  receive(withNews(key, feed));
  Object.assign(told, { version: feed.teams[0].version, table: feed.hasTable ? told.table : "" });
}
