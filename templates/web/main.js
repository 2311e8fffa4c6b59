// Starting up, moving between views, the scanner, and the warnings that keep games from being lost.
import { Classroom } from "./classroom.js";
import { kit, Refusal } from "./data.js";
import { act, button, el, fileButton, form, list, page, row } from "./dom.js";
import { download, readResults, resultsCsv } from "./results.js";
import { Session } from "./session.js";
import {
  CLASS_KEY,
  claim,
  FORMAT,
  forget,
  isOurs,
  load,
  release,
  save,
  storage,
  teamKey,
  teamKeys,
} from "./storage.js";
import { tableView } from "./table.js";

/** @typedef {import("./storage.js").SavedTeam} SavedTeam */

const VIEWS = { real: "Referee", screen: "On screen", class: "Class" };
const SCAN_PAUSE_MS = 1500;
const OTHER_TAB = "This is open in another tab, so this tab has stopped saving. Nothing is lost.";

let view = "real";
/** @type {{key: string, saved: SavedTeam, real: Session, screen: Session} | null} */
let team = null;
/** @type {Classroom | null} */
let classroom = null;

const openKey = () => (view === "class" ? CLASS_KEY : team?.key);
const openSession = () => (view === "class" ? null : team?.[view === "real" ? "real" : "screen"]);

/** @param {SavedTeam} saved */
function openTeam(saved) {
  const key = teamKey(saved.name);
  const real = new Session(saved.real, false, (changes) => {
    saved.notDownloaded += changes;
    save(key, saved);
  });
  team = { key, saved, real, screen: new Session(saved.screen, true, () => save(key, saved)) };
  claim(key);
  save(key, saved);
}

/** @param {string} typed @param {import("./machine.js").Happening[]} [happenings] */
function startTeam(typed, happenings = []) {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name) throw new Refusal("Type a name or a number for the team first.");
  if (teamKeys().includes(teamKey(name)))
    throw new Refusal(`“${name}” is already saved here. Continue it, or type another name.`);
  const simulated = happenings.some((happening) => happening.simulated);
  const [real, screen] = (simulated ? [[], happenings] : [happenings, []]).map((some) => ({
    happenings: some,
    entries: [],
  }));
  openTeam({ format: FORMAT, name, real, screen, notDownloaded: 0 });
  if (happenings.length) view = simulated ? "screen" : "real";
}

/** @param {string} name */
function showView(name) {
  if (name === "class") {
    classroom = storage.works || !classroom ? new Classroom() : classroom;
    claim(CLASS_KEY);
  }
  view = name;
}

/** @param {string} key */
function savedTeamRow(key) {
  try {
    /** @type {SavedTeam} */
    const saved = load(key);
    const games = saved.real.happenings.filter(({ count }) => !count).length;
    const warning = `Delete “${saved.name}” from this browser?${saved.notDownloaded ? " It has games that are not downloaded." : ""}`;
    return row(
      button(`Continue ${saved.name}`, () => openTeam(load(key)), { class: "main", "data-next": true }),
      el("span", { class: "soft" }, `Games: ${games}${saved.real.entries.length ? ", and one unfinished" : ""}`),
      button("Delete", () => confirm(warning) && forget(key), { "aria-label": `Delete ${saved.name}` }),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return el("p", { class: "warning" }, error.message);
  }
}

function startView() {
  const saved = teamKeys().map(savedTeamRow);
  const name = /** @type {HTMLInputElement} */ (
    el("input", { name: "name", id: "name", maxlength: 60, autocomplete: "off", "data-next": true })
  );
  const fields = row(
    el("label", {}, "Team name or number", name),
    el("button", { class: saved.length ? "" : "main" }, "Start"),
  );
  const fromFile = fileButton("Load a results file", false, async ([file]) => {
    const [first, ...others] = await readResults(file);
    if (others.length) throw new Refusal(`${file.name} has several teams. Load it in the Class view.`);
    startTeam(name.value || first.name, first.happenings);
  });
  return [
    saved.length > 0 && el("section", { class: "start" }, el("h2", {}, "Carry on"), ...saved),
    el(
      "section",
      { class: "start" },
      el("h2", {}, "Start afresh"),
      form([fields], () => startTeam(name.value)),
      fromFile,
    ),
    el("section", { class: "start" }, el("h2", {}, "How to play"), list(kit.rules)),
  ];
}

/** @param {NonNullable<typeof team>} open */
function filesRow({ key, saved }) {
  const real = view === "real";
  const { happenings } = real ? saved.real : saved.screen;
  const getFile = () => {
    download(real ? saved.name : `${saved.name} simulated`, resultsCsv(saved.name, happenings));
    if (!real || !isOurs(key)) return;
    saved.notDownloaded = 0;
    save(key, saved);
  };
  const leave = () => {
    if (!storage.works && saved.notDownloaded && !confirm("These games are not saved or downloaded. Leave them?"))
      return;
    release(key);
    team = null;
  };
  return el(
    "div",
    { class: "row files" },
    el("b", { id: "team" }, saved.name),
    button("Download results", getFile, { id: "download", disabled: !happenings.length }),
    button("Change team", leave),
    real &&
      saved.notDownloaded > 0 &&
      el(
        "span",
        { class: "warning", id: "not-downloaded" },
        `Not downloaded yet: ${saved.notDownloaded}. Signing out may wipe them.`,
      ),
    !real && el("span", { class: "soft" }, "These games are kept apart from the real machine's."),
  );
}

function alerts() {
  const key = openKey();
  const takeOver = () => (view === "class" ? showView(view) : openTeam(load(key ?? "") ?? team?.saved));
  return [
    !storage.works &&
      el("p", {}, "This browser can't save. Keep this tab open, and choose “Download results” before you close it."),
    key && !isOurs(key) && el("p", {}, OTHER_TAB, button("Use this tab", takeOver)),
    page.message && page.message !== OTHER_TAB && el("p", {}, page.message),
  ];
}

/** Children that are in place already are left there. @param {string} id @param {import("./dom.js").Child[]} children */
function fill(id, children) {
  const parent = document.getElementById(id);
  const wanted = children.flatMap((child) => child || []);
  for (const old of [...(parent?.childNodes ?? [])]) if (!wanted.includes(old)) old.remove();
  for (const [place, child] of wanted.entries()) {
    const there = parent?.childNodes[place];
    if (!there) parent?.append(child);
    else if (there !== child) there.before(child);
  }
}

page.checkWritable = () => {
  if (!isOurs(openKey() ?? "")) throw new Refusal(OTHER_TAB);
};

page.redraw = () => {
  const focused = document.activeElement?.id;
  const root = document.documentElement.classList;
  const session = openSession();
  fill("views", [
    ...Object.entries(VIEWS).map(([name, label]) =>
      button(label, () => showView(name), { id: `view-${name}`, "aria-pressed": String(view === name) }),
    ),
    button("Projector", () => root.toggle("projector"), {
      id: "projector",
      "aria-pressed": String(root.contains("projector")),
    }),
  ]);
  document.getElementById("view")?.classList.toggle("class", view === "class");
  fill(
    "view",
    view === "class" && classroom
      ? classroom.view()
      : team && session
        ? tableView(session, filesRow(team))
        : startView(),
  );
  fill("alerts", alerts());
  fill("spoken", [
    ["news", "turn", "doubt", "coach", view === "class" ? "odds" : "", "moment"]
      .map((id) => document.getElementById(id)?.textContent ?? "")
      .join(" "),
  ]);
  // The buttons were replaced, so the keyboard is put back where it was, or at the next thing to do.
  const wanted = ["[data-first]", focused ? `#${focused}:enabled` : "[data-next]", "[data-next]"].map((selector) =>
    document.querySelector(selector),
  );
  /** @type {HTMLElement | undefined} */ (wanted.find(Boolean))?.focus({ preventScroll: true });
};

storage.onOtherTab = (key, lost) => {
  if (key !== openKey()) return;
  if (!lost) page.message = "This was open in another tab too. That tab has stopped saving; carry on here.";
  page.redraw();
};

// A scanner is a keyboard that types a code and then Enter.
let typed = { text: "", at: 0 };
addEventListener("keydown", (event) => {
  const session = openSession();
  if (
    !session ||
    event.target instanceof HTMLInputElement ||
    event.ctrlKey ||
    event.metaKey ||
    event.key === "Shift" ||
    event.key === "CapsLock"
  )
    return;
  const text = event.timeStamp - typed.at < SCAN_PAUSE_MS ? typed.text : "";
  typed = { text: /^[\w-]$/.test(event.key) ? text + event.key : "", at: event.timeStamp };
  if (!text || (event.key !== "Enter" && event.key !== "Tab")) return;
  event.preventDefault();
  act(() => {
    page.checkWritable();
    session.scan(text);
  });
});

addEventListener("beforeunload", (event) => {
  if (!storage.works && team?.saved.notDownloaded) event.preventDefault();
});

page.redraw();
