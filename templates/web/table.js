// The view of one machine: the board and whose turn it is, how it is learning, and its boxes.
import { boxesSection, held, shownLetter } from "./boxes.js";
import { chart, oddsChart, running, standing } from "./charts.js";
import { aboutMove, boards, boxName, capital, kit, percent } from "./data.js";
import { bead, boardPicture, button, el, form, list, page, row } from "./dom.js";
import { moveFor } from "./game.js";
import { coachMoves } from "./odds.js";

/** @typedef {import("./session.js").Session} Session */

const choices = { coach: false, opponent: "random", counting: -1 };

/** A button that changes the record. @type {typeof button} */
const change = (label, action, attributes) =>
  button(
    label,
    () => {
      page.checkWritable();
      action();
    },
    attributes,
  );

/** @param {Session} session */
function boardWithSquares(session) {
  const { humansTurn, box, moves, moveOfSlot } = session.board;
  const squares = Object.entries(kit.squares).map(([name, [column, line]]) => {
    const [across, down] = kit.size.map((size) => 100 / size);
    const place = {
      class: "square",
      style: `left:${column * across}%;top:${line * down}%;width:${across}%;height:${down}%`,
    };
    const move = session.moveAt(name);
    if (humansTurn && move !== undefined) {
      const about = {
        "aria-label": move ? `Play ${move}` : `Move from ${name}`,
        "aria-pressed": !move && String(session.picked === name),
      };
      return change(name, () => session.tap(name), {
        ...place,
        ...about,
        "data-square": name,
        "data-next": Boolean(move || !session.picked),
      });
    }
    // A bead drawn on its square can be tapped there too. The buttons beside the board serve the keyboard.
    if (box >= 0 && !session.onScreen && move && moveOfSlot.includes(moves.indexOf(move))) {
      return change("", () => session.play(move), {
        ...place,
        class: "square clear",
        tabindex: -1,
        "aria-hidden": "true",
      });
    }
    // A square's name would lie on top of the arrows' marks.
    return box < 0 && el("span", { ...place, "aria-hidden": "true" }, name);
  });
  return el("div", { class: "board" }, boardPicture(session.game.board, session.counts), ...squares);
}

/** @param {Session} session */
function humansPanel(session) {
  const { moves } = session.board;
  const squares = aboutMove(moves[0]).squares.length;
  const chance = session.odds.worst[session.game.board];
  const [best] = coachMoves(session.odds.worst, session.game.board);
  const advice = chance
    ? `${squares ? `play ${best}` : aboutMove(best).words}. The machine's chance of losing is then ${percent(chance)}.`
    : "no move can beat the machine from here.";
  return [
    el("h2", { id: "turn" }, `Human's turn${kit.humanSide && ` (${kit.humanSide})`}`),
    squares > 0 &&
      el(
        "p",
        {},
        session.picked ? "Now tap where it goes." : ["", "Tap the square.", "Tap the piece that moves."][squares],
      ),
    !squares &&
      el(
        "div",
        { class: "choices" },
        ...moves.map((move) =>
          change(capital(aboutMove(move).words), () => session.play(move), { "data-move": move, "data-next": true }),
        ),
      ),
    choices.coach && el("p", { class: "result", id: "coach" }, `Coach: ${advice}`),
  ];
}

/** @param {Session} session */
function machinesPanel(session) {
  const { box, moves } = session.board;
  const next = { class: "main", "data-next": true, id: "go" };
  if (box < 0)
    return [
      el("h2", { id: "turn" }, "The machine has only one move"),
      change(`Play ${aboutMove(moves[0]).words}`, () => session.play(moves[0]), next),
    ];
  const { id, colours } = kit.boxes[box];
  const heading = el(
    "h2",
    { id: "turn" },
    `${session.onScreen ? "The machine opens" : "Open"} ${kit.words.box} `,
    el("span", { class: "big" }, id),
  );
  if (session.onScreen)
    return [
      heading,
      row(...session.counts.map((count, slot) => held(box, slot, count))),
      change(`Draw a ${kit.words.bead}`, () => session.draw(), next),
    ];
  if (session.doubt.entry) {
    const answers = [
      change("A slip", () => session.goTo(session.game), { "data-next": true }),
      change("It's real", () => session.play(session.doubt.entry)),
    ];
    return [
      heading,
      el("p", { class: "warning", id: "doubt" }, `${session.doubt.text} Is that a slip, or real?`),
      row(...answers),
    ];
  }
  const buttons = colours.map((colour, slot) => {
    const move = moveFor(session.game, slot);
    const words = el(
      "span",
      {},
      el("b", {}, colour),
      ` ×${session.counts[slot]}`,
      el("small", {}, aboutMove(move).words),
    );
    return change([bead(colour), words], () => session.play(move), { "data-draw": colour, "data-next": true });
  });
  return [
    heading,
    el("p", {}, "Tap the colour drawn."),
    el(
      "div",
      { class: "choices" },
      ...buttons,
      change("It's empty", () => session.empty(), { id: "empty" }),
    ),
  ];
}

/** @param {Session} session */
function newsPanel({ news, justDrawn, machine }) {
  const colour = justDrawn && kit.boxes[justDrawn.box].colours[justDrawn.slot];
  const final =
    news?.board !== undefined &&
    boards[news.board].ending &&
    el("div", { class: "final" }, boardPicture(news.board, []));
  return [
    justDrawn &&
      colour &&
      el("p", { class: "drawn" }, bead(colour), ` It drew ${colour} from ${kit.boxes[justDrawn.box].id}.`),
    news && el("div", { class: "result", id: "news" }, final, el("h3", {}, news.title), list(news.steps)),
    machine.died &&
      el(
        "p",
        { class: "warning" },
        `The machine has died: a first-turn ${kit.words.box} is empty. To go on, refill it and recount it.`,
      ),
  ];
}

/** @param {Session} session */
function trainingRow(session) {
  const options = ["random", "casual", "perfect", "coach"].map((name) =>
    el("option", { selected: name === choices.opponent }, name),
  );
  const select = /** @type {HTMLSelectElement} */ (el("select", { id: "opponent" }, ...options));
  select.addEventListener("change", () => {
    choices.opponent = select.value;
  });
  const buttons = [10, 100].map((games) =>
    change(`Play ${games} games`, () => session.train(choices.opponent, games), { id: `train-${games}` }),
  );
  return row(el("label", {}, "Simulated opponent", select), ...buttons);
}

/** @param {Session} session @param {number} box */
function underBox(session, box) {
  const { colours } = kit.boxes[box];
  const counts = session.machine.contents[box];
  if (choices.counting !== box) {
    const label = session.machine.recount.has(box) ? "⚠ Recount" : "Recount";
    const recount = button(label, () => (choices.counting = box), {
      "aria-label": `Recount ${boxName(box)}`,
      id: `count-${box}`,
    });
    return [...counts.map((count, slot) => held(box, slot, count)), recount];
  }
  const fields = colours.map((colour, slot) =>
    el(
      "label",
      {},
      bead(colour),
      el("input", {
        type: "number",
        name: colour,
        "aria-label": colour,
        min: 0,
        max: 1e6,
        required: true,
        value: counts[slot],
        "data-first": true,
      }),
    ),
  );
  const buttons = row(
    el("button", { class: "main" }, "Save"),
    button("Cancel", () => (choices.counting = -1)),
  );
  return [
    form([...fields, buttons], (values) => {
      page.checkWritable();
      session.recount(
        box,
        colours.map((colour) => Number(values.get(colour))),
      );
      choices.counting = -1;
    }),
  ];
}

/** @param {Session} session */
function learningSections(session) {
  const { machine, odds, moments } = session;
  const scoreChart = chart("Its running score", "Games played", [
    { name: "", points: running(machine.results.map((result) => kit.points[result])) },
  ]);
  const recount = [...machine.recount].map((box) => kit.boxes[box].id).join(", ");
  return [
    el(
      "section",
      {},
      el("h2", {}, session.onScreen ? "The simulated machine" : "The machine"),
      standing(machine.score, odds.random[0], odds.worst[0]),
      el("div", { class: "charts" }, oddsChart("Games played", moments), scoreChart),
    ),
    boxesSection(
      machine.contents,
      machine.changed,
      (box) => underBox(session, box),
      recount && `To recount: ${recount}.`,
    ),
  ];
}

/** @type {{session: Session | null, key: string, sections: HTMLElement[]}} */
let lastDrawn = { session: null, key: "", sections: [] };

/** @param {Session} session @param {HTMLElement} files The team's name, and its download. */
export function tableView(session, files) {
  const controls = row(
    change("Undo", () => session.undo(), { id: "undo", disabled: !session.canUndo }),
    change("Abandon", () => session.abandon(), { id: "abandon", disabled: !session.game.entries.length }),
    button("Coach", () => (choices.coach = !choices.coach), {
      id: "coach-switch",
      "aria-pressed": String(choices.coach),
    }),
  );
  const turn = el(
    "div",
    {},
    ...newsPanel(session),
    ...(session.board.humansTurn ? humansPanel(session) : machinesPanel(session)),
    controls,
  );
  const table = el(
    "section",
    {},
    el("div", { class: "play" }, boardWithSquares(session), turn),
    session.onScreen && trainingRow(session),
    files,
  );
  // Most taps change only the board, and drawing the graphs and boxes again would be half of their time.
  const key = [session.played.happenings.length, choices.counting, shownLetter].join();
  if (lastDrawn.session !== session || lastDrawn.key !== key)
    lastDrawn = { session, key, sections: learningSections(session) };
  return [table, ...lastDrawn.sections];
}
