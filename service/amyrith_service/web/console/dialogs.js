// Windows, questions and small forms.

import {
  blame,
  button,
  discarding,
  el,
  formFields,
  formFrame,
  requester,
  signButton,
  submitButton,
  unsavedIn,
} from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";

/** @import { Child } from "../amyrith-bridge/kit/ui/dom.js" */
/** @import { Args, Field, Host, Widget } from "../amyrith-bridge/kit/ui/types.js" */

const MEANT = "meant";

/** @type {() => HTMLDialogElement[]} */
const openDialogs = () => [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);

// While windows are open, the history has one entry more, so that a phone's Back closes the top one and not the page.
let isRewinding = false;
function settleHistory() {
  if (isRewinding) return;
  const isOpen = openDialogs().length > 0;
  if (isOpen && !history.state?.window) history.pushState({ window: true }, "");
  isRewinding = !isOpen && Boolean(history.state?.window);
  if (isRewinding) history.back();
}
addEventListener("popstate", () => {
  if (!isRewinding) openDialogs().at(-1)?.dispatchEvent(new Event("cancel"));
  isRewinding = false;
  settleHistory();
});

/** @type {Host["open"]} */
export function openWindow(title, build, id) {
  const open = id ? openDialogs().findIndex((dialog) => dialog.dataset.id === id) : -1;
  // Dialogs lie on each other, so the way to an open one is to close those above it.
  if (open >= 0)
    return openDialogs()
      .slice(open + 1)
      .forEach((above) => above.dispatchEvent(new Event("cancel")));
  const dialog = el("dialog", { class: "am-ui window", "aria-label": title, "data-id": id });
  const close = () => dialog.close(MEANT);
  const dismiss = () => discarding(dialog, close);
  const widget = build(close);
  dialog.append(el("header", {}, el("h2", {}, title), signButton("×", t("common.close"), dismiss)), widget.element);
  // A browser lets "cancel" be refused only once, so Escape is taken before it becomes one.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    dismiss();
  });
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    dismiss();
  });
  dialog.addEventListener("close", () => {
    // Android's Back, pressed twice, closes a dialog whatever it says.
    if (dialog.returnValue !== MEANT && unsavedIn(dialog)) return dialog.showModal();
    widget.destroy();
    dialog.remove();
    settleHistory();
  });
  document.body.append(dialog);
  dialog.showModal();
  settleHistory();
  // A form that is complete goes off with Enter; one that is not starts at what it lacks.
  const first = ["[autofocus]", ":is(input, select):invalid", "[type=submit]"]
    .map((selector) => dialog.querySelector(selector))
    .find(Boolean);
  /** @type {HTMLElement | undefined} */ (first)?.focus({ preventScroll: true });
}

export const closeWindows = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close(MEANT));

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {() => void} [closed]
 */
export function show(title, content, closed = () => {}) {
  openWindow(title, () => ({ element: el("div", { class: "am-stack" }, content), destroy: closed }));
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {string} [verb] The button's label, if not the title.
 * @property {Field[]} [fields]
 * @property {Args} [start]
 * @property {boolean} [grave] Enter cancels.
 * @property {(values: Args, signal: AbortSignal) => Promise<unknown>} act
 */

/**
 * @param {Host} host
 * @param {Question} question
 * @param {() => void} [close]
 * @returns {Widget}
 */
export function questionForm(host, { title, text, verb, fields = [], start = {}, grave, act }, close) {
  const form = formFields(host, fields, start, { explicit: true });
  const request = requester(host, (failure) => blame(element, fields, failure));
  const element = formFrame(
    () => request.run((signal) => act(form.value(), signal).then(close)),
    text && el("p", {}, text),
    fields.length > 0 && form.element,
    request.element,
    el(
      "footer",
      { class: "am-actions" },
      close && button(t("common.cancel"), close, { autofocus: grave }),
      submitButton(verb ?? title),
    ),
  );
  return { element, destroy() {} };
}

/**
 * @param {Host} host
 * @param {Question} question
 */
export const ask = (host, question) => openWindow(question.title, (close) => questionForm(host, question, close));

/**
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const input = el("input", { type: "text", readonly: true, value: text, class: "mono" });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("access.copy"), async () => {
    input.select();
    // Pages on plain HTTP have no clipboard API.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    copy.textContent = t("access.copied");
  });
  return el("div", { class: "copy" }, el("label", {}, el("span", { class: "am-hint" }, label), input), copy);
}

/** @param {string} key */
export const showKey = (key) =>
  show(t("access.key"), [el("p", {}, t("access.keyOnce")), copyField(t("access.key"), key)]);
