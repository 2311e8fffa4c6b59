// Fails if the page or site uses anything newer than Safari 14.1, or if a line of the too-new samples goes unnoticed.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptProblems } from "./old-safari/scripts.js";
import { styleProblems } from "./old-safari/styles.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folders = process.argv[2]
  ? [process.argv[2]]
  : [here("../../kitgen/page/scripts"), here("../../kitgen/publish/site_files")];
const samples = [here("old-safari/too-new.js"), here("old-safari/too-new.css")];
const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
const ending = (suffix) => [...files, ...samples].filter((file) => file.endsWith(suffix));

const problems = [...scriptProblems(ending(".js")), ...(await styleProblems(ending(".css")))];
const failures = problems.filter(({ file }) => !samples.includes(file));
for (const file of samples) {
  for (const [index, text] of readFileSync(file, "utf8").trimEnd().split("\n").entries()) {
    const line = index + 1;
    if (!problems.some((problem) => problem.file === file && problem.line === line)) {
      failures.push({ file, line, message: `The check missed this: ${text}` });
    }
  }
}

for (const { file, line, message } of failures) console.error(`${relative(here("../.."), file)}:${line}: ${message}`);
if (failures.length) process.exitCode = 1;
else console.log("Nothing is newer than Safari 14.1.");
