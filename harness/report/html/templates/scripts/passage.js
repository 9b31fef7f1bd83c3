import { createButton, createElement, restorePosition } from "./dom.js";
import { getItemSpans } from "./remarks.js";
import { RowFactory } from "./rows.js";
import { createRange, formatCount } from "./utilities.js";

const ROW_BATCH_SIZE = 60;

/** One document under one arm. Rows that an item refers to are shown, and the others are folded. */
export class Passage {
  constructor(text, columns, items, view) {
    Object.assign(this, { text, view });
    this.rowFactory = new RowFactory(text, columns, items, view);
    this.relevantRows = new Set(items.flatMap((item) => this.getItemRows(item)));
    this.rowNodes = new Map();
    this.folds = new Set();
    this.selectedChain = null;
    this.allChainsInput = createElement("input");
    this.allChainsInput.type = "checkbox";
    this.allChainsInput.addEventListener("change", () => this.redrawCells());

    this.node = createElement(
      "div",
      "passage",
      this.createHeader(columns),
      this.createFold(0, text.rows.length),
    );
    this.node.style.setProperty("--column-count", columns.length);
    this.node.addEventListener("click", (event) => this.activateControl(event.target));
    this.node.addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key) || !event.target.matches("[role=button]")) return;
      event.preventDefault();
      this.activateControl(event.target);
    });
    this.showRows(this.selectRowBatch(0, text.rows.length));
  }

  getItemRows(item) {
    return getItemSpans(item).flatMap(([first, last]) =>
      [first, last].map((token) => this.text.getRowIndex(token))
    );
  }

  createHeader(columns) {
    const cells = columns.map(({ name }) =>
      createElement("span", "", createElement("span", "column-name", name))
    );
    cells.at(-1).prepend(createElement("label", "", this.allChainsInput, "all chains"));
    return createElement("div", "columns", createElement("span"), cells);
  }

  /** Return a button that stands for the rows from `start` up to `end`, or null if there are none. */
  createFold(start, end) {
    if (start === end) return null;
    const isInside = (row) => start <= row && row < end;
    const itemCount =
      [...this.rowFactory.itemsByRow].flatMap(([row, items]) => (isInside(row) ? items : [])).length;
    const retagRows = Object.keys(this.text.arm.retags).map((token) => this.text.getRowIndex(Number(token)));
    const counts = [
      [end - start, "sentence"],
      [itemCount, `more ${this.view.noun}`],
      [retagRows.filter(isInside).length, "retagged word"],
    ];
    const label = counts.filter(([count]) => count).map(([count, noun]) => formatCount(count, noun)).join(
      " · ",
    );
    const fold = { start, end, node: createButton("fold", () => this.expandFold(fold), `⋯ ${label} ⋯`) };
    this.folds.add(fold);
    return fold.node;
  }

  /** Return the next rows to show in a range: the relevant ones, or the others if none is relevant. */
  selectRowBatch(start, end) {
    const rows = createRange(start, end);
    const relevantRows = rows.filter((row) => this.relevantRows.has(row));
    return (relevantRows.length ? relevantRows : rows).slice(0, ROW_BATCH_SIZE);
  }

  /** Split the folds around `rows`. Rows that are already shown are not touched, so they keep their state. */
  showRows(rows) {
    for (const row of rows) {
      const fold = [...this.folds].find(({ start, end }) => start <= row && row < end);
      if (!fold) continue;
      this.folds.delete(fold);
      this.rowNodes.set(row, this.rowFactory.createRow(row, this.allChainsInput.checked));
      const nodes = [
        this.createFold(fold.start, row),
        this.rowNodes.get(row),
        this.createFold(row + 1, fold.end),
      ];
      fold.node.replaceWith(...nodes.filter(Boolean));
    }
    this.highlightChain();
  }

  expandFold({ start, end, node }) {
    const { top } = node.getBoundingClientRect();
    const rows = this.selectRowBatch(start, end);
    this.showRows(rows);
    restorePosition(this.rowNodes.get(rows[0]), top);
    this.rowNodes.get(rows[0]).focus({ preventScroll: true });
  }

  /** Redraw the text of each row, and keep the first visible row at its position. */
  redrawCells() {
    const headerBottom = this.node.firstChild.getBoundingClientRect().bottom;
    const isVisible = (node) => node.getBoundingClientRect().bottom > headerBottom;
    const anchor = [...this.node.querySelectorAll(".sentence")].find(isVisible) ?? this.node;
    const { top } = anchor.getBoundingClientRect();
    for (const [row, node] of this.rowNodes) {
      const cells = this.rowFactory.createCells(row, this.allChainsInput.checked);
      node.querySelectorAll(".text").forEach((cell, index) => cell.replaceWith(cells[index]));
    }
    this.highlightChain();
    restorePosition(anchor, top);
  }

  activateControl(target) {
    const { chain, row } = target.closest("[role=button]")?.dataset ?? {};
    if (chain) {
      this.selectedChain = chain === this.selectedChain ? null : chain;
      this.highlightChain();
    } else if (row) {
      this.showRows([Number(row)]);
      this.selectNode(this.rowNodes.get(Number(row)));
    }
  }

  highlightChain() {
    for (const mention of this.node.querySelectorAll(".mention")) {
      mention.setAttribute("aria-pressed", mention.dataset.chain === this.selectedChain);
    }
  }

  selectItem(item) {
    this.showRows(this.getItemRows(item));
    this.selectNode(this.node.querySelector(`[data-item="${item.index}"]`));
  }

  /** Mark a row or a remark, focus it and scroll to it. */
  selectNode(node) {
    const row = node.closest(".sentence");
    for (const previous of this.node.querySelectorAll(".selected")) previous.classList.remove("selected");
    for (const selected of [row, node]) selected.classList.add("selected");
    node.focus({ preventScroll: true });
    const scrollTarget = row.offsetHeight < 0.85 * innerHeight ? row : node;
    scrollTarget.scrollIntoView({ block: scrollTarget.offsetHeight < innerHeight ? "center" : "start" });
  }
}
