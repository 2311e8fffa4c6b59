import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 14.1, safari_ios: 14.5 };

/** Whether MDN lists a feature and the oldest Safari lacks it. Partial support counts as support. */
export function tooNew(feature, { browsers = Object.keys(OLDEST), prefix } = {}) {
  const support = feature?.__compat?.support;
  const reached = (version, browser) => Number.parseFloat(String(version).replace("≤", "")) <= OLDEST[browser];
  const works = (browser) =>
    [support[browser] ?? []]
      .flat()
      .filter((way) => way.prefix === prefix && !way.alternative_name && !way.flags)
      .some((way) => reached(way.version_added, browser) && !reached(way.version_removed, browser));
  return Boolean(support) && !browsers.every(works);
}
