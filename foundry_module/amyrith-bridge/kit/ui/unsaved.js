// Nothing typed is lost without a question.

import { button, el } from "./dom.js";
import { words } from "./words.js";

/** @import { Host } from "./types.js" */

/** @type {WeakMap<Element, {host: Host, isChanged: () => boolean}>} */
const guarded = new WeakMap();

/**
 * Say when these fields hold work that would be lost.
 * @param {Host} host
 * @param {HTMLElement} fields
 * @param {() => boolean} isChanged
 */
export function guard(host, fields, isChanged) {
  fields.dataset.guarded = "";
  guarded.set(fields, { host, isChanged });
}

/**
 * What is being sent is no longer the form's to lose: it waits in the queue.
 * @param {ParentNode} root
 */
export function unsavedIn(root) {
  return [...root.querySelectorAll("[data-guarded]")].find(
    (fields) => guarded.get(fields)?.isChanged() && !fields.closest("form")?.querySelector(".am-outcome[aria-busy]"),
  );
}

/**
 * Whether what `root` shows can go at once. If not, its form asks, and calls `discard` if the user agrees.
 * @param {ParentNode} root
 * @param {() => unknown} discard
 */
export function mayDiscard(root, discard) {
  const fields = unsavedIn(root);
  const host = fields && guarded.get(fields)?.host;
  if (!host) return true;
  const t = words(host);
  question(fields, t("editor.discardQuestion"), [
    [t("editor.keepEditing"), () => {}],
    [t("editor.discard"), () => guarded.delete(fields) && discard()],
  ]);
  return false;
}

/** @type {(root: ParentNode, discard: () => unknown) => unknown} */
export const discarding = (root, discard) => mayDiscard(root, discard) && discard();

/**
 * Ask in the place of a form's buttons. The first answer has the keyboard; typing on withdraws the question.
 * @param {Element} within
 * @param {string} text
 * @param {[string, () => unknown][]} answers
 */
export function question(within, text, answers) {
  const form = within.closest("form") ?? within;
  const focused = /** @type {HTMLElement | null} */ (form.ownerDocument.activeElement);
  form.querySelector(".am-question")?.remove();
  const answer = (/** @type {() => unknown} */ act) => {
    notice.remove();
    focused?.focus();
    act();
  };
  const buttons = answers.map(([label, act]) => button(label, () => answer(act)));
  const notice = el(
    "div",
    { class: "am-notice am-question", role: "alertdialog", "aria-label": text },
    el("span", {}, text),
    el("span", { class: "am-buttons" }, buttons),
  );
  (form.querySelector(".am-actions") ?? form).append(notice);
  form.addEventListener("input", () => notice.remove(), { once: true });
  buttons[0].focus();
}
