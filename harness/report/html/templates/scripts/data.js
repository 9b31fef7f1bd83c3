// Reads the data blocks that page_data.py writes.

const blockCache = new Map();

async function decodeBlock(id) {
  const binary = atob(document.getElementById(`data-${id}`).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return JSON.parse(await new Response(stream).text());
}

/** Return a promise of the block's value. Each block is decoded once. */
export function loadBlock(id) {
  if (!blockCache.has(id)) blockCache.set(id, decodeBlock(id));
  return blockCache.get(id);
}
