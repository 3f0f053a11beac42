// The one field for numbers, and the controls around it.

import { button, el } from "../dom.js";
import { numberText, parseNumber } from "../numbers.js";
import { UNITS, signed, words } from "../words.js";
import { changed } from "./control.js";

/** @import { Field, Host } from "../types.js" */
/** @import { Control, Place } from "./control.js" */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/**
 * A text field, because a browser's own number field drops the separator that its language does not use.
 * @param {Host} host
 * @param {Pick<Field, "min" | "max" | "fractions" | "required">} limits
 * @param {number | null | undefined} start
 * @param {string} [id]
 */
function numberInput(host, { min = -Infinity, max = Infinity, fractions, required }, start, id) {
  const t = words(host);
  const shown = (/** @type {number} */ number) => numberText(number, host.catalog.language);
  const input = el("input", {
    id,
    type: "text",
    role: "spinbutton",
    class: "am-number",
    required,
    // A phone's number pad has no minus.
    inputmode: min >= 0 && (fractions ? "decimal" : "numeric"),
    "aria-valuemin": Number.isFinite(min) && min,
    "aria-valuemax": Number.isFinite(max) && max,
  });
  const first = start == null ? "" : shown(start);
  const typed = () => (start != null && input.value === first ? start : parseNumber(input.value));
  const value = () => (Number.isNaN(typed()) ? undefined : typed());
  const fault = () => {
    const number = value();
    if (number === undefined) return input.value.trim() || (required && input.value) ? t("form.notNumber") : "";
    if (!fractions && !Number.isInteger(number)) return t("form.notWhole");
    return number < min
      ? t("form.atLeast", { min: shown(min) })
      : number > max
        ? t("form.atMost", { max: shown(max) })
        : "";
  };
  const check = () => {
    input.setCustomValidity(fault());
    input.ariaValueNow = value()?.toString() ?? null;
  };
  const set = (/** @type {number} */ to) => {
    input.value = shown(Math.min(max, Math.max(min, Number(to.toFixed(6)))));
    changed(input);
  };
  const step = (/** @type {number} */ by) => set((value() ?? 0) + by);
  input.addEventListener("input", check);
  input.addEventListener("keydown", (event) => {
    const by = STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  input.value = first;
  check();
  return { input, value, set, step };
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function numberControl(field, start, place) {
  const t = words(place.host);
  const { input, value, set, step } = numberInput(place.host, field, start, place.id);
  // These count every click, however quick. The arrow keys do the same, so they stay out of the tab order.
  const nudge = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ by) =>
    el(
      "button",
      { type: "button", class: "am-sign", "aria-label": label, tabindex: -1, onclick: () => step(by) },
      sign,
    );
  const name = field.label;
  const stepper = el(
    "span",
    { class: "am-stepper" },
    nudge("−", t("common.less", { name }), -1),
    input,
    nudge("+", t("common.more", { name }), 1),
  );
  const choices = field.choices ?? [];
  const withSigns = choices.some((choice) => Number(choice.value) < 0);
  const steps = choices.map((choice) => {
    const amount = Number(choice.value);
    const label = [choice.label, " ", el("small", {}, withSigns ? signed(amount) : amount)];
    return button(label, () => set(amount), { class: "am-chip" });
  });
  const refresh = () =>
    steps.forEach((chip, i) => chip.setAttribute("aria-pressed", `${choices[i]?.value === (value() ?? 0)}`));
  return { element: steps.length ? el("div", { class: "am-steps" }, stepper, steps) : stepper, value, refresh };
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function durationControl(field, start, place) {
  const t = words(place.host);
  const each = field.unit ?? 1;
  const length = start && start * each;
  const size = length ? (UNITS.find(([, seconds]) => length % seconds === 0)?.[1] ?? 1) : 3600;
  const limits = { min: 0, fractions: true, required: field.required };
  const amount = numberInput(place.host, limits, length && length / size, place.id);
  const unit = el(
    "select",
    { "aria-label": t("form.unit", { name: field.label }) },
    UNITS.map(([name, seconds]) => el("option", { value: seconds, selected: seconds === size }, t(`unit.${name}`))),
  );
  const value = () => {
    const count = amount.value();
    return count && Math.round(count * Number(unit.value)) / each;
  };
  return { element: el("span", { class: "am-pair" }, amount.input, unit), value };
}
