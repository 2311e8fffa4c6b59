// A live class's projector, or an exhibit's screen for the crowd. Only its finale changes anything.
import { kit } from "../core/kit.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { start } from "../loop.js";
import { undoInClass } from "../state/class-steps.js";
import { classResults } from "../state/pool.js";
import { goTo, show } from "../state/state.js";
import { tableIn } from "../state/table.js";
import { crowdView } from "../views/crowd.js";
import { button, h, viewHeading } from "../views/dom.js";
import { framed } from "../views/frame.js";
import { MOST_AT_ONCE } from "../views/inside.js";
import { character } from "../views/pictures.js";
import { pooledScreen } from "../views/projector.js";
import { playsInWords, tableTools, tableView } from "../views/table.js";
import { keepAsking, withLink } from "./api.js";
import { joinCode, qrCode, toType } from "./code.js";
import { FINALE_STORE, finaleSecret, keepSecret, sendFinale } from "./finale.js";
import { finaleIn, followOnce, latestInWords, liveClass, lostContact, withEmptyClass } from "./following.js";
import { outbox } from "./seat.js";

/** @typedef {import("../state/state.js").State} State */

const ASK_EVERY_MS = 250;
const MOST_NAMES_SHOWN = 24;
const LOBBY = "projector/join";
const { isClass } = kit.live;
const POOLED = kit.boxes.length > MOST_AT_ONCE ? "projector/graph" : "projector";
const AFTER_LOBBY = isClass ? POOLED : "crowd";

/** @param {State} state */
const joinedTeams = ({ link }) => link.feed?.teams.filter(({ joined }) => joined) ?? [];

/** @param {State} state */
function lobby(state) {
  const joined = joinedTeams(state);
  const isOpen = state.link.feed?.joining ?? true;
  const [{ name }, plays] = [liveClass(state), isClass && state.link.feed?.plays];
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
    isClass && h("p", {}, tr("Then tap the number on your team's sheet.")),
    h(
      "p.soft",
      {},
      tr("The code is {code}.", { code: joinCode() }),
      plays && ` ${tr("How we play: {how}.", { how: playsInWords(plays) })}`,
    ),
  ];
  const names = joined
    .slice(-MOST_NAMES_SHOWN)
    .map((team) =>
      h(
        "li.name",
        {},
        team.name === String(team.team) ? teamTitle(team.name) : `${teamTitle(String(team.team))} · ${team.name}`,
      ),
    );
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
      button(isClass ? tr("Show the class's machine") : tr("Show the game"), goTo(AFTER_LOBBY), { class: "main" }),
    ),
  );
}

function endedScreen() {
  const words = [viewHeading(tr("This lesson has ended")), h("p", {}, tr("The next one has a window of its own."))];
  return h("main.lobby", { key: "ended" }, h("div.code", {}, character("thinking")), h("section", {}, words));
}

const howToTeach = () => tr("To play the class's machine, choose “Open the projector” in the teacher's view.");

/** @type {import("../state/state.js").Action} */
const playFinale = (state, typed) => {
  const lines = [tr("This screen only shows the class. A game here would change its machine."), howToTeach()];
  const action = finaleSecret()
    ? goTo("projector/play")
    : show({ kind: "report", title: tr("Ask the teacher"), lines });
  return action(withLink(state, { latest: null }), typed);
};

/** @param {State} state */
function pooled(state) {
  const isOpen = state.link.feed?.joining;
  const saved = liveClass(state);
  const games = classResults(saved).length;
  return pooledScreen(state, saved, {
    name: saved.name,
    hint: `${latestInWords(state)} ${trCount("{count} game so far.", "{count} games so far.", games)}`,
    address: isOpen ? tr("Join at {address}", { address: toType(kit.live.join) }) : "",
    first: [
      isOpen && button(tr("Show the code"), goTo(LOBBY)),
      saved.undo.length > 0 && button(tr("Undo our game"), undoInClass),
    ],
    play: playFinale,
    corner: isOpen && h("div.corner", {}, qrCode()),
  });
}

/** @param {State} state */
function view(state) {
  const table = tableIn(state);
  const isStuck = !finaleSecret() && outbox(finaleIn(state)).length > 0;
  const stuck = isStuck ? `${tr("A game from here is not in the logbook yet.")} ${howToTeach()}` : "";
  // Its code is dead, and must not stay up for the next class to type.
  if (state.link.hasEnded) return framed(state, endedScreen(), { tabs: {}, who: liveClass(state).name });
  const frame = { tabs: {}, warning: lostContact(state) || stuck };
  if (state.view === "crowd") return framed(state, crowdView(state, table), frame);
  if (state.view === LOBBY) return framed(state, lobby(state), frame);
  if (!table) return framed(state, pooled(state), frame);
  return framed(state, tableView(state, table, null), { ...frame, menu: () => tableTools(state, table) });
}

/**
 * Leaves the joining screen at the first result, unless the teacher has gone back to it. At an exhibit, that screen
 * shows whenever no volunteer has joined.
 * @param {State} before @param {State} after
 */
function leavingLobby(before, after) {
  const hasResult = !after.projected && after.link.latest && liveClass(after) !== liveClass(before);
  const isJoined = !isClass && joinedTeams(after).length > 0;
  if (!isClass && !isJoined && joinedTeams(before).length) return { ...after, view: LOBBY };
  return after.view === LOBBY && (hasResult || isJoined) ? { ...after, view: AFTER_LOBBY } : after;
}

/** The finale's own address is no way round its secret. @param {State} state */
const settled = (state) =>
  state.view === "projector/play" && !finaleSecret() && !outbox(finaleIn(state)).length
    ? { ...state, view: POOLED }
    : state;

async function followAndSend() {
  await sendFinale();
  await followOnce(leavingLobby);
}

// The page's own address takes the place of this as soon as it is drawn.
if (location.hash.startsWith("#key=")) keepSecret(location.hash.slice("#key=".length));
const views = isClass ? [LOBBY, "projector", "projector/graph", "projector/play"] : [LOBBY, "crowd"];
if (start({ views, store: FINALE_STORE, view, settled }, (state) => settled(withEmptyClass(state))))
  keepAsking(followAndSend, ASK_EVERY_MS);
