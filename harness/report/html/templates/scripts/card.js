import { formatAddress } from "./address.js";
import { createButton, createElement } from "./dom.js";
import { Passage } from "./passage.js";
import { createQuotes } from "./quotes.js";
import { DocumentText } from "./text.js";
import { formatNumber, hasLabel } from "./utilities.js";

function createEffect({ effect, effectText }) {
  if (effect === undefined) return null;
  const [className, arrow] = effect > 0 ? ["raised", "▲ "] : effect < 0 ? ["lowered", "▼ "] : ["muted", ""];
  const node = createElement("span", `effect ${className}`, `${arrow}${effectText} F1`);
  node.title = "Effect of this document on the CoNLL F1 of the whole corpus";
  return node;
}

/** The matching items of one arm in one document: a header, quotes, and a passage that is built when opened. */
export class Card {
  /** `match` is a result of `filterCards`, and `context` is {metadata, view, viewIndex, filters}. */
  constructor(match, documentData, context) {
    Object.assign(this, { match, documentData, context });
    this.text = new DocumentText(documentData, match.arm);
    this.items = match.itemIndices.map((index) => this.buildItem(index));
    this.passage = null;
    this.header = this.createHeader();
    this.node = createElement(
      "article",
      "card",
      this.header,
      createQuotes(this.text, this.items, context.view),
    );
  }

  buildItem(index) {
    const { view, viewIndex, filters } = this.context;
    const item = this.documentData.items[view.name][this.match.itemList][index];
    const [group] = viewIndex.itemLists[this.match.itemList][index];
    const causes = item.causes ?? [];
    return {
      ...item,
      index,
      outcomes: viewIndex.groups[group].outcomes,
      cause: causes.find((token) => hasLabel(this.text.arm.retags[token].labels, filters)) ?? causes[0],
      address: formatAddress({ ...filters, card: this.match.id, item: index }),
    };
  }

  createHeader() {
    const { metadata, view } = this.context;
    const { id, genre } = metadata.documents[this.match.document];
    const tally = Object.entries(view.outcomes).map(([outcome, name]) => {
      const count = this.items.filter((item) => item.outcomes.includes(outcome)).length;
      return count && createElement("span", outcome, `${name}: ${formatNumber(count)}`);
    });
    const header = createButton(
      "card-header",
      () => this.togglePassage(),
      createElement("span", "name", id),
      createElement("span", "muted", [metadata.arms[this.match.arm].name, genre].filter(Boolean).join(" · ")),
      createElement("span", "tally", tally, createEffect(this.match)),
    );
    header.setAttribute("aria-expanded", false);
    return header;
  }

  buildColumns() {
    const { metadata, view } = this.context;
    const { arms, clusterings } = this.documentData;
    const { arm } = this.match;
    const armIndices = new Set(view.showsBaseline ? [metadata.arms[arm].baseline, arm] : [arm]);
    const responses = [...armIndices].map((index) => ({
      name: metadata.arms[index].name,
      chains: clusterings[arms[index].response],
      words: arms[index].words,
    }));
    return [{ name: "Gold", chains: clusterings[arms[arm].key], words: {} }, ...responses];
  }

  setExpanded(isExpanded) {
    if (!this.passage) {
      this.passage = new Passage(this.text, this.buildColumns(), this.items, this.context.view);
      this.node.append(this.passage.node);
    }
    this.passage.node.hidden = !isExpanded;
    this.header.setAttribute("aria-expanded", isExpanded);
  }

  togglePassage() {
    const isExpanded = !this.passage || this.passage.node.hidden;
    this.setExpanded(isExpanded);
    const address = formatAddress({ ...this.context.filters, card: isExpanded ? this.match.id : "" });
    history.replaceState(history.state, "", address);
  }

  /** Open the passage and focus the item whose index is the string `itemIndex`, or else the header. */
  revealItem(itemIndex) {
    this.setExpanded(true);
    const item = this.items.find(({ index }) => `${index}` === itemIndex);
    if (item) {
      this.passage.selectItem(item);
    } else {
      this.header.focus({ preventScroll: true });
      this.node.scrollIntoView();
    }
  }
}
