// A pupil's or a volunteer's page in a live class: the same table as offline, whose games go to the logbook.
import { kit } from "../core/kit.js";
import { isUnbeatable } from "../core/odds.js";
import { moveInWords, tr } from "../core/words.js";
import { currentState, receive, start } from "../loop.js";
import { browserStore } from "../state/store.js";
import { tableIn } from "../state/table.js";
import { downloadTeam } from "../state/teams.js";
import { button } from "../views/dom.js";
import { framed } from "../views/frame.js";
import { insideView } from "../views/inside.js";
import { tableTools, tableView } from "../views/table.js";
import { keepAsking, sendRequest } from "./api.js";
import { liveChallenge, poolFrom, printedChallenge } from "./challenge.js";
import { earlierButtons, withEarlierLessons } from "./earlier.js";
import { askToLeave, joinView, lookForTeams } from "./joining.js";
import { outbox } from "./seat.js";
import { ownTeam, syncTeam, teamNumberIn, whoIn, withOwnTeam } from "./syncing.js";
import { endedView, leftovers, sendingStatus } from "./unsent.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/table.js").Table} Table */

const ASK_EVERY_MS = 1500;

/** The class's machine, while it is known. @param {State} state */
const poolIn = ({ link: { online, feed } }) => (online && feed?.pool ? poolFrom(feed.pool) : null);

/** @param {State} state @returns {(table: Table) => import("../views/story.js").Advice | null} */
const challengeIn =
  (state) =>
  ({ machine, game }) => {
    const [pool, team] = [poolIn(state), teamNumberIn(state.team)];
    const move = pool
      ? liveChallenge(machine, pool, team, game.board)
      : printedChallenge(machine.games, team, ownTeam(state)?.seat.teams ?? team, game.board);
    const gaps = { move: moveInWords(move) };
    const words =
      kit.moveSquares === 2
        ? tr("Challenge: play the arrow, {move}, to hunt for the machine's mistakes.", gaps)
        : tr("Challenge: tap the star, {move}, to hunt for the machine's mistakes.", gaps);
    return { move, words: move ? words : tr("No challenge for this move: play as you like.") };
  };

/** @param {State} state */
function view(state) {
  const { isClass } = kit.live;
  const [team, table, frame] = [ownTeam(state), tableIn(state), { tabs: {}, who: whoIn(state) }];
  const isInDoubt = team?.seat.unsent === "in doubt" && outbox(team).length > 0;
  if (state.link.hasEnded || isInDoubt) return framed(state, endedView(state, team), frame);
  const others = [...leftovers(state), ...earlierButtons(state)];
  if (!team || !table) return framed(state, joinView(state, others), frame);
  const keeping = sendingStatus(state, team);
  const main =
    state.view.endsWith("/inside") && table.plays !== "dice"
      ? insideView(state, table, keeping)
      : tableView(state, table, keeping, isClass ? challengeIn(state) : undefined);
  const menu = () => [
    ...tableTools(state, table, !isClass),
    button(tr("Download results"), downloadTeam),
    isClass && button(tr("Wrong team? Give it back"), askToLeave(state, table)),
    ...others,
  ];
  const pool = poolIn(state);
  const news = tr("The class's machine is unbeatable! You may still beat your own. Look at the projector.");
  const warning = pool && isUnbeatable(pool) ? news : "";
  return framed(state, main, { ...frame, menu, warning });
}

async function syncOnce() {
  receive((state) => withEarlierLessons(withOwnTeam(state)));
  await (ownTeam(currentState()) ? syncTeam() : lookForTeams());
}

let syncNow = () => {};
const app = {
  views: ["referee", "referee/inside"],
  store: browserStore(),
  view,
  settled: withOwnTeam,
  /** @param {State} before @param {State} after */
  acted: (before, after) => sendRequest(before, after).then(syncNow),
};
if (start(app, withOwnTeam)) {
  syncNow = keepAsking(syncOnce, ASK_EVERY_MS);
  addEventListener("online", syncNow);
}
