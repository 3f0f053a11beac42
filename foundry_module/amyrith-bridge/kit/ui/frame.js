// The `<form>` around fields.

import { fieldAt } from "./catalog.js";
import { button, el } from "./dom.js";
import { markFault } from "./faults.js";
import { reasonOf } from "./request.js";
import { words } from "./words.js";
import { discarding } from "./unsaved.js";

/** @import { Child } from "./dom.js" */
/** @import { Failure, Field, Host } from "./types.js" */

/**
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function formFrame(submit, ...children) {
  const form = el("form", { class: "am-ui am-form", autocomplete: "off" }, ...children);
  // The buttons stay in sight while the form scrolls, and so does the answer to them.
  form.querySelector(":scope > .am-actions")?.prepend(...form.querySelectorAll(":scope > .am-outcome"));
  // A host's window may be a form itself, and must not take these for its own.
  form.addEventListener("change", (event) => event.stopPropagation());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    submit();
  });
  return form;
}

/**
 * The shown field that comes closest to a path such as `weapons.1.damage`.
 * @param {HTMLElement} form
 * @param {string} path
 */
function rowAt(form, path) {
  /** @type {Element | undefined} */
  let row;
  let named = "";
  for (const step of path.split(".")) {
    const within = row ?? form;
    const entry = /^\d+$/.test(step) && row?.querySelector(".am-entries")?.children[Number(step)];
    if (!entry) named = named ? `${named}.${step}` : step;
    row = entry || within.querySelector(`[data-path="${CSS.escape(named)}"]`) || row;
  }
  return row;
}

/**
 * Show a refusal at the field at fault.
 * @param {HTMLElement} form
 * @param {Field[]} fields
 * @param {Failure} failure
 * @returns {string} The refusal, under the field's label.
 */
export function blame(form, fields, failure) {
  const path = failure.field?.replace(/^(patch|options)\./, "") ?? "";
  const reason = reasonOf(failure);
  const row = path && rowAt(form, path);
  if (row) markFault(row, reason);
  const label = (fieldAt(fields, path) ?? fieldAt(fields, path.split(".")[0]))?.label;
  return path && label ? `${label}: ${reason}` : reason;
}

/** @param {string} label */
export const submitButton = (label) => el("button", { type: "submit", class: "am-button am-primary" }, label);

/**
 * An editor's buttons.
 * @param {Host} host
 * @param {() => void} close
 */
export function saveOrCancel(host, close) {
  const t = words(host);
  /** @type {HTMLElement} */
  const footer = el(
    "footer",
    { class: "am-actions" },
    button(t("common.cancel"), () => discarding(footer.closest("form") ?? footer, close)),
    submitButton(t("common.save")),
  );
  return footer;
}
