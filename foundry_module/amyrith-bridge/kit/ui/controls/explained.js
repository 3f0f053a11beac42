// The service's sentence about what is being entered, under the fields that it reads.

import { oddsPanel } from "../odds.js";
import { reasonOf } from "../request.js";

/** @import { Args, Host } from "../types.js" */

/**
 * @param {Host} host
 * @param {import("../../client/catalog.js").Explained} explain
 * @param {HTMLElement} fields
 * @param {() => Args} value
 */
export function explanation(host, { command, argument }, fields, value) {
  // A sheet may hold dozens, each in a closed row; only those in sight ask.
  const current = () => (fields.checkVisibility() && !fields.querySelector(":invalid") ? value() : null);
  const panel = oddsPanel(host, { command, args: { [argument]: "" } }, current, reasonOf);
  panel.element.classList.add("am-wide");
  panel.element.removeAttribute("aria-label");
  fields.addEventListener("input", panel.update);
  new IntersectionObserver(panel.update).observe(fields);
  return panel.element;
}
