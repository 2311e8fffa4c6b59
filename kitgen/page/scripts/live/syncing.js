// A tablet's side of the conversation: send what is new, and hear what has changed.
import { kit } from "../core/kit.js";
import { refusalText, tr } from "../core/words.js";
import { currentState, receive } from "../loop.js";
import { withBoxesChecked } from "../state/boxes.js";
import { AT_REST } from "../state/state.js";
import { tableIn } from "../state/table.js";
import { ask, contactBy, NOT_SERVED, REFUSALS, withLink } from "./api.js";
import { accepted, merged, offered, outbox, refused, switched, withSeat } from "./seat.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("./seat.js").Seated} Seated */

const NO_TEAM = 401;

/** Every team that this device has had. @param {State} state */
export const seatedTeams = (state) =>
  /** @type {[string, Seated][]} */ (Object.entries(state.teams).filter(([, team]) => team.seat));

/** @param {State} state @returns {Seated | undefined} */
export const ownTeam = (state) => seatedTeams(state).find(([key]) => key === state.team)?.[1];

/** A device has one team at a time, in all its tabs. @param {State} state @returns {State} */
export function withOwnTeam(state) {
  const team = seatedTeams(state).find(([, { seat }]) => seat.token)?.[0] ?? "";
  return team === state.team ? state : { ...state, ...AT_REST, team, sheet: "" };
}

/** @param {string} key @param {(team: Seated) => Seated} change @returns {(state: State) => State} */
export const onTeam = (key, change) => (state) => {
  const team = /** @type {Seated} */ (state.teams[key]);
  const next = change(team);
  return next === team ? state : { ...state, teams: { ...state.teams, [key]: next } };
};

/** A change to the team's record from the server. Real boxes must follow it. @param {State} before @param {State} after @param {string} notice */
function overruled(before, after, notice) {
  const table = tableIn(before);
  return table ? withBoxesChecked(table, { ...after, notice }, notice) : after;
}

/** The version of the team's record that was last heard, and the table that was last told. */
const told = { token: "", version: -1, table: "", isInTouch: false };

/** @param {Seated} team */
const doubted = (team) => (team.seat.unsent || !outbox(team).length ? team : withSeat(team, { unsent: "in doubt" }));

/** @param {string} key @param {number} status @returns {(state: State) => State} */
const withContact = (key, status) => (state) => {
  const next = withLink(state, contactBy(status));
  if (status === NOT_SERVED)
    return onTeam(key, doubted)(state.link.hasEnded ? next : { ...next, ...AT_REST, notice: "" });
  const notice = tr("The teacher's computer isn't answering. Play on, and keep this page open: your games are safe.");
  return state.link.online && !next.link.online ? { ...next, notice } : next;
};

/**
 * Asks the server with the team's token. Null if the team was freed, or if the request must be tried again later.
 * @param {string} key @param {string} path @param {object} [body]
 */
async function askAsTeam(key, path, body) {
  const token = currentState().teams[key].seat?.token;
  const reply = await ask(path, body, token);
  receive(withContact(key, reply.status));
  told.isInTouch &&= currentState().link.online;
  if (reply.status === NO_TEAM && currentState().teams[key].seat?.token === token) {
    const freed = onTeam(key, (team) => withSeat(team, { token: "" }));
    const notice = tr("The teacher has freed your team from this device.");
    receive((state) => ({ ...withOwnTeam(freed(state)), notice }));
  }
  return reply.status === 200 || REFUSALS.includes(reply.status) ? reply : null;
}

/** Sends the team's outbox in order. False if it had to stop with some unsent. @param {string} key */
async function sendOutbox(key) {
  for (;;) {
    const team = /** @type {Seated} */ (currentState().teams[key]);
    const [parcel] = outbox(team);
    if (!parcel || team.seat.unsent === "in doubt") return true;
    const { id, event } = parcel;
    receive(onTeam(key, (now) => offered(now, parcel)));
    const path = event ? (event.count ? "counts" : "games") : "undo";
    const reply = await askAsTeam(key, path, { simulated: team.seat.kind === "screen", ...event, id });
    if (!reply) return false;
    told.version = -1;
    const { error } = reply.answer;
    const answered = onTeam(key, (now) => (error ? refused(now, parcel, error) : accepted(now, parcel)));
    receive((state) => (error ? overruled(state, answered(state), refusalText(error)) : answered(state)));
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

/** @param {Seated} team @param {import("./api.js").Feed} feed */
function withSettings(team, { plays, name: lesson, teamCount: teams, teams: [{ name }] }) {
  const unsent = outbox(team).length ? team.seat.unsent : undefined;
  const next = withSeat({ ...team, name }, { plays, lesson, teams, unsent });
  return team.name === name && JSON.stringify(team.seat) === JSON.stringify(next.seat) ? team : next;
}

/** Somebody who counts a box moves no beads. @param {Seated["real"]["events"]} old @param {Seated["real"]["events"]} now */
const isOnlyRecounted = (old, now) =>
  now.length > old.length &&
  now.every((event, place) =>
    place < old.length ? event === old[place] : /^\w+ [^ ]+=|^done$/.test(event.count ?? ""),
  );

/** @param {string} key @param {import("./api.js").Feed} feed @returns {(state: State) => State} */
const withNews = (key, feed) => (state) => {
  const [{ events }] = feed.teams;
  const before = /** @type {Seated} */ (state.teams[key]);
  const isSwitch = feed.kind !== before.seat.kind;
  const next = onTeam(key, (old) => {
    const team = withSettings(isSwitch ? switched(old, feed.kind) : old, feed);
    return events ? merged(team, events) : team;
  })(withLink(state, { feed: { ...feed, teams: [] } }));
  if (isSwitch) return { ...next, ...AT_REST };
  const [old, now] = [before, next.teams[key]].map((team) => team[feed.kind].events);
  const notice = tr("This team's games were changed on the teacher's computer.");
  return old !== now && old.length > 0 && !isOnlyRecounted(old, now) ? overruled(state, next, notice) : next;
};

/** After a gap, and before anything is sent: another class may have had this tablet meanwhile. @param {string} key */
async function getInTouch(key) {
  const reply = await askAsTeam(key, "feed");
  if (reply?.status !== 200) return;
  const { sitting } = reply.answer;
  receive(
    onTeam(key, (team) => {
      if (team.seat.sitting === sitting) return team;
      return withSeat(team.seat.sitting === undefined ? team : doubted(team), { sitting });
    }),
  );
  told.isInTouch = true;
}

/** One round for a device that has a team. */
export async function syncTeam() {
  const key = currentState().team;
  const seat = () => currentState().teams[key].seat;
  if (seat()?.token !== told.token)
    Object.assign(told, { token: seat()?.token, version: -1, table: "", isInTouch: false });
  if (!told.isInTouch) await getInTouch(key);
  if (!told.isInTouch || !(await sendOutbox(key))) return;
  await tellTable(key);
  if (!seat()?.token) return;
  const reply = await askAsTeam(key, told.version < 0 ? "feed" : `feed?since=${told.version}`);
  if (reply?.status !== 200) return;
  /** @type {import("./api.js").Feed} */
  const feed = reply.answer;
  // A change of kind clears the record, and an undo in doubt may be dropped. Then all of it must be asked for again.
  const version = feed.kind === seat()?.kind && seat()?.unsent !== "in doubt" ? feed.teams[0].version : -1;
  receive(withNews(key, feed));
  Object.assign(told, { version, table: feed.hasTable ? told.table : "" });
}

/** The class and the team, which every screen of a tablet names. @param {State} state */
export function whoIn(state) {
  const team = ownTeam(state);
  const lesson = team?.seat.lesson ?? kit.live.name;
  if (!team || !kit.live.isClass) return lesson;
  const number = String(teamNumberIn(state.team));
  return [lesson, tr("Team {number}", { number }), team.name !== number && team.name].filter(Boolean).join(" · ");
}

/** @param {string} key */
export const teamNumberIn = (key) => Number(key.split("/")[1]);
