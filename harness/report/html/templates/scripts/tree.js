// Draws a sentence's tree before and after, in Penn brackets. Only phrases around a difference are expanded.

import { createElement } from "./dom.js";

/** Return the root of a tree given as CoNLL parse bits, and the set of its nodes' keys. */
function parseTree({ words, tags, parse }) {
  const top = { children: [] };
  const stack = [top];
  const keys = new Set();
  const assignKey = (node, last) => {
    node.key = `${node.label} ${node.first} ${last}`;
    // A phrase can directly dominate another with the same label and words.
    while (keys.has(node.key)) node.key += "+";
    keys.add(node.key);
  };
  parse.forEach((bit, first) => {
    const [opening, closing = ""] = bit.split("*");
    for (const label of opening.split("(").slice(1)) {
      const phrase = { label, first, children: [] };
      stack.at(-1).children.push(phrase);
      stack.push(phrase);
    }
    const leaf = { label: tags?.[first] ?? "", first, word: words[first] };
    assignKey(leaf, "word");
    stack.at(-1).children.push(leaf);
    for (const _ of closing) assignKey(stack.pop(), first);
  });
  return { root: top.children[0], keys };
}

function createTree(title, tree, otherTree) {
  const isChanged = (node) => !otherTree.keys.has(node.key);
  const hasChange = (node) => isChanged(node) || (node.children ?? []).some(hasChange);
  const joinWords = (node) => node.word ?? node.children.map(joinWords).join(" ");

  function createPhrase(node, closing) {
    const label = isChanged(node) ? createElement("mark", "", node.label) : node.label;
    if (!node.children || !hasChange(node)) {
      return createElement("div", "phrase", "(", label, ` ${joinWords(node)})${closing}`);
    }
    const lastChild = node.children.at(-1);
    const children = node.children.map((child) =>
      createPhrase(child, child === lastChild ? `)${closing}` : "")
    );
    return createElement("div", "phrase", "(", label, children);
  }
  return createElement("div", "tree", createElement("b", "", title), createPhrase(tree.root, ""));
}

/** Return both trees, expanded if the brackets changed. Each argument is {words, tags, parse}. */
export function createTreePair(oldSentence, newSentence) {
  const isReparsed = String(oldSentence.parse) !== String(newSentence.parse);
  const [oldTree, newTree] = [oldSentence, newSentence].map(parseTree);
  const details = createElement(
    "details",
    "remark trees",
    createElement("summary", "", isReparsed ? "The tree changed" : "The tree (its brackets are the same)"),
    createElement("div", "", createTree("Before", oldTree, newTree), createTree("After", newTree, oldTree)),
  );
  details.open = isReparsed;
  return details;
}
