/**
 * The action's result, or `otherwise` if it throws, as storage may be blocked or full.
 * @template T @param {() => T} action @param {T} otherwise
 */
export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
