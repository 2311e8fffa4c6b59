// Beads, boxes and the pack's characters, as SVG.
import { kit } from "../core/kit.js";
import { sum, upTo } from "../core/lists.js";
import { colourWord, number, tr } from "../core/words.js";
import { h } from "./dom.js";

/** @typedef {import("./dom.js").View} View */
/** @typedef {import("./dom.js").Child} Child */

const INK = "#111111";
/** Where the beads lie in a box, from the bottom row up. */
const HEAP = [0.85, 0.72, 0.59].flatMap((y) => [0.435, 0.565, 0.305, 0.695].map((x) => [x, y]));

/** A picture that says nothing that the words beside it don't. @param {number[]} size @param {string} name @param {...Child} shapes */
export const picture = (size, name, ...shapes) =>
  h("svg", { class: name, viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, ...shapes);

/** Browsers round tiny text to whole pixels before they scale it up, so it is drawn large and scaled down.
 * @param {string} text @param {number} x @param {number} y Its middle. @param {number} size @param {string} [fill]
 */
export const lettering = (text, x, y, size, fill = INK) =>
  h("text.lettering", { transform: `translate(${x} ${y + size * 0.36}) scale(${size / 100})`, fill }, text);

/** @param {string} name `happy`, `thinking`, `oops`, `player` or `star`. */
export const character = (name) =>
  picture([1, 1], "character", h("g", { transform: "translate(.1 .1) scale(.8)", markup: kit.pictures[name] }));

/** A colour with its printed mark, so that it never depends on colour alone.
 * @param {string} colour @param {number} x @param {number} y @param {number} radius @param {boolean} [gone]
 */
export function beadShape(colour, x, y, radius, gone = false) {
  const { hex, dark, mark } = kit.colours[colour];
  const [fill, ink] = gone ? ["#ffffff", "#767676"] : [hex, dark ? "#ffffff" : INK];
  const size = radius * (mark.length > 1 ? 1.9 / mark.length : 1.25);
  return h(
    "g",
    {},
    h("circle", { cx: x, cy: y, r: radius, fill, stroke: gone ? ink : INK, "stroke-width": radius * 0.1 }),
    lettering(mark, x, y, size, ink),
    gone && strike(x, y, radius * 0.8),
  );
}

/** @param {number} x @param {number} y @param {number} reach */
export const strike = (x, y, reach) =>
  h("path", {
    d: `M${x - reach} ${y + reach}L${x + reach} ${y - reach}`,
    stroke: INK,
    "stroke-width": reach * 0.28,
  });

/** @param {string} colour @param {boolean} [gone] */
export const bead = (colour, gone = false) => picture([2, 2], "bead", beadShape(colour, 1, 1, 0.92, gone));

/** A colour's mark with its count below it, so that neither hides the other.
 * @param {string} colour @param {number} count @param {number} x @param {number} y @param {number} side
 */
export function countedShape(colour, count, x, y, side) {
  const { hex, dark, mark } = kit.colours[colour];
  /** @param {string} text @param {number} top @param {string} fill @param {string} ink */
  const half = (text, top, fill, ink) => [
    h("rect", { x: -0.5, y: top, width: 1, height: 0.5, rx: 0.1, fill, stroke: INK, "stroke-width": 0.03 }),
    lettering(text, 0, top + 0.25, Math.min(0.5, 1.35 / text.length), ink),
  ];
  return h(
    "g.counted",
    { transform: `translate(${x} ${y}) scale(${side})` },
    half(mark, -0.5, hex, dark ? "#ffffff" : INK),
    half(number(count), 0, "#ffffff", INK),
  );
}

/** A cup or a matchbox, one unit wide, with its ID. @param {number} box @param {number} [idAt] How far down the ID is. */
export function boxShape(box, idAt = 0.58) {
  const outline = { fill: "#ffffff", stroke: INK, "stroke-width": 0.025 };
  const { id } = kit.boxes[box];
  const [body, rim] =
    kit.on === "cup"
      ? ["M.08 .12H.92L.8 .97H.2Z", { x: 0.03, y: 0.04, width: 0.94, height: 0.1, rx: 0.05 }]
      : ["M.06 .16H.94V.97H.06Z", { x: 0.13, y: 0.04, width: 0.74, height: 0.12, rx: 0.02 }];
  return h(
    "g",
    {},
    h("path", { d: body, ...outline }),
    h("rect", { ...rim, ...outline }),
    lettering(id, 0.5, idAt, Math.min(0.36, (kit.on === "cup" ? 0.92 : 1.05) / id.length)),
  );
}

/** The slots of a handful that stands for these beads. Every colour that is left shows. @param {number[]} counts */
function handful(counts) {
  const shown = counts.map((count) => Math.min(count, 1));
  while (sum(shown) < Math.min(HEAP.length, sum(counts))) {
    const wants = counts.map((count, slot) => count / (shown[slot] + 0.5));
    shown[wants.indexOf(Math.max(...wants))] += 1;
  }
  return shown.flatMap((count, slot) => upTo(count).map(() => slot)).slice(0, HEAP.length);
}

/**
 * A box with its beads inside, and above it the one that has been drawn, if any.
 * @param {number} box @param {number[]} counts @param {number} [drawn] A slot. @param {string} [twin] Its bead's colour, if another.
 */
export function openBox(box, counts, drawn = -1, twin = undefined) {
  const { colours } = kit.boxes[box];
  const inside = handful(counts.map((count, slot) => Math.max(0, count - Number(slot === drawn))));
  const dots = inside.map((slot, place) => {
    const [cx, cy] = HEAP[place];
    const fill = kit.colours[colours[slot]].hex;
    return h("circle", { cx, cy, r: 0.062, fill, stroke: INK, "stroke-width": 0.012 });
  });
  return picture(
    [1, 1.45],
    "open-box",
    h("rect", { width: 1, height: 1.45, rx: 0.08, fill: "#ffffff" }),
    h("g", { transform: "translate(0 .45)" }, boxShape(box, 0.34), dots),
    drawn >= 0 && h("g.comes-out", { key: `${box} ${drawn}` }, beadShape(twin ?? colours[drawn], 0.5, 0.23, 0.21)),
  );
}

/** @param {string} path */
const arrow = (path) => h("path", { d: path, fill: "none", stroke: INK, "stroke-width": 0.07 });

/** A box, and beside it a bead that goes in or stays out. @param {import("../core/steps.js").Step} step */
export function stepPicture({ kind, box, slot, count }) {
  const goesOut = kind === "take" || kind === "thin";
  const sign = kind === "hold" ? "×" : goesOut ? "−" : "+";
  const way = goesOut ? "M1 .42H1.27M1.16 .3L1.28 .42L1.16 .54" : "M1.3 .42H1.04M1.15 .3L1.03 .42L1.15 .54";
  return picture(
    [2.1, 1.16],
    "step-picture",
    h("g", { transform: "translate(.04 .06)" }, boxShape(box)),
    arrow(kind === "hold" ? "M1.06 .34H1.26M1.06 .5H1.26" : way),
    kind === "refill"
      ? lettering("↻", 1.7, 0.45, 0.7)
      : h(
          "g",
          { class: kind === "take" && "goes" },
          beadShape(kit.boxes[box].colours[slot], 1.7, 0.42, 0.33, kind === "hold" && !count),
        ),
    (count > 0 || kind === "hold") && lettering(`${sign}${number(count)}`, 1.7, 0.94, 0.34),
  );
}

/** Which colour each mark stands for. The marks are the same in every language, so most can't be guessed. */
export const colourKey = () =>
  h(
    "p.colour-key",
    {},
    h("b", {}, tr("Colours:")),
    Object.keys(kit.colours).map((colour) => h("span", {}, bead(colour), colourWord(colour))),
  );
