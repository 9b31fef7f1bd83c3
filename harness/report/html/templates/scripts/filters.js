import { formatCount, formatNumber, hasLabel } from "./utilities.js";

/** Outcomes that select whole cards, by the sign of their effect on the score. */
export const SCORE_OUTCOMES = new Map([
  ["raised", { name: "▲ document raises the score", sign: 1 }],
  ["lowered", { name: "▼ document lowers the score", sign: -1 }],
  ["level", { name: "document leaves the score unchanged", sign: 0 }],
]);

function isCardSelected(card, { id, genre }, filters) {
  const scoreOutcome = SCORE_OUTCOMES.get(filters.outcome);
  return (
    (!filters.arm || `${card.arm}` === filters.arm) &&
    (!filters.document || id === filters.document) &&
    (!scoreOutcome || Math.sign(card.effect) === scoreOutcome.sign) &&
    (filters.facet !== "genre" || (genre || "(none)") === filters.label)
  );
}

function isGroupSelected({ outcomes, labels }, filters) {
  return (
    (!filters.outcome || SCORE_OUTCOMES.has(filters.outcome) || outcomes.includes(filters.outcome)) &&
    (!filters.facet || filters.facet === "genre" || hasLabel(labels, filters))
  );
}

/** Return the cards with a matching item, in display order, each with the `itemIndices` that match. */
export function filterCards(viewIndex, documents, filters) {
  const query = filters.find.trim().toLowerCase().replace(/\s+/g, " ");
  const selectedGroups = viewIndex.groups.map((group) => isGroupSelected(group, filters));
  const matches = [];
  for (const card of viewIndex.cards) {
    const source = documents[card.document];
    if (!isCardSelected(card, source, filters)) continue;
    const isIdMatch = source.id.toLowerCase().includes(query);
    const itemIndices = [];
    viewIndex.itemLists[card.itemList].forEach(([group, searchText], index) => {
      if (selectedGroups[group] && (isIdMatch || searchText.includes(query))) itemIndices.push(index);
    });
    if (itemIndices.length) matches.push({ ...card, id: `${card.arm}-${card.document}`, itemIndices });
  }
  const getPriority = (card) => Math.abs(card.effect ?? card.itemIndices.length);
  return matches.sort((a, b) => getPriority(b) - getPriority(a) || a.document - b.document || a.arm - b.arm);
}

/** Return a sentence that counts the matching items, and the distinct documents and arms that have them. */
export function describeMatches(matches, viewIndex, view, armNoun) {
  if (!viewIndex.cards.length) return view.emptyMessage;
  if (!matches.length) return `No ${view.noun} matches these filters.`;
  const totalCount = viewIndex.cards.reduce(
    (sum, card) => sum + viewIndex.itemLists[card.itemList].length,
    0,
  );
  const matchCount = matches.reduce((sum, card) => sum + card.itemIndices.length, 0);
  const countDistinct = (field) => new Set(matches.map((card) => card[field])).size;
  const share = matchCount < totalCount ? `${formatNumber(matchCount)} of ` : "";
  const documents = formatCount(countDistinct("document"), "document");
  const arms = formatCount(countDistinct("arm"), armNoun);
  return `${share}${formatCount(totalCount, view.noun)}, in ${documents} and ${arms}`;
}
