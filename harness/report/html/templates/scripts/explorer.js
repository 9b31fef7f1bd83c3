import { formatAddress, getFilters, haveSameFilters, parseAddress } from "./address.js";
import { loadBlock } from "./data.js";
import { describeMatches, filterCards } from "./filters.js";
import { applyFieldEdit, updateForm } from "./form.js";
import { CardList } from "./list.js";

/** The filter form and the list of cards. Each change of a filter is one entry in the browser's history. */
export class Explorer {
  constructor(root, metadata) {
    Object.assign(this, { root, metadata });
    const ids = ["filters", "count", "cards", "more"];
    [this.form, this.status, this.container, this.moreButton] = ids.map((id) => root.querySelector(`#${id}`));
    this.filters = null;
    this.list = null;
    this.drawing = Promise.resolve();
  }

  start() {
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", (event) => this.handleInput(event.target));
    this.moreButton.addEventListener("click", () => this.appendBatch());
    addEventListener("click", (event) => this.handleClick(event));
    // Only an address that the user entered has no history state. Otherwise the browser restores the position.
    addEventListener("popstate", (event) => this.showAddress(Boolean(location.hash) && !event.state));
    this.showAddress(Boolean(location.hash));
  }

  parseState(fragment) {
    const state = parseAddress(fragment);
    const { views } = this.metadata;
    return views.some((view) => view.name === state.view) ? state : { ...state, view: views[0].name };
  }

  handleInput(field) {
    const address = formatAddress(applyFieldEdit(this.filters, field, this.metadata.views));
    // Consecutive keystrokes in the search field share one history entry.
    const isSearch = field.name === "find";
    history[isSearch && history.state?.isSearch ? "replaceState" : "pushState"]({ isSearch }, "", address);
    this.showAddress(false);
  }

  handleClick(event) {
    const address = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isSameList = location.hash && haveSameFilters(this.parseState(address), this.filters);
    history[isSameList ? "replaceState" : "pushState"]({}, "", address);
    this.showAddress(true);
  }

  /** Apply the current address. Move the focus to its card, or with `shouldFocusList` to the list. */
  async showAddress(shouldFocusList) {
    const state = this.parseState(location.hash);
    if (!this.filters || !haveSameFilters(state, this.filters)) {
      this.filters = getFilters(state);
      this.drawing = this.drawList(this.filters);
    }
    const { filters } = this;
    await this.drawing;
    const card = await this.list?.getCard(state.card);
    if (filters !== this.filters) return;
    if (card) {
      if (!card.node.isConnected) this.container.prepend(card.node);
      this.updateMoreButton();
      card.revealItem(state.item);
    } else if (shouldFocusList) {
      this.root.scrollIntoView();
      this.status.focus({ preventScroll: true });
      this.status.scrollIntoView({ block: "nearest" });
    }
  }

  /** Replace the list. Decoding is asynchronous, so the result is discarded if `filters` is outdated by then. */
  async drawList(filters) {
    const { metadata } = this;
    const view = metadata.views.find(({ name }) => name === filters.view);
    const viewIndex = await loadBlock(`view-${view.name}`);
    if (filters !== this.filters) return;
    const context = { metadata, view, viewIndex, filters };
    updateForm(this.form, context);
    const matches = filterCards(viewIndex, metadata.documents, filters);
    const list = new CardList(matches, context);
    const cards = await list.createNextBatch();
    if (filters !== this.filters) return;

    if (this.container.contains(document.activeElement)) this.status.focus({ preventScroll: true });
    this.list = list;
    this.container.replaceChildren(...cards.map((card) => card.node));
    this.root.querySelector("#view-caption").textContent = view.caption;
    this.status.textContent = describeMatches(matches, viewIndex, view, metadata.armNoun);
    this.updateMoreButton();
  }

  async appendBatch() {
    const { list } = this;
    const cards = await list.createNextBatch();
    if (list !== this.list) return;
    this.container.append(...cards.map((card) => card.node));
    cards[0]?.header.focus({ preventScroll: true });
    this.updateMoreButton();
  }

  updateMoreButton() {
    this.moreButton.textContent = this.list.moreLabel;
    this.moreButton.hidden = !this.list.moreLabel;
  }
}
