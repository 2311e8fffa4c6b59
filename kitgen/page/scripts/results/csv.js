// CSV as Excel saves it, and written so that text stays text.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";

// A spreadsheet would run a cell that starts like this, so it has an apostrophe in front.
const FORMULA = new RegExp(`^${kit.reading.formula}`);

/** @param {Uint8Array} bytes @returns {{text: string, isGuess?: boolean}} */
export function decoded(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    return { text: new TextDecoder("windows-1252").decode(bytes), isGuess: true };
  }
}

/** Each row's cells. The separator is the one beside a heading for the results. @param {string} text */
export function csvRows(text) {
  const [, after, before] =
    /(?:winner|moves|beads|eaten)"? *([,;\t|])|([,;\t|]) *"?(?:winner|moves|beads|eaten)/i.exec(text) ?? [];
  const separator = after ?? before ?? ",";
  const cell = new RegExp(
    ` *(?:"([^"]*(?:""[^"]*){0,999})")?([^${separator}\\r\\n]*)([${separator}]|\\r\\n?|\\n|$)`,
    "y",
  );
  /** @type {string[][]} */
  const rows = [];
  while (cell.lastIndex < text.length) {
    const row = [];
    for (let end = separator; end === separator; ) {
      const [, quoted = "", plain, next] = cell.exec(text) ?? [];
      const value = (quoted.replaceAll('""', '"') + plain).replaceAll("\x1a", "").trim();
      row.push(value.startsWith("'") && FORMULA.test(value) ? value.slice(1) : value);
      if (row.length > kit.reading.most.columns || rows.length > kit.reading.most.rows)
        throw new Refusal(
          tr("It has more than {rows} rows or {columns} columns, which is the limit.", kit.reading.most),
        );
      end = next;
    }
    rows.push(row);
  }
  return rows;
}

/** @param {string} text */
function writtenCell(text) {
  const guarded = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** Without a byte-order mark, Excel garbles accents. @param {string[][]} rows */
export const csvText = (rows) => `\ufeff${rows.map((row) => `${row.map(writtenCell).join(",")}\r\n`).join("")}`;
