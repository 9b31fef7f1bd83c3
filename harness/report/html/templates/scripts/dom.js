/** Create an element. String children become text nodes, so corpus text is never parsed as markup. */
export function createElement(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export function createButton(className, onClick, ...children) {
  const node = createElement("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

export function createLink(className, href, ...children) {
  const node = createElement("a", className, ...children);
  node.setAttribute("href", href);
  return node;
}

/** Scroll the window so that the top of `node` is at the viewport coordinate `top`. */
export function restorePosition(node, top) {
  scrollBy(0, node.getBoundingClientRect().top - top);
}
