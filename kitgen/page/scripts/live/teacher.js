// The teacher's view of a live class: who needs help, putting things right, and what to do if nobody can connect.
import { gamesIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { last } from "../core/lists.js";
import { machineOf } from "../core/machine.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { start } from "../loop.js";
import { askToRename, set, show } from "../state/state.js";
import { NO_STORE } from "../state/store.js";
import { undoButton } from "../views/bar.js";
import { classStatus, gamesInWords, teamRow, warningFor } from "../views/class.js";
import { button, h, list, newWindow, noticeLine } from "../views/dom.js";
import { framed } from "../views/frame.js";
import { outlook } from "../views/inside.js";
import { finaleInWords, standing } from "../views/progress.js";
import { scoreSheet } from "../views/sheet.js";
import { playsInWords } from "../views/table.js";
import { keepAsking, requesting, sendRequest, withLink } from "./api.js";
import { toType } from "./code.js";
import { keepSecret } from "./finale.js";
import { followOnce, liveClass, lostContact, withEmptyClass } from "./following.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */
/** @typedef {import("./api.js").Feed} Feed */
/** @typedef {import("./api.js").TeamNews} TeamNews */

const ASK_EVERY_MS = 700;
const SILENT_SECONDS = 15;
const STUCK_SECONDS = 180;
const { isClass, hasDice, finale } = kit.live;
/** @type {import("../state/table.js").Plays[]} */
const WAYS_TO_PLAY = hasDice ? ["real", "dice", "screen"] : ["real", "screen"];

/** @param {string} path @param {object} body @param {string} notice */
const change = (path, body, notice) =>
  requesting({ path, body, done: (state) => ({ ...state, dialog: null, notice }) });

/** A change to a game, which Undo can take back. @param {{team: number, game: number} & Record<string, unknown>} body @param {string} notice */
const changeGame = (body, notice) =>
  requesting({
    path: "games",
    body,
    done: (state, { undo: id }) =>
      withLink(
        { ...state, dialog: null, notice },
        { undo: id ? [...state.link.undo, { team: body.team, game: body.game, id }] : state.link.undo },
      ),
  });

/** A step that the server refuses is dropped too, so that the ones before it can still be reached. @type {Action} */
function undoChange(state, typed) {
  const step = last(state.link.undo);
  if (!step) return state;
  const name = state.link.feed?.teams[step.team - 1].name ?? "";
  const notice = tr("Took back the change to game {number} of team {name}.", { number: step.game, name });
  return change("undo", step, notice)(withLink(state, { undo: state.link.undo.slice(0, -1) }), typed);
}

/** @param {TeamNews} news */
const isOutOfContact = ({ joined, silent = Infinity }) => joined && silent > SILENT_SECONDS;

/** @param {TeamNews} news @returns {[string, string]} How its device is doing, and a flag if it needs a visit. */
function presence(news) {
  const { joined, idle = 0 } = news;
  if (!joined) return [tr("Not joined"), ""];
  if (isOutOfContact(news)) return [tr("Asleep, or off the Wi-Fi"), tr("No contact")];
  if (idle < STUCK_SECONDS) return [tr("Playing"), ""];
  return [trCount("No move for {count} minute", "No move for {count} minutes", Math.floor(idle / 60)), tr("Stuck?")];
}

/** @param {State} state @param {Feed} feed */
function teamList(state, feed) {
  const saved = liveClass(state);
  const rows = feed.teams.map((news, place) => {
    const team = saved.teams[place];
    const [doing, flag] = presence(news);
    const sheet = String(news.team);
    // The projector knows a team by its number when names are hidden.
    const first = news.name === sheet ? doing : `${teamTitle(sheet)} · ${doing}`;
    const lines = [first, gamesInWords(team[saved.pool])];
    return teamRow(state, { sheet, name: news.name, lines, flag: (warningFor(saved, team) && tr("Check")) || flag });
  });
  const freeAll = show({
    kind: "ask",
    title: tr("Free all the teams?"),
    text: tr("Every device is sent back to the start, and each team taps its number again. All games stay."),
    yes: tr("Free them"),
    action: change("teams", { free_all: true }, tr("All the teams are free.")),
  });
  const added = tr("Added team {number}.", { number: feed.teams.length + 1 });
  const tools = [
    button(tr("Add a team"), change("teams", { add: true }, added)),
    button(tr("Free all teams"), freeAll, { disabled: !feed.teams.some(({ joined }) => joined) }),
  ];
  return h("section.teams", {}, h("ul.scrolls", {}, rows), isClass && h("div.row", {}, tools));
}

/** @param {TeamNews} news @param {import("../core/events.js").Event[]} events @returns {import("../views/sheet.js").EnterGame} */
const correcting =
  ({ team, name }, events) =>
  (game, cells) => {
    const gaps = { number: game, name: teamTitle(name) };
    // The tablet may send a game while this one is being chosen, so the server is told which was on the screen.
    const id = events.find(({ number }) => number === game)?.id ?? "";
    if (cells)
      return changeGame(
        { team, game, id, ...cells },
        id ? tr("Corrected game {number} of {name}.", gaps) : tr("Added a game for {name}.", gaps),
      );
    const action = changeGame({ team, game, id }, tr("Removed game {number} of {name}.", gaps));
    const text = tr("Later games stay, and keep their numbers.");
    return show({ kind: "ask", title: tr("Remove game {number} of {name}?", gaps), text, yes: tr("Remove"), action });
  };

/** @param {State} state @param {Feed} feed @param {TeamNews} news */
function sheet(state, feed, news) {
  const { team, name } = news;
  const gaps = { name: teamTitle(name) };
  /** @type {Action} */
  const rename = (now, typed) => change("teams", { team, name: typed["new name"] }, tr("Renamed."))(now, typed);
  const free = show({
    kind: "ask",
    title: tr("Free {name}?", gaps),
    text: tr("Its device is sent back to the start, and any device can then take the team. Its games stay."),
    yes: tr("Free it"),
    action: change("teams", { team, free: true }, tr("{name} is free.", gaps)),
  });
  const events = liveClass(state).teams[team - 1][feed.kind];
  return scoreSheet({
    name,
    events,
    enterGame: correcting(news, events),
    next: set({ sheet: String((team % feed.teams.length) + 1) }),
    tools: [
      undoButton(undoChange, state.link.undo.length > 0),
      button(tr("Rename team"), askToRename(gaps.name, rename)),
      button(tr("Free the team, for another device"), free, { disabled: !news.joined }),
    ],
    inOrder: true,
  });
}

/** @param {string} label @param {string} setting @param {string | boolean} now @param {[string, string | boolean][]} choices */
const choiceRow = (label, setting, now, choices) =>
  h(
    "div.setting",
    { role: "group", "aria-label": label },
    h("span", { "aria-hidden": "true" }, label),
    choices.map(([words, value]) =>
      button(words, change("settings", { [setting]: value }, ""), { "aria-pressed": String(value === now) }),
    ),
  );

function connectionHelp() {
  const { otherAddresses, isOnANetwork } = kit.live;
  return [
    h("h3", {}, tr("If nobody can connect")),
    !isOnANetwork &&
      h(
        "p.warning",
        {},
        tr("Only this computer can reach this address. Join the Wi-Fi, and start “kitgen serve” again without --host."),
      ),
    list([
      tr(
        "The firewall: if this computer asks whether Python may accept connections, allow it. A school laptop may need its manager.",
      ),
      tr("Another network: the tablets and this computer must be on the same Wi-Fi, with no VPN."),
      tr(
        "Client isolation: school and guest Wi-Fi often stop devices from seeing each other. Only its manager can change that.",
      ),
    ]),
    h(
      "p",
      {},
      otherAddresses.length
        ? tr("This computer has other addresses. Try typing these:")
        : tr("This computer has no other address to try."),
    ),
    otherAddresses.length > 0 && list(otherAddresses.map(toType)),
    h("h3", {}, tr("Ways round")),
    list([
      tr(
        "Turn on a hotspot on a phone or on this computer, join it from here and from the tablets, and start “kitgen serve” again.",
      ),
      tr("Have the teams call out their results. Choose a team here and tap its games in: the projector follows."),
    ]),
  ];
}

/** @param {State} state @param {Feed} feed */
function summary(state, feed) {
  const saved = liveClass(state);
  const problems = saved.teams.map((team) => warningFor(saved, team)).filter(Boolean);
  const [, headline, trend] = standing(saved);
  const figures = [
    h("h3", {}, isClass ? tr("All the teams' machines, pooled") : tr("The machine")),
    isClass
      ? h("p", {}, h("b", {}, headline), h("br", {}), trend)
      : outlook(machineOf(saved.teams[0]?.[saved.pool] ?? [])),
    gamesIn(saved.screen.events).length > 0 && h("p", {}, finaleInWords(gamesIn(saved.screen.events).length)),
  ];
  return h(
    "section.summary.scrolls",
    { tabindex: 0, "aria-label": tr("Settings and help") },
    choiceRow(
      tr("How the teams play"),
      "plays",
      feed.plays,
      WAYS_TO_PLAY.map((plays) => [playsInWords(plays), plays]),
    ),
    choiceRow(tr("Joining"), "joining", feed.joining, [
      [tr("Open"), true],
      [tr("Closed"), false],
    ]),
    isClass &&
      choiceRow(tr("Names on the projector"), "show_names", feed.showNames, [
        [tr("Hidden"), false],
        [tr("Shown"), true],
      ]),
    h("p.to-type", {}, tr("Tablets join at {address}", { address: toType(kit.live.join) })),
    problems.length > 0 &&
      h(
        "div.warning",
        {},
        list(problems),
        h("p", {}, tr("Ask the team what happened. Then choose it here, and correct the game.")),
      ),
    // Until somebody has joined, the help comes first.
    feed.teams.some(({ joined }) => joined) ? [...figures, ...connectionHelp()] : [...connectionHelp(), ...figures],
  );
}

/** @param {import("../state/saves.js").SavedClass} saved @param {TeamNews} news */
function cautionFor(saved, news) {
  if (!isOutOfContact(news)) return warningFor(saved, saved.teams[news.team - 1]);
  return tr("Its tablet may have games still to send. If you add those here, give them the same numbers.");
}

/** @param {State} state */
function view(state) {
  const { feed } = state.link;
  const saved = liveClass(state);
  const open = feed?.teams.find(({ team }) => String(team) === state.sheet);
  const joined = feed?.teams.filter((team) => team.joined).length ?? 0;
  const main = h(
    "main.desk.class.teacher",
    { key: "teacher" },
    classStatus(saved, h("span.sending", {}, tr("{number} joined", { number: joined }))),
    h(
      "div.panes",
      { class: open && "with-sheet" },
      feed && [teamList(state, feed), open ? sheet(state, feed, open) : summary(state, feed)],
    ),
    noticeLine(state.notice, (open && cautionFor(saved, open)) || tr("Keep this view off the projector.")),
    h(
      "div.bar.even",
      {},
      newWindow(
        isClass ? tr("Open the projector") : tr("Open a screen for the crowd"),
        kit.live.projector + (finale ? `#key=${finale}` : ""),
      ),
      h("a.button", { href: "results.csv", download: "" }, tr("Download results (CSV)")),
      h("a.button", { href: "report.pdf", download: "" }, tr("Download the report (PDF)")),
    ),
  );
  const ended = tr(
    "This view has closed, as it does when “kitgen serve” stops. Press Enter in the terminal for a new one.",
  );
  return framed(state, main, { tabs: {}, warning: state.link.hasEnded ? ended : lostContact(state) });
}

if (finale) keepSecret(finale);
let askNow = () => {};
/** @param {State} before @param {State} after */
const acted = (before, after) => sendRequest(before, after).then(askNow);
if (start({ views: ["class"], store: NO_STORE, view, acted }, withEmptyClass))
  askNow = keepAsking(followOnce, ASK_EVERY_MS);
