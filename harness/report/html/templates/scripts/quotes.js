// Draws the quotes of a closed card. Each shows one item in context, and links to it.

import { createElement, createLink } from "./dom.js";
import { createExcerpts, createOutcomeBadges } from "./remarks.js";
import { createRange } from "./utilities.js";

const MAX_QUOTE_COUNT = 3;
const CONTEXT_LENGTH = 10;

function createWords(text, start, end) {
  return createRange(start, end).map((token) => {
    const word = text.getWord(token);
    return [token in text.arm.retags ? createElement("u", "retag", word) : word, " "];
  });
}

/** Return `span` in bold, between the nearest words of its row. */
function createContext(text, span) {
  const emphasis = createElement("b", "", text.formatSpan(span));
  if (span[0] === span[1] && span[0] in text.arm.retags) emphasis.className = "retag";
  if (!text.keyWords) return [emphasis, " "];
  const [rowStart, rowEnd] = [
    text.rows[text.getRowIndex(span[0])].start,
    text.rows[text.getRowIndex(span[1])].end,
  ];
  const start = Math.max(rowStart, span[0] - CONTEXT_LENGTH);
  const end = Math.min(rowEnd, span[1] + 1 + CONTEXT_LENGTH);
  const [left, right] = [createWords(text, start, span[0]), createWords(text, span[1] + 1, end)];
  return [start > rowStart && "… ", left, emphasis, " ", right, end < rowEnd && "… "];
}

function createQuote(text, item, view) {
  const { mention, cause } = item;
  const spans = [mention];
  let causeNote = null;
  if (cause !== undefined) {
    const distance = Math.max(mention[0] - cause, cause - mention[1]);
    const isInContext = text.getRowIndex(cause) === text.getRowIndex(mention[0]) &&
      distance <= CONTEXT_LENGTH;
    if (!isInContext) spans.push([cause, cause]);
    causeNote = ` · ${text.quoteSpan([cause, cause])} ${text.arm.retags[cause].description}`;
  }
  const contexts = spans.sort((a, b) => a[0] - b[0]).map((
    span,
    index,
  ) => [index && "⋯ ", createContext(text, span)]);
  const badges = createOutcomeBadges(item, view).map((badge, index) => [index && ", ", badge]);
  return createLink(
    "quote",
    item.address,
    createElement("span", "quote-text", contexts),
    createElement("small", "", badges, causeNote),
    createExcerpts(item, "small"),
  );
}

/** Return quotes of the first items that have distinct sentences. */
export function createQuotes(text, items, view) {
  const itemsByRow = new Map();
  for (const item of items) {
    const row = text.getRowIndex(item.cause ?? item.mention[0]);
    if (!itemsByRow.has(row) && itemsByRow.size < MAX_QUOTE_COUNT) itemsByRow.set(row, item);
  }
  return [...itemsByRow.values()].map((item) => createQuote(text, item, view));
}
