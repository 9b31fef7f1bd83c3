// The URL fragment holds the page's state: the filters, the open card and its selected item.

const FILTER_NAMES = ["view", "arm", "outcome", "document", "find", "facet", "label"];
const STATE_NAMES = [...FILTER_NAMES, "card", "item"];

export function parseAddress(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  return Object.fromEntries(STATE_NAMES.map((name) => [name, parameters.get(name) ?? ""]));
}

export function formatAddress(state) {
  const entries = STATE_NAMES.map((name) => [name, `${state[name] ?? ""}`]);
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

export function getFilters(state) {
  return Object.fromEntries(FILTER_NAMES.map((name) => [name, state[name]]));
}

export function haveSameFilters(state, otherState) {
  return FILTER_NAMES.every((name) => state[name] === otherState[name]);
}
