// Live graphs. Lines differ in their dashes as well as in colour.
import { kit, percent } from "./data.js";
import { el, picture } from "./dom.js";

/** @typedef {{name: string, points: number[][], faint?: boolean}} Line Names are the page's own words, never a user's. */

const STYLES = ['stroke="#0072b2"', 'stroke="#d55e00" stroke-dasharray="8 7"'];
const MOST_POINTS = 200;

/** @param {number} low @param {number} high */
function ticks(low, high) {
  let step = 1;
  for (let n = 0; Math.ceil(high / step) - Math.floor(low / step) > 5; n++) step *= n % 3 === 1 ? 2.5 : 2;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, n) => (first + n) * step);
}

/** A running total from game 0. @param {number[]} steps */
export function running(steps) {
  const points = [[0, 0]];
  const every = Math.ceil(steps.length / MOST_POINTS);
  let total = 0;
  for (let games = 1; games <= steps.length; games++) {
    total += steps[games - 1];
    if (games % every === 0 || games === steps.length) points.push([games, total]);
  }
  return points;
}

/** @param {string} title @param {string} across @param {Line[]} lines @param {string} [unit] */
export function chart(title, across, lines, unit = "") {
  const points = lines.flatMap((line) => line.points);
  const last = points.reduce((most, [x]) => Math.max(most, x), 5);
  const ys = ticks(
    points.reduce((least, [, y]) => Math.min(least, y), 0),
    points.reduce((most, [, y]) => Math.max(most, y), unit ? 100 : 4),
  );
  const named = lines.filter((line) => line.name);
  const [left, right, top, bottom] = [54, 380, named.length ? 34 : 10, 176];
  const x = (/** @type {number} */ value) => (left + ((right - left) * value) / last).toFixed(1);
  const y = (/** @type {number} */ value) => bottom - ((bottom - top) * (value - ys[0])) / (ys[ys.length - 1] - ys[0]);
  const markup = [
    ...ys.map(
      (tick) =>
        `<path d="M${left} ${y(tick)}H${right}" stroke="${tick ? "#d5d8dd" : "#111"}"/><text x="${left - 6}" y="${y(tick) + 5}" text-anchor="end">${tick}${unit}</text>`,
    ),
    ...ticks(0, last)
      .filter((tick) => tick <= last)
      .map((tick) => `<text x="${x(tick)}" y="${bottom + 20}" text-anchor="middle">${tick}</text>`),
    `<text x="${(left + right) / 2}" y="${bottom + 40}" text-anchor="middle">${across}</text>`,
    ...lines.map((line) => {
      const style = line.faint
        ? 'stroke="#9db8cf" stroke-width="1.5"'
        : `${STYLES[Math.max(0, named.indexOf(line))]} stroke-width="3.5"`;
      return `<polyline fill="none" ${style} points="${[...line.points, ...line.points.slice(-1)].map(([a, b]) => `${x(a)},${y(b).toFixed(1)}`).join(" ")}"/>`;
    }),
    ...named.map(
      (line, n) =>
        `<path d="M${left + n * 185} 11h26" ${STYLES[n]} stroke-width="3.5"/><text x="${left + 34 + n * 185}" y="16">${line.name}</text>`,
    ),
  ];
  const now = lines
    .filter((line) => !line.faint)
    .map((line) => `${line.name} now ${Math.round(line.points.at(-1)?.[1] ?? 0)}${unit}`);
  return el(
    "div",
    {},
    el("h3", {}, title),
    picture(`<g font-size="15">${markup.join("")}</g>`, [400, 222], `${title}: ${now.join(", ")}`),
  );
}

/** @param {string} across @param {number[][]} moments Each is a count, and the two chances of losing then. */
export function oddsChart(across, moments) {
  const lines = ["Random player", "Best player"].map((name, n) => ({
    name,
    points: moments.map((moment) => [moment[0], 100 * moment[n + 1]]),
  }));
  return chart("Its chance of losing", across, lines, "%");
}

/** @param {number} random @param {number} worst */
export const outlook = (random, worst) =>
  worst
    ? el("p", {}, `Chance of losing: ${percent(random)} to a random player, ${percent(worst)} at worst.`)
    : el("p", { class: "triumph" }, "Unbeatable!");

/** @param {number[]} score @param {number} random @param {number} worst */
export function standing(score, random, worst) {
  const figures = ["won", "drawn", "lost"].map(
    (name, n) =>
      (kit.canDraw || name !== "drawn") &&
      el("span", { "data-score": name }, el("b", {}, String(score[n])), ` ${name}`),
  );
  return el(
    "div",
    {},
    score.some(Boolean) && el("div", { class: "figures" }, ...figures),
    el("div", { id: "odds", "data-random": random, "data-worst": worst }, outlook(random, worst)),
  );
}
