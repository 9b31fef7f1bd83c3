// Draws the lines below a sentence: its retags and its items.

import { createElement, createLink } from "./dom.js";

/** Return the spans that an item refers to: its mention, those in its remark, and its cause. */
export function getItemSpans({ mention, remark, cause }) {
  return [mention, ...remark.filter(Array.isArray), ...(cause === undefined ? [] : [[cause, cause]])];
}

export function createOutcomeBadges(item, view) {
  return item.outcomes.map((outcome) => createElement("span", `outcome ${outcome}`, view.outcomes[outcome]));
}

export function createExcerpts(item, tag) {
  return (item.excerpts ?? []).map(([heading, excerpt]) =>
    createElement(tag, "excerpt", createElement("b", "", `${heading}: `), excerpt)
  );
}

export function createRetagRemark(text, token) {
  return createElement(
    "p",
    "remark retagged",
    createElement("span", "outcome", "retagged"),
    createElement("b", "", text.quoteSpan([token, token])),
    ` ${text.arm.retags[token].description}`,
  );
}

/** Return the quoted `span`, as a control that leads to its row if that is not `currentRow`. */
function createReference(text, span, currentRow) {
  const row = text.getRowIndex(span[0]);
  if (row === currentRow) return text.quoteSpan(span);
  // A button element cannot wrap across lines as text does.
  const node = createElement(
    "span",
    "reference",
    `${text.quoteSpan(span)} (sentence ${text.rows[row].label})`,
  );
  node.dataset.row = row;
  node.tabIndex = 0;
  node.setAttribute("role", "button");
  return node;
}

export function createItemRemark(text, item, view) {
  const row = text.getRowIndex(item.mention[0]);
  const createParts = (parts, formatSpan) =>
    parts.map((part) => (Array.isArray(part) ? formatSpan(part) : part));
  const createDetail = (heading, ...content) =>
    createElement("p", "detail", heading && createElement("b", "", `${heading}: `), content);
  const node = createElement(
    "div",
    "remark item",
    createElement(
      "p",
      "statement",
      createOutcomeBadges(item, view),
      createElement("b", "", text.quoteSpan(item.mention)),
      " ",
      createParts(item.remark, (span) => createReference(text, span, row)),
      createLink("permalink", item.address, "permalink"),
    ),
    createExcerpts(item, "p"),
    (item.details ?? []).map(([heading, parts]) =>
      createDetail(heading, createParts(parts, (span) => text.quoteSpan(span)))
    ),
  );
  node.dataset.item = item.index;
  node.tabIndex = -1;
  return node;
}
