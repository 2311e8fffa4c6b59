// The class view: many teams' files, sweets called out, and the pooled machine.
import { boxesSection, held } from "./boxes.js";
import { chart, oddsChart, outlook, running, standing } from "./charts.js";
import { boxName, counted, kit, Refusal, sum, WINNERS } from "./data.js";
import { button, el, fileButton, list, page, row } from "./dom.js";
import { drawsText } from "./game.js";
import { Machine, pooled, readDraw, slips } from "./machine.js";
import { oddsOf } from "./odds.js";
import { readResults } from "./results.js";
import { CLASS_KEY, FORMAT, load, save } from "./storage.js";

const MOST_TEAMS = 200;
const MOST_ROUNDS_CHARTED = 40;

/** @param {import("./machine.js").Contents} contents @param {number} count */
function momentOf(contents, count) {
  const { random, worst } = oddsOf(contents);
  return [count, random[0], worst[0]];
}

export class Classroom {
  constructor() {
    /** @type {import("./storage.js").SavedClass} */
    this.saved = load(CLASS_KEY) ?? { format: FORMAT, teams: [], called: [] };
    /** @type {Machine[]} */
    this.machines = [];
    /** The pooled odds after so many games each. @type {number[][]} */
    this.byGames = [];
    this.replayTeams();
  }

  replayTeams() {
    const { teams } = this.saved;
    const rounds = Math.max(0, ...teams.map(({ happenings }) => happenings.filter(({ count }) => !count).length));
    const queues = teams.map(({ happenings }) => [...happenings].reverse());
    this.machines = teams.map(() => new Machine());
    this.byGames = [];
    for (let round = 0; round <= rounds; round++) {
      for (const [team, queue] of queues.entries()) {
        const machine = this.machines[team];
        while (queue.length && (machine.results.length < round || queue[queue.length - 1].count))
          machine.take(queue.pop() ?? {});
      }
      if (round === rounds || round % Math.ceil(rounds / MOST_ROUNDS_CHARTED) === 0)
        this.byGames.push(momentOf(pooled(this.machines), round));
    }
  }

  /** @param {Partial<import("./storage.js").SavedClass>} changes */
  change(changes) {
    page.checkWritable();
    Object.assign(this.saved, changes);
    save(CLASS_KEY, this.saved);
    if (changes.teams) this.replayTeams();
  }

  /** A team's newer file replaces its older one. @param {File[]} files */
  async loadFiles(files) {
    const teams = new Map(this.saved.teams.map((team) => [team.name.toLowerCase(), team]));
    const problems = [];
    for (const file of files) {
      try {
        for (const team of await readResults(file)) {
          const [shorter, longer] = [teams.get(team.name.toLowerCase()) ?? team, team].sort(
            (a, b) => a.happenings.length - b.happenings.length,
          );
          const same = shorter.happenings.every(
            ({ moves, eaten, count }, n) =>
              [moves, eaten, count].join() ===
              [longer.happenings[n].moves, longer.happenings[n].eaten, longer.happenings[n].count].join(),
          );
          if (same) teams.set(team.name.toLowerCase(), longer);
          else problems.push(`${file.name} has different games for “${team.name}”. To use it, remove that team first.`);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(error.message);
      }
    }
    if (teams.size > MOST_TEAMS) throw new Refusal(`A class has ${MOST_TEAMS} teams at most. Nothing was loaded.`);
    this.change({ teams: [...teams.values()].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })) });
    if (problems.length) throw new Refusal(problems.join(" "));
  }

  /** A team calls out a sweet; tapping it again puts it back. @param {number} box @param {number} slot */
  call(box, slot) {
    const text = drawsText([{ box, slot }]);
    const { called } = this.saved;
    if (!kit.boxes[box].losing[slot]) {
      throw new Refusal(
        `${kit.boxes[box].colours[slot]} in ${boxName(box)} is a good move, so it stays. That team has made a slip.`,
      );
    }
    this.change({ called: called.includes(text) ? called.filter((other) => other !== text) : [...called, text] });
  }

  teamsTable() {
    const { teams } = this.saved;
    const rows = teams.map((team, n) => {
      const remove = button("×", () => this.change({ teams: teams.filter((other) => other !== team) }), {
        "aria-label": `Remove ${team.name}`,
      });
      const name = team.name + (team.happenings.some(({ simulated }) => simulated) ? " (simulated)" : "");
      const { results, score } = this.machines[n];
      return el(
        "tr",
        {},
        el("th", { scope: "row" }, name),
        el("td", {}, String(results.length)),
        el("td", {}, String(score[2])),
        el("td", {}, remove),
      );
    });
    return el(
      "table",
      {},
      el("tr", {}, ...["Team", "Games", "Lost"].map((heading) => el("th", { scope: "col" }, heading)), el("td", {})),
      ...rows,
    );
  }

  view() {
    const { teams, called } = this.saved;
    const contents = pooled(this.machines);
    const byCalls = [momentOf(contents, 0)];
    const draws = called.map((text) => readDraw(text.split(" ")[0], text.split(" ")[1]));
    for (const { box, slot } of draws) {
      contents[box][slot] = 0;
      byCalls.push(momentOf(contents, byCalls.length));
    }
    const [, random, worst] = byCalls[byCalls.length - 1];
    const [games, calls] = [this.byGames, byCalls].map((moments) => moments.find((moment) => !moment[2])?.[0] ?? 0);
    const losses = this.machines.map(({ results }) => ({
      name: "",
      faint: teams.length > 1,
      points: running(results.map((result) => Number(WINNERS[result] === "human"))),
    }));
    const clear = () =>
      confirm("Clear the class? The teams' own files are not touched.") && this.change({ teams: [], called: [] });
    /** @param {number} box */
    const under = (box) =>
      contents[box].map((count, slot) => {
        const about = {
          id: `call-${box}-${slot}`,
          "aria-label": `${kit.boxes[box].colours[slot]} in ${boxName(box)}${count ? "" : `, ${kit.words.taken}`}`,
        };
        return kit.rule.lastOnly
          ? button(held(box, slot, count), () => this.call(box, slot), about)
          : held(box, slot, count);
      });
    return [
      el(
        "section",
        {},
        el("h2", {}, counted(teams.length, "team")),
        row(
          fileButton("Load teams' files", true, (files) => this.loadFiles(files)),
          button("Clear", clear, { disabled: !teams.length && !called.length }),
        ),
        teams.length
          ? el("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Teams" }, this.teamsTable())
          : el("p", { class: "soft" }, "Each team chooses “Download results” and sends you its file."),
        list(
          teams.flatMap(({ name }, n) =>
            slips(this.machines[n]).map((slip) => `${name} has ${kit.words.taken} ${slip} by a slip, so it stays.`),
          ),
        ),
      ),
      el(
        "section",
        {},
        el("h2", {}, "The pooled machine"),
        standing(
          WINNERS.map((_, n) => sum(this.machines.map(({ score }) => score[n]))),
          random,
          worst,
        ),
        !worst &&
          games + calls > 0 &&
          el(
            "p",
            { id: "moment" },
            calls ? `It became so with ${called[calls - 1]}, call number ${calls}.` : `It became so by game ${games}.`,
          ),
        el(
          "div",
          { class: "charts" },
          teams.length > 0 && oddsChart("Games each", this.byGames),
          teams.length > 0 && chart("Games that each machine has lost", "Games played", losses),
          kit.rule.lastOnly && (called.length > 0 || !teams.length) && oddsChart("Called out", byCalls),
        ),
      ),
      boxesSection(
        contents,
        draws.slice(-1).map(({ box }) => box),
        under,
        kit.rule.lastOnly ? `Tap each ${kit.words.bead} as a team calls it out. Tap again to put it back.` : "",
        outlook(random, worst),
      ),
    ];
  }
}
