// Numbers chains so that one entity has the same number in every column of a passage.

function getChainKey(chain) {
  return chain.map(String).sort().join(" ");
}

/** Give each chain without an entity the unused entity of the reference chain that shares most mentions. */
function matchChains(column, reference) {
  const entityBySpan = new Map(
    reference.chains.flatMap((chain, index) => chain.map((span) => [`${span}`, reference.entities[index]])),
  );
  const candidates = column.chains.flatMap((chain, index) => {
    const overlaps = new Map();
    for (const span of chain) {
      const entity = entityBySpan.get(`${span}`);
      if (entity !== undefined) overlaps.set(entity, (overlaps.get(entity) ?? 0) + 1);
    }
    return [...overlaps].map(([entity, overlap]) => ({ index, entity, overlap }));
  });
  const usedEntities = new Set(column.entities);
  for (const { index, entity } of candidates.sort((a, b) => b.overlap - a.overlap)) {
    if (column.entities[index] !== undefined || usedEntities.has(entity)) continue;
    column.entities[index] = entity;
    usedEntities.add(entity);
  }
}

/** Return each clustering with the entity of each chain. The first clustering is the key. */
function assignEntities(clusterings) {
  const columns = [];
  let entityCount = 0;
  for (const chains of clusterings) {
    // A chain that the previous response also has keeps its entity.
    const previous = columns.length > 1 ? columns.at(-1) : { chains: [] };
    const unchanged = new Map(
      previous.chains.map((chain, index) => [getChainKey(chain), previous.entities[index]]),
    );
    const column = { chains, entities: chains.map((chain) => unchanged.get(getChainKey(chain))) };
    for (const reference of columns) matchChains(column, reference);
    column.entities = column.entities.map((entity) => entity ?? entityCount++);
    columns.push(column);
  }
  return columns;
}

/**
 * Return the mentions of each clustering as {span, number, isRelevant}. A mention is relevant if its entity has
 * one of `spans` in any clustering. Relevant entities get the lowest numbers, and therefore distinct colours.
 */
export function numberMentions(clusterings, spans) {
  const columns = assignEntities(clusterings).map(({ chains, entities }) =>
    chains.flatMap((chain, index) => chain.map((span) => ({ span, entity: entities[index] })))
  );
  const mentions = columns.flat();
  const spanKeys = new Set(spans.map(String));
  const relevantEntities = new Set(
    mentions.filter(({ span }) => spanKeys.has(`${span}`)).map(({ entity }) => entity),
  );
  for (const mention of mentions) mention.isRelevant = relevantEntities.has(mention.entity);

  const numbers = new Map();
  for (const mention of mentions.sort((a, b) => b.isRelevant - a.isRelevant || a.span[0] - b.span[0])) {
    if (!numbers.has(mention.entity)) numbers.set(mention.entity, numbers.size + 1);
    mention.number = numbers.get(mention.entity);
  }
  return columns;
}
