import { createElement } from "./dom.js";

async function copyText(button) {
  const status = button.parentElement.querySelector("[role=status]");
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    status.replaceChildren(button.getAttribute("aria-label").replace("Copy", "Copied"));
  } catch {
    // Browsers deny clipboard access to a page served over plain HTTP or embedded in a frame.
    const textarea = createElement("textarea", "", button.dataset.copy);
    status.replaceChildren("The browser denied clipboard access. Copy the selected text.", textarea);
    textarea.focus();
    textarea.select();
  }
}

export function enableCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", () => copyText(button));
  }
}
