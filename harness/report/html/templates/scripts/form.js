import { formatAddress } from "./address.js";
import { SCORE_OUTCOMES } from "./filters.js";

/** Set the options of `select` from [value, text] pairs, and select `value` even if it is not among them. */
function setOptions(select, options, value) {
  const texts = new Map([["", "All"], ...options]);
  if (!texts.has(value)) texts.set(value, value);
  // Replacing equal options would close an open list.
  const key = JSON.stringify([...texts.keys()]);
  if (select.optionsKey !== key) {
    select.replaceChildren(...[...texts].map(([optionValue, text]) => new Option(text, optionValue)));
    select.optionsKey = key;
  }
  select.value = value;
}

/** Show `filters` in the form, with the options of the current view. */
export function updateForm(form, { metadata, view, viewIndex, filters }) {
  const fields = form.elements;
  const outcomes = Object.entries(view.outcomes);
  if (viewIndex.cards.some((card) => "effect" in card)) {
    outcomes.push(...[...SCORE_OUTCOMES].map(([value, { name }]) => [value, name]));
  }
  const documentIds = viewIndex.cards.map((card) => metadata.documents[card.document].id);
  fields.view.value = view.name;
  setOptions(fields.arm, view.arms.map((index) => [`${index}`, metadata.arms[index].name]), filters.arm);
  setOptions(fields.outcome, outcomes, filters.outcome);
  setOptions(fields.document, documentIds.map((id) => [id, id]), filters.document);
  if (fields.find.value !== filters.find) fields.find.value = filters.find;

  const labelFilter = form.querySelector("#label-filter");
  labelFilter.hidden = !filters.facet;
  labelFilter.textContent = `${filters.facet.replaceAll("_", " ")}: ${filters.label} ✕`;
  labelFilter.setAttribute("href", formatAddress({ ...filters, facet: "", label: "" }));
}

/** Return `filters` after the user's edit of `field`. Outcomes and labels do not carry over to another view. */
export function applyFieldEdit(filters, field, views) {
  const edited = { ...filters, [field.name]: field.value };
  if (field.name !== "view") return edited;
  const hasArm = views.find((view) => view.name === field.value).arms.includes(Number(filters.arm));
  return { ...edited, arm: hasArm ? filters.arm : "", outcome: "", facet: "", label: "" };
}
