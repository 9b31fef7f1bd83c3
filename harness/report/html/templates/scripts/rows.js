import { numberMentions } from "./chains.js";
import { createElement } from "./dom.js";
import { createMarkedText, groupPiecesByRow } from "./mentions.js";
import { createItemRemark, createRetagRemark, getItemSpans } from "./remarks.js";
import { createTreePair } from "./tree.js";
import { appendToGroup, createRange } from "./utilities.js";

/** Creates the rows of a passage: one sentence in each column, followed by its remarks. */
export class RowFactory {
  /** `columns` are {name, chains, words}; the last is the arm's, and the one before its baseline's. */
  constructor(text, columns, items, view) {
    Object.assign(this, { text, columns, view });
    this.itemsByRow = new Map();
    for (const item of items.toSorted((a, b) => a.mention[0] - b.mention[0])) {
      appendToGroup(this.itemsByRow, text.getRowIndex(item.mention[0]), item);
    }
    const listedKeys = new Set(items.map((item) => `${item.mention}`));
    const mentions = numberMentions(columns.map((column) => column.chains), items.flatMap(getItemSpans));
    for (const mention of mentions.flat()) mention.isListed = listedKeys.has(`${mention.span}`);
    this.piecesByColumn = mentions.map((columnMentions) => groupPiecesByRow(columnMentions, text));
  }

  createRow(rowIndex, showsAllChains) {
    const { text, columns } = this;
    const { start, end, label, trees } = text.rows[rowIndex];
    const sentences = trees?.map((tree, index) => ({
      ...tree,
      words: text.getWords(start, end, columns.at(index - 2).words),
    }));
    const retaggedTokens = createRange(start, end).filter((token) => token in text.arm.retags);
    const node = createElement(
      "div",
      "sentence",
      createElement("span", "number", label),
      this.createCells(rowIndex, showsAllChains),
      retaggedTokens.map((token) => createRetagRemark(text, token)),
      (this.itemsByRow.get(rowIndex) ?? []).map((item) => createItemRemark(text, item, this.view)),
      sentences && createTreePair(...sentences),
    );
    node.tabIndex = -1;
    return node;
  }

  createCells(rowIndex, showsAllChains) {
    const { text } = this;
    return this.columns.map((column, index) => {
      const pieces = this.piecesByColumn[index].get(rowIndex) ?? [];
      const createWord = (token) => {
        const word = text.getWord(token, column.words);
        return token in text.arm.retags ? createElement("u", "retag", word) : word;
      };
      const visiblePieces = pieces.filter((piece) => piece.isRelevant || showsAllChains);
      const cell = createMarkedText(text.rows[rowIndex], visiblePieces, createWord);
      cell.dataset.column = column.name;
      return cell;
    });
  }
}
