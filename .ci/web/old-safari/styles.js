import stylelint from "stylelint";
import compat from "stylelint-browser-compat";
import { mdn, tooNew } from "./support.js";

// iOS decides, because the Mac's Safari lacks what is for touch screens.
const lacks = (feature, prefix) => tooNew(feature, { browsers: ["safari_ios"], prefix });
// A keyword that only the Mac has, such as `cursor: pointer`, is for a mouse and not new.
const newIn = (group) =>
  Object.keys(group).filter((name) => lacks(group[name]) && tooNew(group[name], { browsers: ["safari"] }));
const words = (names) => new RegExp(`(?<![\\w-])(${names.join("|")})(?![\\w(-])`);

// An old Safari skips these, and loses nothing that it could have shown.
const HARMLESS = ["at-rules.media.forced-colors", "properties.forced-color-adjust"];

const ALIGNMENTS = ["align-content", "align-items", "align-self", "justify-content"];
// The plugin can't tell the good uses of these from the bad, so `inContext` does.
const JUDGED_IN_CONTEXT = [
  "selectors.focus-visible",
  ...ALIGNMENTS.map((name) => `properties.${name}.flex_context.start_end`),
];

const inContext = stylelint.createPlugin("kitgen/in-context", () => (root, result) => {
  const report = (node, message) => stylelint.utils.report({ ruleName: "kitgen/in-context", result, node, message });
  root.walkRules(/:focus-visible/, (rule) => {
    if (!rule.selectors.every((selector) => selector.includes(":focus-visible"))) {
      report(rule, "Give :focus-visible a rule of its own: Safari 14.1 drops the whole rule.");
    }
  });
  root.walkDecls((node) => {
    const beside = (prop, value = /./) => node.parent.some((other) => other.prop === prop && value.test(other.value));
    const property = mdn.css.properties[node.prop];
    if (lacks(property) && !lacks(property, "-webkit-") && !beside(`-webkit-${node.prop}`)) {
      report(node, `Safari 14.1 needs -webkit-${node.prop} too.`);
    }
    if (ALIGNMENTS.includes(node.prop) && /^(start|end)$/.test(node.value) && beside("display", /flex/)) {
      report(node, `In a flex box, Safari 14.1 needs flex-${node.value}.`);
    }
  });
  root.walkAtRules("media", (rule) => {
    if (/\sor\s/.test(rule.params)) report(rule, "Safari 14.1 needs a comma in place of 'or'.");
  });
});

const { types, properties } = mdn.css;
const newKeywords = Object.entries(properties)
  .map(([name, values]) => [name, lacks(values) ? [] : newIn(values)])
  .filter(([name, keywords]) => keywords.length && !ALIGNMENTS.includes(name));

const config = {
  plugins: [compat.default ?? compat, inContext],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: ["ios_saf 14.5"],
        allow: { features: [...HARMLESS, ...JUDGED_IN_CONTEXT], partialImplementation: true },
      },
    ],
    "kitgen/in-context": true,
    // The plugin misses nesting, container units, and most keywords and functions.
    "max-nesting-depth": 0,
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "function-disallowed-list": [...newIn(types), ...newIn(types.color)],
    "declaration-property-value-disallowed-list": {
      ...Object.fromEntries(newKeywords.map(([name, keywords]) => [name, [words(keywords)]])),
      "/./": [words(newIn(types.global_keywords)), /\(\s*from\s/],
      "/^display$/": [/\s/],
    },
  },
};

export async function styleProblems(files) {
  const { results } = await stylelint.lint({ files, config });
  return results.flatMap(({ source, warnings, invalidOptionWarnings }) => {
    if (invalidOptionWarnings.length) throw new Error(invalidOptionWarnings[0].text);
    return warnings.map(({ line, text }) => ({ file: source, line, message: text }));
  });
}
