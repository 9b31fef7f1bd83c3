export function formatNumber(number) {
  return number.toLocaleString("en");
}

export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function appendToGroup(groups, key, value) {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key).push(value);
}

/** Return the integers from `start` up to, but not including, `end`. */
export function createRange(start, end) {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

export function hasLabel(labels, { facet, label }) {
  return labels.some((pair) => pair[0] === facet && pair[1] === label);
}
