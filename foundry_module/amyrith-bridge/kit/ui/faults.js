// What is wrong with an entry, said at its field and brought into view.

import { el, uniqueId } from "./dom.js";
import { words } from "./words.js";

/** @import { Host } from "./types.js" */

/** @param {ParentNode} root */
function clearFaults(root) {
  root.querySelectorAll(".am-fault").forEach((note) => note.remove());
  root.querySelectorAll("[aria-invalid]").forEach((input) => input.removeAttribute("aria-invalid"));
}

/**
 * @param {Element} row
 * @param {string} text
 * @param {HTMLElement | null} [input]
 */
export function markFault(row, text, input = row.querySelector(":is(input, select, textarea):enabled")) {
  clearFaults(row.closest("form") ?? row);
  const note = el("small", { class: "am-fault", id: uniqueId() }, text);
  row.append(note);
  for (let fold = input?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  // For an editor, to turn to the right tab.
  row.dispatchEvent(new Event("reveal", { bubbles: true }));
  input?.setAttribute("aria-invalid", "true");
  input?.setAttribute("aria-errormessage", note.id);
  input?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

/**
 * The browser's own bubbles speak its language, not the table's, and vanish.
 * @param {Host} host
 * @param {HTMLElement} fields
 */
export function reportInvalid(host, fields) {
  const report = (/** @type {Event} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input !== fields.querySelector(":is(input, select, textarea):invalid")) return;
    const text = input.validity.customError ? input.validationMessage : words(host)("form.missing");
    markFault(input.closest(".am-field, .am-entry") ?? fields, text, input);
  };
  fields.addEventListener("invalid", report, true);
  fields.addEventListener("input", () => clearFaults(fields));
}
