import { Card } from "./card.js";
import { loadBlock } from "./data.js";
import { formatNumber } from "./utilities.js";

const CARD_BATCH_SIZE = 50;

/** The cards that match one set of filters. They are drawn in batches. */
export class CardList {
  constructor(matches, context) {
    this.context = context;
    this.pendingMatches = [...matches];
    this.cards = new Map();
  }

  get moreLabel() {
    const count = this.pendingMatches.length;
    return count ? `Show ${Math.min(count, CARD_BATCH_SIZE)} more (${formatNumber(count)} left)` : "";
  }

  async createCard(match) {
    const card = new Card(match, await loadBlock(`document-${match.document}`), this.context);
    this.cards.set(match.id, card);
    return card;
  }

  createNextBatch() {
    return Promise.all(this.pendingMatches.splice(0, CARD_BATCH_SIZE).map((match) => this.createCard(match)));
  }

  /** Return the card with `id`, creating it ahead of its batch if necessary, or undefined if none matches. */
  async getCard(id) {
    const index = this.pendingMatches.findIndex((match) => match.id === id);
    if (index >= 0) await this.createCard(this.pendingMatches.splice(index, 1)[0]);
    return this.cards.get(id);
  }
}
