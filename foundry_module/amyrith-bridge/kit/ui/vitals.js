// A character's bars and statuses.

import { maySend, statusCount, viewOf } from "./catalog.js";
import { cellText } from "./cells.js";
import { runClick } from "./clicks.js";
import { button, el, iconOf, redrawer, signButton } from "./dom.js";
import { menuButton } from "./menu.js";
import { parseChange } from "./numbers.js";
import { own, read } from "./paths.js";
import { words } from "./words.js";

/** @import { Requests } from "./request.js" */
/** @import { Bar, Host, Status } from "./types.js" */

/**
 * Set or clear a status. One that has a count opens a form for it; then the promise does not wait.
 * @param {Host} host
 * @param {string} id
 * @param {string} statusId
 * @param {boolean} active
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function toggleStatus(host, id, statusId, active, signal) {
  const status = host.catalog.statuses.find((candidate) => candidate.id === statusId);
  const click = active ? status?.set : status?.clear;
  if (!status || !click) throw new Error(words(host)("sheet.automatic", { name: status?.label ?? statusId }));
  return runClick(host, click, status, { character: id, title: `${viewOf(host, id)?.name}: ${status.label}`, signal });
}

/**
 * @param {Host} host
 * @param {string} id
 * @param {Bar} bar
 * @param {string} text
 * @param {AbortSignal} signal
 */
async function setBar(host, id, bar, text, signal) {
  const { value, relative } = parseChange(text);
  if (!Number.isInteger(value)) throw new Error(words(host)("sheet.barHint"));
  return host.setBar(id, bar.id, value, relative, signal);
}

/**
 * @param {Host} host
 * @param {string} id
 * @param {Bar} bar
 * @param {Requests} [requests] Without it, the bar cannot be typed into.
 */
function barView(host, id, bar, requests) {
  const attributes = {
    type: "text",
    role: "spinbutton",
    class: "am-number",
    "aria-label": bar.label,
    title: words(host)("sheet.barHint"),
  };
  const input = requests && maySend(host, bar.command) ? el("input", attributes) : null;
  const amount = input ?? el("strong");
  const limit = el("span");
  const level = el("span", { class: "am-level" });
  const element = el(
    "div",
    { class: `am-bar am-${bar.tone}`, "data-bar": bar.id },
    el("span", { class: "am-bar-label" }, bar.label),
    " ",
    el("span", { class: "am-bar-amount" }, amount, limit),
    el("span", { class: "am-track", "aria-hidden": "true" }, level),
  );
  let typing = false;
  const update = () => {
    const view = viewOf(host, id);
    const [value, max] = [read(view, bar.value), read(view, bar.max)];
    element.hidden = typeof value !== "number" || (!requests && !bar.on_token && !value);
    if (!input) amount.textContent = String(value).replace("-", "−");
    else if (!typing && input.value !== String(value)) {
      input.value = input.ariaValueNow = value ?? "";
      if (input.matches(":focus")) input.select();
    }
    limit.textContent = ` / ${max}`;
    level.style.width = `${max > 0 ? Math.max(0, Math.min(100, (100 * value) / max)) : 0}%`;
  };
  const commit = () => {
    const text = typing && input?.value.trim();
    typing = false;
    if (text) requests?.run(`${bar.label} ${text}`, (signal) => setBar(host, id, bar, text, signal));
    update();
  };
  // What is typed next replaces the value, so that "+3" is not read as "10+3".
  input?.addEventListener("focus", () => input.select());
  input?.addEventListener("mousedown", (event) => {
    if (typing) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  input?.addEventListener("input", () => (typing = true));
  input?.addEventListener("blur", commit);
  input?.addEventListener("change", (event) => event.stopPropagation());
  input?.addEventListener("keydown", (event) => {
    if (event.key === "Escape") typing = false;
    else if (event.key !== "Enter") return;
    event.preventDefault();
    commit();
  });
  return { element, update };
}

/**
 * @param {Host} host
 * @param {string} id
 * @param {{requests?: Requests, beside?: HTMLElement[]}} [options] Without `requests`, they are only looked at.
 */
export function vitals(host, id, { requests, beside } = {}) {
  const t = words(host);
  const bars = host.catalog.bars.map((bar) => barView(host, id, bar, requests));
  /** @type {(label: string, status: Status, active: boolean) => () => unknown} */
  const toggle = (label, status, active) => () =>
    requests?.run(label, (signal) => toggleStatus(host, id, status.id, active, signal));
  const list = el("div", { class: "am-statuses" });

  const clearButton = (/** @type {Status} */ status) => {
    const label = t("sheet.clearStatus", { name: status.label });
    return signButton("×", label, toggle(label, status, false), { "data-key": status.id });
  };
  /** @type {(status: Status, text: string) => HTMLElement} */
  const chip = (status, text) =>
    el(
      "span",
      { class: "am-status", "data-status": status.id },
      iconOf(status),
      status.label,
      text && el("small", {}, ` ${text}`),
      requests && maySend(host, status.clear?.command) && clearButton(status),
    );
  const current = () => {
    const view = viewOf(host, id);
    return host.catalog.statuses.flatMap((status) => {
      const held = own(view?.statuses, status.id);
      if (!view || !held) return [];
      const details = status.details
        .map((cell) => cellText(host, cell, { ...held, view }))
        .filter(Boolean)
        .join(", ");
      return [{ status, text: (requests && details) || String(statusCount(status, view) ?? details) }];
    });
  };
  const settable = requests ? host.catalog.statuses.filter((status) => maySend(host, status.set?.command)) : [];
  const choices = () =>
    el(
      "div",
      { class: "am-buttons" },
      settable.map((status) => button([iconOf(status), status.label], toggle(status.label, status, true))),
    );
  const redraw = redrawer(list, current, (held) => [
    ...held.map(({ status, text }) => chip(status, text)),
    settable.length > 0 && menuButton(t("sheet.addStatus"), choices, { class: "am-chip", "data-key": "+" }),
  ]);
  const element = el(
    "div",
    { class: "am-vitals" },
    el(
      "div",
      { class: "am-bars" },
      bars.map((bar) => bar.element),
    ),
    beside ? el("div", { class: "am-standing" }, list, beside) : list,
  );
  return { element, update: () => [redraw, ...bars.map((bar) => bar.update)].forEach((run) => run()) };
}
