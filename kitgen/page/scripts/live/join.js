// A pupil's or a volunteer's page in a live class: the same table as offline, whose games go to the logbook.
import { gamesIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { start } from "../loop.js";
import { teamCsv } from "../results/writing.js";
import { fileName } from "../state/files.js";
import { set, show } from "../state/state.js";
import { browserStore } from "../state/store.js";
import { kindOf, tableIn } from "../state/table.js";
import { downloadTeam } from "../state/teams.js";
import { button, h, viewHeading } from "../views/dom.js";
import { framed } from "../views/frame.js";
import { insideView } from "../views/inside.js";
import { labelCheck } from "../views/label-check.js";
import { character } from "../views/pictures.js";
import { tableTools, tableView } from "../views/table.js";
import { keepAsking, sendRequest } from "./api.js";
import { paperView } from "./paper.js";
import { outbox } from "./seat.js";
import { atOwnMachine, forgetRefused, join, ownTeam, seatedTeams, syncOnce, withOwnTeam } from "./syncing.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */
/** @typedef {import("./seat.js").Seated} Seated */

const ASK_EVERY_MS = 1500;
const MOST_NUMBERS_OFFERED = 40;

/** @param {string} name @param {import("../core/events.js").Event[]} events @param {Action} kept */
const download = (name, events, kept, file = teamTitle(name)) =>
  show({ kind: "download", name: fileName(file), text: teamCsv(name, events), notes: [], kept });

/** @param {Seated} team @param {number} waiting */
function waitingInWords({ seat }, waiting) {
  if (!seat.token)
    return [tr("They are sent if this device joins that team again. If not, download them for the teacher.")];
  const safe = trCount(
    "Your games are safe. Keep this page open, and {count} change will be sent by itself when the Wi-Fi is back.",
    "Your games are safe. Keep this page open, and {count} changes will be sent by themselves when the Wi-Fi is back.",
    waiting,
  );
  return [safe, tr("Download them only if the lesson ends first.")];
}

/** What has not reached the logbook, with a file for each kind of it. @param {string} key @param {Seated} team */
function unsentReport(key, team) {
  const { name, seat } = team;
  const waiting = outbox(team).length;
  const aside = gamesIn(seat.refused.map(({ event }) => event)).map((game, at) => ({
    ...game,
    number: at + 1,
  }));
  const lines = [
    ...(waiting ? waitingInWords(team, waiting) : []),
    ...new Set(seat.refused.map(({ why }) => tr("Refused: {why}", { why }))),
  ];
  /** @type {[string, Action][]} */
  const offers = [];
  if (waiting) offers.push([tr("Download all games"), download(name, team[seat.kind].events, set({}))]);
  if (aside.length)
    offers.push([
      tr("Download refused games"),
      download(name, aside, forgetRefused(key), tr("{name} (refused)", { name })),
    ]);
  else if (seat.refused.length) offers.push([tr("Clear the list"), forgetRefused(key)]);
  return show({ kind: "report", title: tr("Not sent"), lines, offers });
}

/** Whether this machine's games have reached the logbook. @param {State} state @param {Seated} team */
function sendingStatus(state, team) {
  const [waiting, refused] = [outbox(team).length, team.seat.refused.length];
  // Every game waits a moment before it is sent, so warn only if the server can't be reached.
  const isHeldUp = waiting > 0 && !state.link.online;
  if (isHeldUp || refused) {
    const label = isHeldUp
      ? tr("{number} not sent yet", { number: waiting })
      : tr("{number} refused", { number: refused });
    return button(label, unsentReport(state.team, team), { class: "unkept", id: "sending" });
  }
  let words = waiting ? tr("Sending…") : tr("All sent");
  if (!state.link.online) words = tr("No Wi-Fi. Play on");
  if (kindOf(state) !== team.seat.kind) words = tr("Practice only");
  return h("span.sending", { id: "sending" }, words);
}

/** The unsent games of teams that this device no longer has. @param {State} state */
const leftovers = (state) =>
  seatedTeams(state)
    .filter(([key, team]) => key !== state.team && outbox(team).length + team.seat.refused.length > 0)
    .map(([key, team]) =>
      button(tr("Games not sent by {name}", { name: teamTitle(team.name) }), unsentReport(key, team)),
    );

/** @param {State} state */
function joinView(state) {
  const { feed, online } = state.link;
  const { isClass, name } = kit.live;
  /** @type {Action} */
  const joinAsTyped = (now, typed) => join(typed.name)(now, typed);
  const disabled = feed?.joining === false;
  const form = [
    h("label", { for: "name" }, tr("Make up a team name. Don't use your own names.")),
    h(
      "div.field",
      {},
      h("input", { id: "name", name: "name", maxlength: 60, autocomplete: "off", enter: joinAsTyped }),
      button(tr("Join"), joinAsTyped, { class: "main", disabled }),
    ),
  ];
  // A team that is taken stays in the list, disabled, so that the buttons don't move as somebody taps.
  const picks = (feed?.teams ?? [])
    .filter((team) => team.name !== String(team.team) || team.team <= MOST_NUMBERS_OFFERED)
    .map((team) =>
      button(h("span.name", {}, teamTitle(team.name)), join(team.name), { disabled: team.joined || disabled }),
    );
  let notice =
    state.notice || (seatedTeams(state).length ? tr("The teacher has freed your team from this device.") : "");
  if (disabled) notice = tr("Joining is closed. Ask the teacher to open it.");
  if (!online) notice = tr("This page can't reach the teacher's computer. Is it on the right Wi-Fi?");
  const heading = viewHeading(isClass ? tr("Join {name}", { name }) : name);
  const about = isClass ? tr("One device for each team.") : tr("One device referees this machine.");
  return h(
    "main.start",
    { key: "join" },
    h("div.prompt", {}, character("happy"), h("div", {}, heading, h("p", {}, about))),
    isClass ? form : button(tr("Referee on this device"), join(name), { class: "main", disabled }),
    h("p.note.tall", { "data-say": true, class: notice && "notice" }, notice),
    leftovers(state),
    isClass && picks.length > 0 && [h("h3", {}, tr("Or pick your team")), h("div.picks", {}, picks)],
    feed?.kind === "real" && labelCheck(),
  );
}

/** @param {State} state */
function view(state) {
  const [team, table] = [ownTeam(state), tableIn(state)];
  if (!team || !table) return framed(state, joinView(state), { tabs: {} });
  const keeping = sendingStatus(state, team);
  const viewFor = state.view.endsWith("/inside") ? insideView : state.view === "paper" ? paperView : tableView;
  const tabs = { referee: tr("Referee"), paper: tr("Paper game"), play: tr("On screen") };
  const menu = () => [
    ...(state.view === "paper" ? [] : tableTools(state, table)),
    button(tr("Download results"), downloadTeam),
    ...leftovers(state),
  ];
  return framed(state, viewFor(state, table, keeping), { tabs, menu });
}

let syncNow = () => {};
const app = {
  views: ["referee", "referee/inside", "paper", "play", "play/inside"],
  store: browserStore(),
  view,
  /** @param {State} before @param {State} after */
  acted: (before, after) => sendRequest(before, after).then(syncNow),
};
if (start(app, (state) => (location.hash ? withOwnTeam(state) : atOwnMachine(withOwnTeam(state))))) {
  syncNow = keepAsking(syncOnce, ASK_EVERY_MS);
  addEventListener("online", syncNow);
}
