// A live class's projector, or an exhibit's screen for the crowd. It can change nothing.
import { kit } from "../core/kit.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { start } from "../loop.js";
import { startAfresh } from "../state/playing.js";
import { classResults } from "../state/pool.js";
import { goTo } from "../state/state.js";
import { NO_STORE } from "../state/store.js";
import { tableIn } from "../state/table.js";
import { crowdView } from "../views/crowd.js";
import { button, h, viewHeading } from "../views/dom.js";
import { framed } from "../views/frame.js";
import { character } from "../views/pictures.js";
import { pooledScreen } from "../views/projector.js";
import { tableTools, tableView } from "../views/table.js";
import { keepAsking } from "./api.js";
import { qrCode, toType } from "./code.js";
import { followOnce, liveClass, lostContact, withEmptyClass } from "./following.js";

/** @typedef {import("../state/state.js").State} State */

const ASK_EVERY_MS = 250;
const MOST_NAMES_SHOWN = 24;
const LOBBY = "projector/join";
const { isClass } = kit.live;
const AFTER_LOBBY = isClass ? "projector" : "crowd";

/** @param {State} state */
const joinedTeams = ({ link }) => link.feed?.teams.filter(({ joined }) => joined) ?? [];

/** @param {State} state */
function lobby(state) {
  const joined = joinedTeams(state);
  const isOpen = state.link.feed?.joining ?? true;
  const { name } = liveClass(state);
  let heading = isClass ? tr("Join {name}", { name }) : tr("Referee {name}", { name });
  if (!isOpen) heading = tr("Joining is closed");
  const howMany = trCount("{count} team has joined", "{count} teams have joined", joined.length);
  const steps = [
    h(
      "p",
      {},
      isClass ? tr("Scan the code with the camera, or type:") : tr("Scan it with the volunteer's tablet, or type:"),
    ),
    h("p.address", {}, toType(kit.live.join)),
  ];
  const names = joined.slice(-MOST_NAMES_SHOWN).map((team) => h("li.name", {}, teamTitle(team.name)));
  return h(
    "main.lobby",
    { key: "lobby" },
    h("div.code", {}, isOpen ? qrCode() : character("thinking")),
    h(
      "section",
      {},
      viewHeading(heading),
      isOpen && steps,
      !kit.live.isOnANetwork &&
        h("p.warning", {}, tr("This address works on this computer only. The teacher's view says what to do.")),
      isClass && h("h3", { "data-say": true }, howMany),
      h("ul.joined", {}, isClass && names),
      button(isClass ? tr("Show the pooled {boxes}") : tr("Show the game"), goTo(AFTER_LOBBY), { class: "main" }),
    ),
  );
}

/** @param {State} state */
function pooled(state) {
  const isOpen = state.link.feed?.joining;
  const saved = liveClass(state);
  const games = classResults(saved).length;
  return pooledScreen(state, saved, {
    hint: `${state.link.latest} ${trCount("{count} game so far.", "{count} games so far.", games)}`,
    address: isOpen ? tr("Join at {address}", { address: toType(kit.live.join) }) : "",
    first: isOpen && button(tr("Show the code"), goTo(LOBBY)),
    corner: isOpen && h("div.corner", {}, qrCode()),
  });
}

/** @param {State} state */
function view(state) {
  const table = tableIn(state);
  const frame = { tabs: {}, warning: lostContact(state) };
  if (state.view === "crowd") return framed(state, crowdView(state, table), frame);
  if (!table) return framed(state, state.view === LOBBY ? lobby(state) : pooled(state), frame);
  const menu = () => [...tableTools(state, table), button(tr("Start afresh"), startAfresh)];
  return framed(state, tableView(state, table, null), { ...frame, menu });
}

/**
 * Leaves the joining screen at the first result, unless the teacher has gone back to it. At an exhibit, that screen
 * shows whenever no volunteer has joined.
 * @param {State} before @param {State} after
 */
function leavingLobby(before, after) {
  const hasResult = !after.projected && after.link.latest !== "" && liveClass(after) !== liveClass(before);
  const isJoined = !isClass && joinedTeams(after).length > 0;
  if (!isClass && !isJoined && joinedTeams(before).length) return { ...after, view: LOBBY };
  return after.view === LOBBY && (hasResult || isJoined) ? { ...after, view: AFTER_LOBBY } : after;
}

const views = isClass ? [LOBBY, "projector", "projector/play"] : [LOBBY, "crowd"];
if (start({ views, store: NO_STORE, view }, withEmptyClass)) keepAsking(() => followOnce(leavingLobby), ASK_EVERY_MS);
