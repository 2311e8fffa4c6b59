// Joining a live class: the number on the team's sheet, and then a name if the team wants one.
import { attempt } from "../core/attempt.js";
import { newId } from "../core/events.js";
import { kit } from "../core/kit.js";
import { teamTitle, tr } from "../core/words.js";
import { receive } from "../loop.js";
import { checkedTeamName } from "../state/files.js";
import { newTeam, PREFIX } from "../state/saves.js";
import { set, show } from "../state/state.js";
import { button, h, viewHeading } from "../views/dom.js";
import { labelCheck } from "../views/label-check.js";
import { character } from "../views/pictures.js";
import { ask, contactBy, requesting, withLink } from "./api.js";
import { withSeat } from "./seat.js";
import { onTeam, teamNumberIn, withOwnTeam } from "./syncing.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */

const KEY = `${PREFIX}joining`;
const newKey = () => [newId(), newId(), newId()].join("");

/** If the answer to joining is lost, the server knows this device by its key, even after a reload. */
let deviceKey = attempt(() => localStorage.getItem(KEY), null) ?? newKey();

/** @param {State} state @param {{team: number, token: string}} answer */
function seated(state, { team, token }) {
  // The token is made from the key, so the next team must have a new one.
  deviceKey = newKey();
  attempt(() => localStorage.removeItem(KEY), undefined);
  const key = `team/${team}`;
  const old = state.teams[key] ?? newTeam(String(team));
  const { kind = "real", plays } = state.link.feed ?? {};
  const seat = { kind, plays, lesson: kit.live.name, held: [], offered: [], refused: [], ...old.seat, token };
  return withOwnTeam({ ...state, notice: "", teams: { ...state.teams, [key]: { ...old, seat } } });
}

/** @param {number} team @returns {Action} */
const join = (team) => (state, typed) => {
  const name = typed.name?.trim() ? { name: checkedTeamName(typed.name) } : {};
  attempt(() => localStorage.setItem(KEY, deviceKey), undefined);
  const request = { path: "teams", body: { team, ...name, key: deviceKey }, done: seated };
  return state.link.request ? state : requesting(request)(state, typed);
};

/** One round for a device that has no team. */
export async function lookForTeams() {
  const key = deviceKey;
  const { status, answer } = await ask("teams", undefined, key);
  receive((state) => {
    const next = withLink(state, { ...contactBy(status), ...(status === 200 && { feed: answer }) });
    return answer.yours && key === deviceKey ? seated(next, answer.yours) : next;
  });
}

/** For a team that was picked by mistake. @param {State} state @param {import("../state/table.js").Table} table */
export function askToLeave({ team: key, teams }, { onScreen, played, machine: { games } }) {
  const gaps = { number: teamNumberIn(key) };
  // Or else two teams' real machines would differ from their records.
  if (!onScreen && games && played.undo.length) {
    const lines = [
      tr(
        "You have played as team {number}. The easy way is to keep that number, and swap sheets with that team.",
        gaps,
      ),
      tr("Or tap Undo until it is grey, doing what it says. Then you can give the team back."),
    ];
    return show({ kind: "report", title: tr("This team can't be given back yet"), lines });
  }
  const left = onTeam(key, (team) => withSeat(team, { token: "" }));
  const done = (/** @type {State} */ later) => withOwnTeam({ ...left(later), notice: "" });
  const action = requesting({ path: "leave", body: {}, token: teams[key].seat?.token, done });
  const text = games
    ? tr("Its games stay with team {number}.", gaps)
    : tr("Then you can choose the number on your sheet.");
  return show({ kind: "ask", title: tr("Give back team {number}?", gaps), text, yes: tr("Give it back"), action });
}

/** @param {State} state @param {boolean} disabled */
const numbers = ({ link }, disabled) =>
  h(
    "div.picks",
    {},
    // A team that is taken stays in the list, so that the buttons don't move as somebody taps.
    (link.feed?.teams ?? []).map(({ team, name, joined }) => {
      const about = joined ? tr("Taken") : name !== String(team) && name;
      const face = [h("b", {}, teamTitle(String(team))), about && h("span.name.soft", {}, about)];
      return button(face, set({ sheet: String(team) }), { disabled: joined || disabled });
    }),
  );

/** @param {number} team @param {boolean} disabled */
const nameForm = (team, disabled) => [
  h("label", { for: "name" }, tr("A team name, if you like. Don't use your own names.")),
  h("input", { id: "name", name: "name", maxlength: 60, autocomplete: "off", enter: join(team) }),
  h(
    "div.row.buttons",
    {},
    button(tr("Another number"), set({ sheet: "" })),
    button(tr("Join"), join(team), { class: "main", disabled }),
  ),
];

/** @param {State} state @returns {[string, string]} */
function headingAndHint({ sheet }) {
  const { isClass, name } = kit.live;
  if (!isClass) return [name, tr("One device referees this machine.")];
  if (sheet) return [tr("Are you team {number}?", { number: sheet }), tr("Check the number on your sheet.")];
  return [tr("Which team are you?"), tr("Tap the number on your team's sheet. No sheet? Ask the teacher.")];
}

/** @param {State} state @param {import("../views/dom.js").Child} leftovers */
export function joinView(state, leftovers) {
  const { feed, online } = state.link;
  const disabled = feed?.joining === false;
  const [heading, hint] = headingAndHint(state);
  let { notice } = state;
  if (disabled) notice = tr("Joining is closed. Ask the teacher to open it.");
  if (!online) notice = tr("This page can't reach the teacher's computer. Is it on the right Wi-Fi?");
  const ifNot = kit.live.isClass
    ? tr("If the colours differ, tell the teacher.")
    : tr("If the colours differ, don't play: this is another machine's record.");
  const isPicking = kit.live.isClass && !state.sheet;
  const form = kit.live.isClass
    ? nameForm(Number(state.sheet), disabled)
    : button(tr("Referee on this device"), join(1), { class: "main", disabled });
  return h(
    "main.start.join",
    { key: `join ${state.sheet}` },
    h("div.prompt", {}, character("happy"), h("div", {}, viewHeading(heading), h("p", {}, hint))),
    !isPicking && form,
    h("p.note.tall", { "data-say": true, class: notice && "notice" }, notice),
    isPicking && numbers(state, disabled),
    isPicking && h("p.soft", {}, tr("Is your number taken, or missing? Tell the teacher.")),
    leftovers,
    !isPicking && feed?.plays === "real" && labelCheck(ifNot),
  );
}
