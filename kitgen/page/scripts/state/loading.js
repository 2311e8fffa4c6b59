// Loading files into a class or a team. Where rows could be read in two ways, nothing changes until somebody chooses.
import { gameInWords } from "../core/describing.js";
import { gamesIn } from "../core/events.js";
import { kit, OtherKit, Refusal } from "../core/kit.js";
import { wording } from "../core/language.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { Doubt } from "../results/merging.js";
import { folded, teamKey } from "../results/names.js";
import { readResults } from "../results/reading.js";
import { gamesHeld, withAccount } from "../results/teams.js";
import { isStamp } from "../results/times.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("../results/teams.js").Account} Account */
/** @typedef {import("../results/teams.js").Team} Team */
/**
 * What has been chosen so far, by the account's place. `takesAll` is for games that another class has too.
 * @typedef {Record<number, {answer?: import("../results/teams.js").Answer, takesAll?: boolean}>} Answers
 */

/** The files that can be read, and a line for each that can't. @param {import("./state.js").Upload[]} uploads */
export function readAll(uploads) {
  /** @type {ReturnType<typeof readResults>[]} */
  const files = [];
  /** @type {string[]} */
  const refused = [];
  let hasWaysOut = false;
  for (const { name: file, bytes } of uploads) {
    try {
      const limit = kit.reading.most.bytes / 1e6;
      if (!bytes)
        throw new Refusal(tr("It could not be opened, or is over {limit} MB, which is the limit.", { limit }));
      files.push(readResults(file, bytes));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused.push(tr("{file}: {note}", { file, note: error.message }));
      hasWaysOut ||= !(error instanceof OtherKit);
    }
  }
  const waysOut = tr(
    "Tap the games in under “Score sheets” in Class. Or, in a terminal, “kitgen import” reads more layouts.",
  );
  return { files, refused: hasWaysOut ? [...refused, waysOut] : refused };
}

/** @param {ReturnType<typeof readResults>[]} files */
export const notesOn = (files) =>
  files.flatMap(({ fileName: file, notes }) => notes.map((note) => tr("{file}: {note}", { file, note })));

/** @param {ReturnType<typeof readResults>[]} files @returns {Account[]} */
export const accountsIn = (files) =>
  files.flatMap(({ fileName: file, teams }) => {
    const listed = teams.map(({ name }) => folded(name));
    return teams.map((team) => ({ ...team, file, listed }));
  });

/** Each class's name, with those of the games that it has. @param {State["classes"]} classes @param {Account["rows"]} rows */
export const classesWith = (classes, rows) =>
  Object.values(classes)
    .map(({ name, teams }) => ({ name, games: gamesHeld(rows, teams) }))
    .filter(({ games }) => games.length);

/** @param {import("../core/events.js").Event} game */
function withItsTime(game) {
  const { time = "", simulated, count, rule } = game;
  const when = isStamp(time)
    ? new Date(time).toLocaleString(wording().formats, { dateStyle: "medium", timeStyle: "short" })
    : time;
  const what = count ?? rule ?? gameInWords(game, kit.rule.lastOnly);
  return [simulated ? tr("{name} (simulated)", { name: what }) : what, when];
}

/** @param {Account} account @param {Doubt} doubt @param {(chosen: Answers[number]) => Action} choose @returns {import("./state.js").Dialog} */
function askWhoseGames({ name, file }, { games }, choose) {
  const [here, there] = games.map(withItsTime);
  const gaps = { name: teamTitle(name), file };
  return {
    kind: "choose",
    title: tr("{name} has games here already", gaps),
    compared: [
      [tr("Here already"), ...here],
      [tr("In {file}", gaps), ...there],
    ],
    text: tr("What does the file hold?"),
    choices: [
      [
        tr("Another team with the same name"),
        tr("Keep both teams, each with its own games."),
        choose({ answer: "apart" }),
      ],
      [tr("More games by this team"), tr("Keep the games here, and add the file's."), choose({ answer: "append" })],
      [
        tr("The same games, and the file is right"),
        tr("Where the two differ, use the file's. No game is removed."),
        choose({ answer: "update" }),
      ],
      [tr("Leave it out"), tr("Load the rest, but nothing for {name}.", gaps), choose({ answer: "skip" })],
    ],
  };
}

/** @param {Account} account @param {string} owner @param {number} count @param {(chosen: Answers[number]) => Action} choose @returns {import("./state.js").Dialog} */
function askAboutOtherClass({ name, rows }, owner, count, choose) {
  const gaps = { name: teamTitle(name), owner, all: gamesIn(rows).length };
  return {
    kind: "choose",
    title: tr("{name} has games in {owner} already", gaps),
    text: trCount(
      "{count} of its {all} games is in {owner}.",
      "{count} of its {all} games are in {owner}.",
      count,
      gaps,
    ),
    choices: [
      [
        tr("Add only its other games"),
        tr("The games in {owner} are not added to this class.", gaps),
        choose({ takesAll: false }),
      ],
      [tr("Add them all"), tr("They will count in both classes."), choose({ takesAll: true })],
    ],
  };
}

/** The rows without another class's games, or the counts that were made among them. @param {Account["rows"]} rows @param {Account["rows"]} theirs */
function without(rows, theirs) {
  const end = rows.lastIndexOf(theirs[theirs.length - 1]);
  return rows.filter((row, at) => !theirs.includes(row) && (at > end || row.winner));
}

/** What loading did for one team. @param {Account} account @param {ReturnType<typeof withAccount>} done */
function inWords(account, { name, isNew, onScreen, has, first, added, changed, stale }) {
  const gaps = { name: onScreen ? tr("{name}, on screen", { name: teamTitle(name) }) : teamTitle(name), has };
  let news = trCount(
    "{name}: added {count} game, making {has}.",
    "{name}: added {count} games, making {has}.",
    added,
    gaps,
  );
  if (isNew) news = trCount("{name}: added {count} game.", "{name}: added {count} games.", added, gaps);
  const sentences = [
    added ? news : tr("{name}: no new games.", gaps),
    changed && trCount("Corrected {count} game.", "Corrected {count} games.", changed),
    stale &&
      trCount(
        "{count} game stays as it was corrected or removed here.",
        "{count} games stay as they were corrected or removed here.",
        stale,
      ),
    added &&
      first > kit.origin.lastNumber + 1 &&
      tr("Its games start at number {number}, so what it learnt before that is missing.", { number: first }),
    !isNew &&
      teamKey(name) !== teamKey(account.name) &&
      tr("“{name}” has the same games as {twin}, so it counts as that team.", {
        name: account.name,
        twin: teamTitle(name),
      }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * The teams with every account worked in, or else the next question. Answering it runs `again`.
 * @param {Team[]} before @param {Account[]} accounts @param {State["classes"]} otherClasses
 * @param {Answers} answers @param {(answers: Answers) => Action} again
 * @returns {{question: import("./state.js").Dialog} | {teams: Team[], lines: string[]}}
 */
export function withAccounts(before, accounts, otherClasses, answers, again) {
  let teams = before;
  const lines = [];
  for (const [at, account] of accounts.entries()) {
    const { answer = "", takesAll } = answers[at] ?? {};
    const choose = (/** @type {Answers[number]} */ chosen) =>
      again({ ...answers, [at]: { ...answers[at], ...chosen } });
    const here = new Set(gamesHeld(account.rows, teams));
    const owners = takesAll
      ? []
      : classesWith(
          otherClasses,
          account.rows.filter((row) => !here.has(row)),
        );
    if (owners.length && takesAll === undefined)
      return { question: askAboutOtherClass(account, owners[0].name, owners[0].games.length, choose) };
    const rows = owners.reduce((left, { games }) => without(left, games), account.rows);
    if (answer === "skip") {
      lines.push(tr("{name}, in {file}, was left out.", { name: teamTitle(account.name), file: account.file }));
      continue;
    }
    try {
      const done = withAccount(teams, { ...account, rows }, answer);
      teams = done.teams;
      lines.push(inWords(account, done));
    } catch (error) {
      if (!(error instanceof Doubt)) throw error;
      return { question: askWhoseGames(account, error, choose) };
    }
  }
  return { teams, lines };
}
