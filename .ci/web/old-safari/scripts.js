import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Linter } from "eslint";
import esx from "eslint-plugin-es-x";
import ts from "typescript";
import { mdn, tooNew } from "./support.js";

// Safari 14.1 has ES2021, less lookbehind, plus class fields.
const SYNTAX = [
  esx.configs["flat/restrict-to-es2021"],
  esx.configs["flat/no-new-in-esnext"],
  {
    linterOptions: { noInlineConfig: true },
    rules: {
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-static-fields": "off",
    },
  },
];

// No iPad asks before a tab is closed, and listening for it does no harm there.
const HARMLESS = ["onbeforeunload"];

function syntaxProblems(file) {
  const messages = new Linter().verify(readFileSync(file, "utf8"), SYNTAX);
  return messages.map(({ line, message }) => ({ file, line, message }));
}

/** The names under which MDN may list a type's members: its own and its ancestors'. */
function owners(checker, type) {
  // Of an untyped value, at least `.at()` and the like can be told by name.
  if (type.flags & ts.TypeFlags.Any) return ["Array", "String"];
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => owners(checker, part));
  if (checker.isArrayType(type) || checker.isTupleType(type)) return ["Array"];
  const apparent = checker.getApparentType(type);
  if (apparent !== type) return owners(checker, apparent);
  const bases = ((type.target ?? type).getBaseTypes() ?? []).flatMap((base) => owners(checker, base));
  return builtIn(type.symbol) ? [type.symbol.name.replace(/Constructor$/, ""), ...bases] : bases;
}

const builtIn = (symbol) => symbol?.declarations?.some((node) => node.getSourceFile().isDeclarationFile);

/** MDN's entry for a member of an interface. */
function member(owner, name) {
  if (owner === "CSSStyleDeclaration") return mdn.css.properties[name.replace(/[A-Z]/g, "-$&").toLowerCase()];
  const { builtins } = mdn.javascript;
  const members = mdn.api[owner] ?? builtins[owner] ?? builtins.Intl[owner] ?? {};
  const keys = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  const key = keys.find((key) => Object.hasOwn(members, key));
  if (key) return members[key];
  return owner === "Window" ? (mdn.api[name] ?? builtins[name]) : undefined;
}

/** The browser's feature that a node uses, as its name and the interfaces that may hold it. */
function use(checker, node) {
  const ownersOf = (value) => [
    ...owners(checker, checker.getTypeAtLocation(value)),
    // The type of a class such as URL has no name of its own.
    ...(ts.isIdentifier(value) && builtIn(checker.getSymbolAtLocation(value)) ? [value.text] : []),
  ];
  if (ts.isPropertyAccessExpression(node)) return [node.name.text, ownersOf(node.expression)];
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    return [(node.propertyName ?? node.name).getText(), ownersOf(node.parent)];
  }
  if (ts.isCallExpression(node) && (node.expression.name ?? node.expression).text === "addEventListener") {
    const target = node.expression.expression;
    return [`on${node.arguments[0]?.text}`, target ? ownersOf(target) : ["Window"]];
  }
  if (ts.isIdentifier(node) && node.parent.name !== node && builtIn(checker.getSymbolAtLocation(node))) {
    return [node.text, ["Window"]];
  }
  return ["", []];
}

/** Linters know no types, so they miss methods such as `form.requestSubmit`. TypeScript finds whose they are. */
function apiProblems(files) {
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    lib: ["lib.esnext.full.d.ts", "lib.webworker.d.ts"],
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
  });
  const checker = program.getTypeChecker();
  const problems = [];
  for (const file of files) {
    const source = program.getSourceFile(resolve(file));
    const visit = (node) => {
      const [name, candidates] = use(checker, node);
      const owner = candidates.find((candidate) => tooNew(member(candidate, name)));
      if (owner && !HARMLESS.includes(name)) {
        const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        problems.push({ file, line, message: `${owner}.${name} is not in Safari 14.1 or iOS 14.5.` });
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return problems;
}

export const scriptProblems = (files) => [...files.flatMap(syntaxProblems), ...apiProblems(files)];
