// The language menu. Somebody who can't read the page must still find it, so its button is a globe.
import { kit } from "../core/kit.js";
import { chooseLanguage, wording } from "../core/language.js";
import { tr } from "../core/words.js";
import { show } from "../state/state.js";
import { button, h, heardAs } from "./dom.js";

const GLOBE = h(
  "svg",
  { viewBox: "0 0 24 24", fill: "none", stroke: "currentColor", "stroke-width": 1.6 },
  h("circle", { cx: 12, cy: 12, r: 10 }),
  h("ellipse", { cx: 12, cy: 12, rx: 4.5, ry: 10 }),
  h("path", { d: "M2.8 8.5h18.4M2.8 15.5h18.4" }),
);

export const languageButton = () =>
  button(heardAs(tr("Language"), GLOBE, h("span.own-name", {}, wording().name)), show({ kind: "language" }), {
    id: "language",
  });

/** @param {string} tag @returns {import("../state/state.js").Action} */
const choose = (tag) => (state) => {
  chooseLanguage(tag);
  return { ...state, dialog: null };
};

export const languageChoices = () => [
  h(
    "div.menu",
    {},
    kit.languages.map(({ tag, name }) =>
      button(name, choose(tag), { lang: tag, "aria-pressed": String(tag === wording().tag) }),
    ),
  ),
  Boolean(wording().smallPrint) && h("p.soft", {}, wording().smallPrint),
];
