// One team's score sheet as a grid to tap, laid out like the paper one.
import { enter, replay } from "../core/game.js";
import { eatenIn, gameOf } from "../core/happenings.js";
import { aboutMove, boards, kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { machineOf } from "../core/machine.js";
import { slipIn } from "../core/pooling.js";
import { beadGaps, capital, number, teamTitle, tr } from "../core/words.js";
import { addTeam, enterGame, removeTeam, renameTeam } from "../state/sheets.js";
import { set, show } from "../state/state.js";
import { bigBoard, markShapes, moveAloud, positionShape, squareTargets } from "./board.js";
import { button, h, heardAs } from "./dom.js";
import { bead, character } from "./pictures.js";

/** @typedef {import("../state/saves.js").SavedClass} SavedClass */
/** @typedef {import("../results/merging.js").Team} Team */
/** @typedef {import("../core/happenings.js").Happening} Happening */
/** @typedef {import("../core/kit.js").Winner} Winner */

const ROWS_ON_PAPER = 12;
const SPARE_ROWS = 4;
const MOST_ROWS = 100;

/** What is known of a game besides its winner. @param {Happening | undefined} game @param {number} at @param {boolean} lastOnly */
function detailCell(game, at, lastOnly) {
  const known = Boolean(game?.moves || game?.beads || game?.eaten);
  if (!lastOnly)
    return button(known ? tr("Moves are in") : tr("Add moves"), show({ kind: "moves", number: at, entries: [] }), {
      class: game && !known && "wanted",
    });
  if (game?.winner !== "human") return null;
  const eaten = eatenIn(gameOf(game));
  const change = show({ kind: "crossed out", number: at });
  if (!eaten) return button(known ? tr("Nothing") : tr("Not known"), change, { class: !known && "wanted" });
  const { id, colours } = kit.boxes[eaten.box];
  return button(heardAs(tr("{id} {colour}", beadGaps(eaten)), id, bead(colours[eaten.slot])), change, {
    class: slipIn(game) && "wanted",
  });
}

/** @param {Happening | undefined} game @param {number} at @param {boolean} lastOnly */
function gameRow(game, at, lastOnly) {
  const gaps = { number: at };
  /** @param {Winner} winner @param {import("./dom.js").Child} face @param {string} label */
  const choice = (winner, face, label) => {
    const isSet = game?.winner === winner;
    const asks = winner === "human" && lastOnly;
    const action = asks ? show({ kind: "crossed out", number: at }) : isSet ? set({}) : enterGame(at, { winner });
    return h("td", {}, button(heardAs(label, face), action, { class: "winner", "aria-pressed": String(isSet) }));
  };
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, number(at)),
    choice("human", character("player"), tr("Game {number}: the human won", gaps)),
    kit.canDraw && choice("draw", "=", tr("Game {number}: a draw", gaps)),
    choice("machine", character("happy"), tr("Game {number}: the machine won", gaps)),
    h("td.detail", {}, detailCell(game, at, lastOnly)),
    h("td", {}, game && button(heardAs(tr("Clear game {number}", gaps), "×"), enterGame(at, null))),
  );
}

/** @param {SavedClass} saved @param {Team} team */
export function scoreSheet(saved, team) {
  const happenings = team.real;
  const { rule, lastNumber } = machineOf(happenings);
  const games = new Map(happenings.filter(({ winner }) => winner).map((game) => [game.number, game]));
  const end = Math.max(kit.origin.lastNumber + ROWS_ON_PAPER, lastNumber + SPARE_ROWS);
  // Whole hundreds, so that the rows don't shift as each game is added.
  const skipped = Math.max(kit.origin.lastNumber, (Math.floor(end / MOST_ROWS) - 1) * MOST_ROWS);
  const rows = upTo(end - skipped).map((row) =>
    gameRow(games.get(skipped + row + 1), skipped + row + 1, rule.lastOnly),
  );
  const headings = [
    ...[tr("Game"), tr("Human"), ...(kit.canDraw ? [tr("Draw")] : []), tr("Machine")],
    rule.lastOnly ? tr("Crossed out") : tr("Moves"),
  ];
  const next = saved.teams[saved.teams.indexOf(team) + 1];
  return h(
    "section.sheet",
    { key: team.name },
    h(
      "div.row.heading",
      {},
      h("h3.name", {}, teamTitle(team.name)),
      button(tr("Close"), set({ sheet: "" })),
      button(tr("Next team"), next ? set({ sheet: next.name }) : addTeam, { class: "main" }),
    ),
    h(
      "div.scrolls",
      {},
      h(
        "div.row.lesser",
        {},
        button(tr("Rename team"), show({ kind: "rename", name: team.name, action: renameTeam })),
        button(tr("Remove team"), removeTeam),
      ),
      h(
        "table",
        {},
        h("caption", {}, tr("For each game, tap who won.")),
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((heading) => h("th", { scope: "col" }, heading)),
            h("th", { scope: "col" }, tr("Clear")),
          ),
        ),
        h("tbody", {}, rows),
      ),
    ),
  );
}

/** Every move by its name on paper, such as B1 R. @param {number} at */
export function crossedOutPicker(at) {
  const boxes = kit.boxes.map(({ id, colours }, box) =>
    h(
      "div.names",
      {},
      h("b", { "aria-hidden": "true" }, id),
      colours.map((colour, slot) =>
        button(
          heardAs(tr("{id} {colour}", beadGaps({ box, slot })), bead(colour)),
          enterGame(at, { winner: "human", eaten: `${id} ${colour}` }),
        ),
      ),
    ),
  );
  return {
    title: tr("Game {number}: which move was crossed out?", { number: at }),
    wide: true,
    body: h("div.picker", {}, boxes),
    buttons: [
      button(tr("Nothing was crossed out"), enterGame(at, { winner: "human", eaten: "none" })),
      button(tr("Not known: they didn't say"), enterGame(at, { winner: "human" })),
    ],
  };
}

/** A whole game, tapped in move by move. @param {number} at @param {string[]} entries */
export function movesPicker(at, entries) {
  const game = replay(entries);
  const { moves, box, moveOfSlot, humansTurn } = boards[game.board];
  /** @param {string[]} so */
  const goOn = (so) => show({ kind: "moves", number: at, entries: so });
  /** @param {string} entry */
  const then = (entry) => goOn(enter(game, entry).entries);
  /** @type {import("./dom.js").Child} */
  let over = null;
  /** @type {import("./dom.js").Child} */
  let choices = null;
  if (!game.winner && kit.moveSquares === 1)
    over = squareTargets((move) =>
      moves.includes(move)
        ? { tap: then(move), label: tr("Play {move}", { move: moveAloud(move) }), look: "free" }
        : { tap: set({}) },
    );
  else if (!game.winner) {
    over = box >= 0 && markShapes(game.board, kit.boxes[box].start, { tap: (slot) => then(moves[moveOfSlot[slot]]) });
    choices = moves.map((move) => button(capital(aboutMove(move).words), then(move)));
  }
  const gaps = { number: entries.length + 1 };
  let hint = humansTurn ? tr("Tap move {number}, the human's.", gaps) : tr("Tap move {number}, the machine's.", gaps);
  if (game.winner) hint = boards[game.board].ending?.[1] ?? tr("The machine gave up.");
  return {
    title: tr("Game {number}: its moves", { number: at }),
    body: [
      h("p.hint", { "data-say": true }, hint),
      h("div.stage", {}, bigBoard(game.board, positionShape(game.board), over)),
      kit.moveSquares !== 1 && h("div.row.moves", {}, choices),
    ],
    buttons: [
      button(tr("Undo"), goOn(entries.slice(0, -1)), { disabled: !entries.length }),
      button(tr("It gave up"), goOn([...entries, "resign"]), { disabled: box < 0 || Boolean(game.winner) }),
      button(tr("Save"), enterGame(at, { moves: entries.join(" ") }), { class: "main", disabled: !game.winner }),
    ],
  };
}
