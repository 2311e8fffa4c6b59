// The pooled machine for the whole room: its state, its graph and its boxes on one screen. It blames no team.

import { drawsText } from "../core/game.js";
import { kit } from "../core/kit.js";
import { sum, upTo } from "../core/lists.js";
import { ORIGIN } from "../core/machine.js";
import { boxesInUse, isUnbeatable } from "../core/odds.js";
import { beadGaps, tr } from "../core/words.js";
import { call, takeBackCall } from "../state/calls.js";
import { undoInClass } from "../state/class-steps.js";
import { callsOf, classResults, pooledMachine } from "../state/pool.js";
import { classNotDownloaded } from "../state/saves.js";
import { goTo, set, show } from "../state/state.js";
import { menuButton, undoButton } from "./bar.js";
import { bigBoard, colourAloud, markShapes, positionShape } from "./board.js";
import { button, h, heardAs, noticeLine, viewHeading } from "./dom.js";
import { MOST_AT_ONCE } from "./inside.js";
import { bead, character } from "./pictures.js";
import { learningChart, standing } from "./progress.js";
import { TILE, tile } from "./tiles.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/saves.js").SavedClass} SavedClass */
/** @typedef {import("../core/machine.js").Machine} Machine */

/** A kit with more boxes than can be read from the back is shown a screenful at a time. */
const PER_LEAF = kit.boxes.length > MOST_AT_ONCE ? 24 : kit.boxes.length;
const LEAVES = Math.ceil(kit.boxes.length / PER_LEAF);
/** How much of the window's height the boxes get. */
const BOXES_SHARE = 0.58;
const STARS = 14;

/** The number of columns that makes the tiles largest. @param {number} shape */
function bestColumns(shape) {
  const size = (/** @type {number} */ columns) =>
    Math.min(shape / columns / TILE[0], BOXES_SHARE / Math.ceil(PER_LEAF / columns) / TILE[1]);
  const choices = upTo(PER_LEAF + 1).slice(1);
  return choices.reduce((best, columns) => (size(columns) > size(best) ? columns : best));
}

/** @param {SavedClass} saved */
const takesCalls = (saved) => pooledMachine(saved).rule.lastOnly && saved.pool === "real";

/** Calls need each box to keep its place. With none, a large kit shows first the boxes that have learnt most. @param {Machine} machine */
function boxesInOrder({ rule, contents }) {
  const boxes = [...kit.boxes.keys()];
  if (LEAVES === 1 || rule.lastOnly) return boxes;
  const moved = boxes.map((box) =>
    sum(contents[box].map((count, slot) => Math.abs(count - ORIGIN.contents[box][slot]))),
  );
  return boxes.sort((one, other) => moved[other] - moved[one]);
}

/** @param {State} state @param {SavedClass} saved @param {boolean} callable */
function pooledBoxes({ shape, leaf, changed }, saved, callable) {
  const machine = pooledMachine(saved);
  const columns = bestColumns(shape);
  const tiles = boxesInOrder(machine)
    .slice(leaf * PER_LEAF, (leaf + 1) * PER_LEAF)
    .map((box) => {
      const taps = { tap: show({ kind: "call", box }), tapBead: (/** @type {number} */ slot) => call({ box, slot }) };
      const looks = { changed: changed.includes(box), unused: !boxesInUse(machine).has(box) };
      return tile(box, machine.contents[box], { ...looks, ...(callable ? taps : {}) });
    });
  return h("div.tiles", { style: `--columns:${columns};--rows:${Math.ceil(PER_LEAF / columns)}` }, tiles);
}

/** It plays once, as it is put on the screen. */
const celebration = () =>
  h(
    "div.celebration",
    { key: "celebration", "aria-hidden": "true" },
    upTo(STARS).map((star) => h("span", { style: `--turn:${(star * 360) / STARS}deg` }, "★")),
    h("b", {}, character("happy"), tr("Unbeatable!")),
  );

/** The projector for a class that is kept in this browser. @param {State} state @param {SavedClass} saved */
export function projectorView(state, saved) {
  const unbeatable = isUnbeatable(pooledMachine(saved));
  let hint = takesCalls(saved) && state.view === "projector" ? tr("Tap each move as it is called out.") : "";
  if (unbeatable) hint = classNotDownloaded(saved) ? tr("To keep this, download the class from the menu.") : "";
  return pooledScreen(state, saved, {
    name: saved.pool === "real" ? saved.name : tr("{name} (simulated)", { name: saved.name }),
    callable: takesCalls(saved),
    hint,
    first: undoButton(undoInClass, saved.undo.length > 0),
    last: menuButton(),
  });
}

/**
 * @param {State} state @param {SavedClass} saved
 * @param {object} parts
 * @param {boolean} [parts.callable] Its beads can be tapped.
 * @param {string} parts.name
 * @param {string} parts.hint
 * @param {string} [parts.address] Goes beside the class's name.
 * @param {import("./dom.js").Child} [parts.first] Buttons for each end of the bottom row.
 * @param {import("./dom.js").Child} [parts.last]
 * @param {import("./dom.js").Child} [parts.corner] Goes beside the graph.
 * @param {import("./dom.js").Action} [parts.play]
 */
export function pooledScreen(state, saved, parts) {
  const { name, hint, address, first, last: lastButton, corner } = parts;
  const { callable = false, play = goTo("projector/play") } = parts;
  const isGraph = state.view === "projector/graph";
  const hasLeaves = LEAVES > 1 && !isGraph;
  const [who, headline, line] = standing(saved);
  const unbeatable = isUnbeatable(pooledMachine(saved));
  const { leaf, notice, projected } = state;
  const shown = { first: leaf * PER_LEAF + 1, last: Math.min(kit.boxes.length, (leaf + 1) * PER_LEAF) };
  const gaps = { ...shown, all: kit.boxes.length };
  const which = pooledMachine(saved).rule.lastOnly
    ? tr("{Boxes} {first} to {last} of {all}.", gaps)
    : tr("{Boxes} {first} to {last} of {all}, the most changed first.", gaps);
  const hasUnused = !isGraph && !unbeatable && kit.boxes.some((_, box) => !boxesInUse(pooledMachine(saved)).has(box));
  const isNews =
    projected?.teams !== saved.teams ||
    projected.called !== saved.called ||
    projected.screen.events !== saved.screen.events;
  return h(
    "main.projector",
    {
      key: "projector",
      class: [corner && "with-corner", isGraph && "graph"].filter(Boolean).join(" "),
      "data-games": classResults(saved).length,
    },
    h(
      "div.standing",
      { class: unbeatable && "triumph" },
      character(who),
      h(
        "div",
        {},
        h("p.name", {}, address ? `${address} · ${name}` : name),
        viewHeading(headline),
        h("p", { id: "moment" }, line),
        h(
          "p.key",
          {},
          hasUnused ? tr("It never reaches the grey {boxes} now.") : tr("This is all the teams' machines in one."),
        ),
      ),
    ),
    learningChart(saved, isGraph),
    corner,
    !isGraph && pooledBoxes(state, saved, callable),
    h(
      "div.foot",
      {},
      first,
      noticeLine(notice, [hint, hasLeaves && which].filter(Boolean).join(" "), { id: "latest" }),
      hasLeaves && button(heardAs(tr("Earlier {boxes}"), "‹"), set({ leaf: leaf - 1 }), { disabled: !leaf }),
      hasLeaves &&
        button(heardAs(tr("Later {boxes}"), "›"), set({ leaf: leaf + 1 }), { disabled: leaf + 1 === LEAVES }),
      isGraph ? button(tr("Show the {boxes}"), goTo("projector")) : button(tr("Big graph"), goTo("projector/graph")),
      button(tr("Play this machine"), play, { class: "main" }),
      lastButton,
    ),
    unbeatable && isNews && celebration(),
  );
}

/** One pooled box, large, to tap the move that was called out. @param {SavedClass} saved @param {number} box */
export function callPicker(saved, box) {
  const { id, board, colours } = kit.boxes[box];
  const counts = pooledMachine(saved).contents[box];
  const tap = (/** @type {number} */ slot) => call({ box, slot });
  const rows = colours.map((colour, slot) => {
    const gaps = beadGaps({ box, slot });
    const face = [bead(colour, !counts[slot]), h("span.word", {}, gaps.colour)];
    const label = heardAs(colourAloud(board, slot, counts[slot]), face);
    const wasCalled = callsOf(saved).includes(drawsText([{ box, slot }]));
    const putBack = { "aria-label": tr("Put back {colour}", gaps) };
    return h(
      "div.call",
      {},
      button(label, tap(slot), { class: "colour" }),
      wasCalled && button(tr("Put back"), takeBackCall({ box, slot }), putBack),
    );
  });
  const picture = bigBoard(board, positionShape(board), markShapes(board, counts, { tap }));
  return {
    title: tr("{Box} {id}: which move has gone?", { id }),
    wide: true,
    body: h("div.calling", {}, h("div.stage", {}, picture), h("div", {}, rows)),
  };
}
