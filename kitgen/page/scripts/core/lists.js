// Small helpers for lists, which are never changed in place.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @template T @param {T[]} items @returns {T | undefined} */
export const last = (items) => items[items.length - 1];

/** 0, 1, 2, … @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, number) => number);

/** @template T @param {T[]} items @param {number} place @param {T} item */
export const replaced = (items, place, item) => items.map((old, at) => (at === place ? item : old));

/** How many items two lists have in common from the start. @param {unknown[]} one @param {unknown[]} other */
export function sharedStart(one, other) {
  let length = 0;
  while (length < one.length && length < other.length && one[length] === other[length]) length++;
  return length;
}

/**
 * Works a function out once for each object. Values here never change, so the answer stays right.
 * @template {object} Given @template Answer
 * @param {(given: Given) => Answer} work
 * @returns {(given: Given) => Answer}
 */
export function remembered(work) {
  const answers = new WeakMap();
  return (given) => {
    if (!answers.has(given)) answers.set(given, work(given));
    return answers.get(given);
  };
}
