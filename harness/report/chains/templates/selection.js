// Highlights the chain of the selected mention, in both columns of its document.

function toggleChain(mention) {
  const wasSelected = mention.getAttribute("aria-pressed") === "true";
  for (const node of document.querySelectorAll("[aria-pressed]")) node.removeAttribute("aria-pressed");
  if (wasSelected) return;
  for (const node of mention.closest("section").querySelectorAll(`[data-chain="${mention.dataset.chain}"]`)) {
    node.setAttribute("aria-pressed", "true");
  }
}

document.addEventListener("click", (event) => {
  const mention = event.target.closest(".mention");
  if (mention) toggleChain(mention);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".mention") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  toggleChain(event.target);
});
