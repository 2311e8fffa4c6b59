// Games that have not reached the logbook. None is ever dropped: each is sent, or can be downloaded.
import { gamesIn, numberedAfter } from "../core/events.js";
import { refusalText, teamTitle, tr, trCount, trLater } from "../core/words.js";
import { teamCsv } from "../results/writing.js";
import { fileName } from "../state/files.js";
import { set, show } from "../state/state.js";
import { button, h, noticeLine, viewHeading } from "../views/dom.js";
import { character } from "../views/pictures.js";
import { outbox, refused, unsentBy, withSeat } from "./seat.js";
import { onTeam, seatedTeams } from "./syncing.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */
/** @typedef {import("./seat.js").Seated} Seated */

/** @param {string} name @param {import("../core/events.js").Event[]} events @param {Action} kept */
const download = (name, events, kept = set({}), file = teamTitle(name)) =>
  show({ kind: "download", name: fileName(file), text: teamCsv(name, events), notes: [], kept });

/** @param {string} key @returns {Action} */
const forgetRefused = (key) => (state) => ({
  ...onTeam(key, (team) => withSeat(team, { refused: [] }))(state),
  dialog: null,
});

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
  const aside = numberedAfter([], gamesIn(seat.refused.map(({ event }) => event)));
  const lines = [
    ...(waiting ? waitingInWords(team, waiting) : []),
    ...new Set(seat.refused.map(({ why }) => tr("Refused: {why}", { why: refusalText(why) }))),
  ];
  /** @type {[string, Action][]} */
  const offers = [];
  if (waiting) offers.push([tr("Download all games"), download(name, team[seat.kind].events)]);
  if (aside.length)
    offers.push([
      tr("Download refused games"),
      download(name, aside, forgetRefused(key), tr("{name} (refused)", { name })),
    ]);
  else if (seat.refused.length) offers.push([tr("Clear the list"), forgetRefused(key)]);
  return show({ kind: "report", title: tr("Not sent"), lines, offers });
}

/** Whether this machine's games have reached the logbook. @param {State} state @param {Seated} team */
export function sendingStatus(state, team) {
  const [waiting, aside] = [outbox(team).length, team.seat.refused.length];
  // Every game waits a moment before it is sent, so warn only if the server can't be reached.
  const isHeldUp = waiting > 0 && !state.link.online;
  if (isHeldUp || aside) {
    const label = isHeldUp
      ? tr("{number} not sent yet", { number: waiting })
      : tr("{number} refused", { number: aside });
    return button(label, unsentReport(state.team, team), { class: "unkept", id: "sending" });
  }
  let words = waiting ? tr("Sending…") : tr("All sent");
  if (!state.link.online) words = tr("Offline. Play on");
  return h("span.sending", { id: "sending" }, words);
}

/** The unsent games of teams that this device no longer has, and any that were saved as practice. @param {State} state */
export const leftovers = (state) =>
  seatedTeams(state).flatMap(([key, team]) => {
    const gaps = { name: teamTitle(team.name) };
    const hasUnsent = key !== state.team && outbox(team).length + team.seat.refused.length > 0;
    const practice = team[team.seat.kind === "real" ? "screen" : "real"].events;
    return [
      hasUnsent && button(tr("Games not sent by {name}", gaps), unsentReport(key, team)),
      practice.length > 0 && button(tr("Download practice games"), download(team.name, practice)),
    ];
  });

/** @param {State} state @param {Seated} team @returns {import("../views/dom.js").Child} */
function whoseGames({ team: key, link }, team) {
  const { name, seat } = team;
  const [unsent, gaps] = [unsentBy(team), { lesson: seat.lesson ?? "" }];
  const count = gamesIn(unsent).length;
  const downloading = button(tr("Download all games"), download(name, team[seat.kind].events));
  if (seat.unsent !== "in doubt") {
    const kept = tr("This device will send what it has kept when {lesson} is on again.", gaps);
    return [h("h3", {}, tr("Not sent")), h("p", {}, kept), downloading];
  }
  const keep = onTeam(key, (now) => withSeat(now, { unsent: "kept" }));
  const why = trLater("It was played in another class.").says;
  const disown = onTeam(key, (now) => outbox(now).reduce((so, parcel) => refused(so, parcel, why), now));
  const question = count
    ? trCount("{count} game was not sent. Whose is it?", "{count} games were not sent. Whose are they?", count)
    : tr("Changes to this team's games were not sent. Whose are they?");
  return [
    h("h3", {}, question),
    button(tr("We are {lesson}: keep for {lesson}", gaps), keep),
    link.hasEnded
      ? h("p", {}, tr("Are you the new class? Then type its code above. Nothing is lost."))
      : button(tr("We are not {lesson}: don't send", gaps), disown),
    downloading,
  ];
}

/** In place of the table, while the lesson is not being served, or has games in doubt. @param {State} state @param {Seated | undefined} team */
export function endedView(state, team) {
  const { hasEnded } = state.link;
  const heading = hasEnded ? tr("This lesson has ended") : tr("This lesson is on again");
  const field = {
    id: "code",
    name: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  };
  return h(
    "main.start",
    { key: "ended" },
    h("div.prompt", {}, character("thinking"), h("div", {}, viewHeading(heading))),
    hasEnded && [
      h("label", { for: "code" }, tr("To join the new lesson, scan its QR code, or type the code on the projector.")),
      h("form.field", { action: "/" }, h("input", field), h("button.main", {}, tr("Join"))),
    ],
    noticeLine(state.notice),
    team && outbox(team).length > 0 && whoseGames(state, team),
    leftovers(state),
  );
}
