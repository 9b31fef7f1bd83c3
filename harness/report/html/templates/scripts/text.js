import { createRange } from "./utilities.js";

const MAX_SENTENCE_LENGTH = 150;
const MAX_QUOTE_LENGTH = 12;
export const ZERO_SYMBOL = "∅";

/** Return the [first, last] runs of words of a span: several if it is discontinuous, none if it is a zero. */
export function getPieces(span) {
  return span[2] ?? [span];
}

/** One arm's text of a document, divided into rows. Token indices replace words that the report lacks. */
export class DocumentText {
  constructor(documentData, armIndex) {
    this.keyWords = documentData.words;
    this.arm = documentData.arms[armIndex];
    const offsets = documentData.offsets;
    this.rows = offsets.slice(1).flatMap((end, index) => this.splitSentence(index, offsets[index], end));
  }

  /** Return the rows of a sentence. Text without sentence breaks is split at full stops: 0.0, 0.1 and so on. */
  splitSentence(index, start, end) {
    const trees = this.arm.trees[index];
    if (trees || end - start <= MAX_SENTENCE_LENGTH) return [{ start, end, label: `${index}`, trees }];
    const rows = [];
    let rowStart = start;
    for (let token = start + 1; token <= end; token++) {
      const followsFullStop = /^[.?!]$/.test(this.keyWords?.[token - 1] ?? "");
      if (token === end || followsFullStop || token - rowStart === MAX_SENTENCE_LENGTH) {
        rows.push({ start: rowStart, end: token, label: `${index}.${rows.length}` });
        rowStart = token;
      }
    }
    return rows;
  }

  getRowIndex(token) {
    let [low, high] = [0, this.rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.rows[middle].start <= token) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Return the word at `token`. `overrides` holds the words in which an arm differs from the key. */
  getWord(token, overrides = this.arm.words) {
    return overrides[token] ?? this.keyWords?.[token] ?? `${token}`;
  }

  getWords(start, end, overrides = this.arm.words) {
    return createRange(start, end).map((token) => this.getWord(token, overrides));
  }

  formatSpan(span) {
    const pieces = getPieces(span).map(([first, last]) => {
      if (!this.keyWords) return first === last ? `token ${first}` : `tokens ${first}–${last}`;
      const end = Math.min(last + 1, first + MAX_QUOTE_LENGTH);
      return this.getWords(first, end).join(" ") + (end <= last ? " …" : "");
    });
    return pieces.join(" … ") || ZERO_SYMBOL;
  }

  quoteSpan(span) {
    return this.keyWords ? `“${this.formatSpan(span)}”` : this.formatSpan(span);
  }
}
