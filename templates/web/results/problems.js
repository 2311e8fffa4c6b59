// What is wrong with a file, gathered so that it can all be said at once.
import { Refusal } from "../core/kit.js";
import { allOf, number, tr, trCount } from "../core/words.js";

const MOST_PROBLEMS = 6;
const MOST_NUMBERS = 6;

/** `2, 3 and 5`, cut short if there are many. @param {number[]} numbers */
export function someOf(numbers) {
  const shown = numbers.slice(0, MOST_NUMBERS).map(number);
  const others = numbers.length - shown.length;
  return allOf(others ? [...shown, tr("{number} more", { number: others })] : shown);
}

/** For a file that only `kitgen import` can read. @param {string} reason A sentence that names the file. */
export function otherLayout(reason) {
  const waysOut = tr(
    "Tap the games in under “Score sheets” in Class. Or, in a terminal, “kitgen import” reads more layouts.",
  );
  return new Refusal(`${reason} ${waysOut}`);
}

export class Report {
  /** @param {string} file */
  constructor(file) {
    this.file = file;
    /** The rows that have each problem. @type {Map<string, number[]>} */
    this.problems = new Map();
    /** @type {Set<string>} */
    this.notes = new Set();
    /** The file is from another kit or rule, which may be why its rows fail. */
    this.mismatch = "";
  }

  /** @param {string} note */
  note(note) {
    this.notes.add(tr("{file}: {note}", { file: this.file, note }));
  }

  /** @param {number} row @param {string} problem */
  problem(row, problem) {
    const rows = this.problems.get(problem) ?? [];
    rows.push(row);
    this.problems.set(problem, rows);
  }

  /** The notes on a sound file; for any other, it throws the Refusal. */
  finish() {
    const warning = this.mismatch ? [tr("{file}: {note}", { file: this.file, note: this.mismatch })] : [];
    if (!this.problems.size) return [...warning, ...this.notes];
    const { file } = this;
    const found = [...this.problems].map(([problem, rows]) => ({ problem, rows: rows.sort((a, b) => a - b) }));
    found.sort((one, other) => one.rows[0] - other.rows[0]);
    const lines = found.slice(0, MOST_PROBLEMS).map(({ problem, rows }) => {
      const gaps = { file, rows: someOf(rows), problem: problem.replace(/\s+/g, " ") };
      return trCount("{file}, row {rows}: {problem}", "{file}, rows {rows}: {problem}", rows.length, gaps);
    });
    const others = found.length - lines.length;
    if (others) {
      lines.push(trCount("{file} has {count} more problem.", "{file} has {count} more problems.", others, { file }));
    }
    throw new Refusal([...warning, ...lines].join("\n"));
  }
}
