// Small pieces that the pages about tables, keys and backups share.

import { button, el, fill } from "../amyrith-bridge/kit/ui/index.js";
import { language } from "./words.js";

/** @import { Child } from "../amyrith-bridge/kit/ui/dom.js" */

/** @type {(...children: (Child | Child[])[]) => HTMLElement} */
export const stack = (...children) => el("div", { class: "am-stack" }, ...children);

/** @type {(...buttons: Child[]) => HTMLElement} */
export const buttons = (...children) => el("div", { class: "am-buttons" }, children);

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => el("p", { class: "am-hint" }, text);

/** @type {(text: string) => HTMLElement} */
export const success = (text) => el("p", { class: "am-notice success", role: "status" }, `✓ ${text}`);

/** @type {(text: string) => HTMLElement} */
export const failure = (text) => el("p", { class: "am-notice am-failure", role: "alert" }, text);

/** @type {(label: string, act: () => unknown) => HTMLElement} */
export const link = (label, act) => button(label, act, { class: "am-link" });

/** @type {(summary: string, ...content: (Child | Child[])[]) => HTMLDetailsElement} */
export const fold = (summary, ...content) =>
  el("details", { class: "am-more" }, el("summary", {}, summary), stack(...content));

/**
 * A line of a list, which wraps where a table's row would be cut off.
 * @param {Child | Child[]} name
 * @param {(string | false | null)[]} details
 * @param {...Child} actions
 */
export const listed = (name, details, ...actions) =>
  el("li", {}, el("div", {}, el("strong", {}, name), hint(details.filter(Boolean).join(" · "))), buttons(...actions));

/** @type {(...lines: (Child | Child[])[]) => HTMLElement} */
export const list = (...lines) => el("ul", { class: "listing" }, ...lines);

/** @param {number} seconds */
export const moment = (seconds) =>
  new Date(seconds * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

/** @param {number} seconds */
export const timeOfDay = (seconds) => new Date(seconds * 1000).toLocaleTimeString(language(), { timeStyle: "short" });

/** @param {number} bytes */
export function size(bytes) {
  const [amount, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), "kilobyte"] : [bytes / 1e6, "megabyte"];
  return amount.toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

/**
 * A part of a page that asks the service for what it shows. Of several answers under way, the latest question's counts.
 * @param {() => Promise<Child | Child[]>} draw
 */
export function fetched(draw) {
  const element = stack();
  let asked = 0;
  const refresh = async () => {
    const mine = ++asked;
    const content = await draw().catch((error) => failure(error.message));
    if (mine === asked) fill(element, content);
  };
  return { element, refresh };
}
