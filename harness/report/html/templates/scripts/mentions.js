// Draws one row of text with one column's mentions.

import { createElement } from "./dom.js";
import { getPieces, ZERO_SYMBOL } from "./text.js";
import { appendToGroup } from "./utilities.js";

const COLOUR_COUNT = 7;

/** Return the pieces of `mentions` by row index, outermost first. A zero mention is one piece at its anchor. */
export function groupPiecesByRow(mentions, text) {
  const pieces = mentions.flatMap((mention) => {
    const runs = getPieces(mention.span);
    return (runs.length ? runs : [mention.span]).map(([first, last]) => ({
      ...mention,
      first,
      last,
      isZero: !runs.length,
    }));
  });
  const groups = new Map();
  for (const piece of pieces.sort((a, b) => a.first - b.first || b.last - a.last)) {
    const lastRow = text.getRowIndex(piece.last);
    for (let row = text.getRowIndex(piece.first); row <= lastRow; row++) appendToGroup(groups, row, piece);
  }
  return groups;
}

function createMention({ number, isListed }, ...children) {
  const className = `mention c${(number - 1) % COLOUR_COUNT}${isListed ? " listed" : ""}`;
  const node = createElement("span", className, ...children);
  node.dataset.chain = number;
  node.tabIndex = 0;
  node.setAttribute("role", "button");
  return node;
}

function createChainNumber({ number }) {
  return createElement("sub", "", `${number}`);
}

/** Return the tokens of `row` with nested mention elements. Of two crossing mentions, the later is split. */
export function createMarkedText(row, pieces, createWord) {
  const root = createElement("div", "text");
  const stack = [];
  const getParent = () => stack.at(-1)?.node ?? root;
  const closeMentions = (depth) => {
    for (const { piece, node } of stack.splice(depth)) node.append(createChainNumber(piece));
  };
  for (let token = row.start; token < row.end; token++) {
    if (token > row.start) getParent().append(" ");
    const covering = pieces.filter((piece) => piece.first <= token && token <= piece.last);
    for (const piece of covering) {
      if (piece.isZero || stack.some((entry) => entry.piece === piece)) continue;
      stack.push({ piece, node: getParent().appendChild(createMention(piece)) });
    }
    getParent().append(createWord(token));
    const depth = stack.findIndex((entry) => entry.piece.last === token);
    if (depth >= 0) closeMentions(depth);
    for (const zero of covering.filter((piece) => piece.isZero)) {
      getParent().append(" ", createMention(zero, ZERO_SYMBOL, createChainNumber(zero)));
    }
  }
  closeMentions(0);
  return root;
}
