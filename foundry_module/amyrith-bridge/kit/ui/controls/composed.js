// A text, such as a check, that is put together from parts or typed whole.

import { button, el, fill } from "../dom.js";
import { isRecord } from "../paths.js";
import { words } from "../words.js";
import { changed, focusFirst } from "./control.js";
import { members } from "./members.js";

/** @import { Args, Field } from "../types.js" */
/** @import { Control, Place } from "./control.js" */

const PART = /\{(\w+)(:\+)?\}/g;

/**
 * @param {string} template
 * @param {Args} parts
 */
function compose(template, parts) {
  return template.replace(PART, (_, name, withSign) => {
    const value = parts[name];
    if (!withSign) return value ?? "";
    return value > 0 ? `+${value}` : value < 0 ? String(value) : "";
  });
}

/**
 * The parts of a text that the template could have made. Any other text is left for the service to read.
 * @param {Field} field
 * @param {string} text
 * @returns {Args | null}
 */
function takeApart(field, text) {
  const literal = (field.template ?? "").replace(/[.*?^$()|[\]\\]/g, "\\$&");
  const pattern = literal.replace(PART, (_, name, withSign) =>
    withSign ? `(?<${name}>[+-]\\d+)?` : `(?<${name}>[\\p{L} &()]*?)`,
  );
  const found = new RegExp(`^${pattern}$`, "u").exec(text)?.groups;
  if (!found) return null;
  /** @type {Args} */
  const parts = {};
  for (const part of field.fields ?? []) {
    const typed = found[part.name]?.trim() || undefined;
    const isNamed = (/** @type {{value: unknown, label: string}} */ { value, label }) =>
      [String(value), label].some((name) => name.toLowerCase() === typed?.toLowerCase());
    if (part.type === "number") parts[part.name] = Number(typed ?? 0);
    else if (!part.choices) parts[part.name] = typed;
    else if (part.choices.some(isNamed)) parts[part.name] = part.choices.find(isNamed)?.value;
    else return null;
  }
  return parts;
}

/** @type {(field: Field, start: any, place: Place) => Control} */
export function composedControl(field, start, place) {
  const t = words(place.host);
  const element = el("div", { class: "am-composed" });
  const input = el("input", {
    type: "text",
    required: field.required,
    maxlength: field.max,
    "aria-label": field.label,
  });
  /** @type {Control | null} */
  let parts = null;
  const [first, ...others] = /** @type {[Field, ...Field[]]} */ (field.fields);
  const value = () => {
    const values = parts?.value();
    if (!values) return input.value.trim() || undefined;
    return values[first.name] === undefined ? undefined : compose(field.template ?? "", values);
  };
  const show = (/** @type {Args | null} */ values) => {
    parts =
      values && members([{ ...first, required: field.required }, ...others], values, { ...place, explicit: true });
    fill(
      element,
      parts?.element ?? input,
      button(t(parts ? "form.asText" : "form.asParts"), toggle, { class: "am-link" }),
    );
  };
  const toggle = () => {
    input.value = value() ?? input.value;
    show(parts ? null : (takeApart(field, input.value) ?? {}));
    changed(element);
    focusFirst(element);
  };
  input.value = typeof start === "string" ? start : "";
  show(typeof start === "string" ? takeApart(field, start) : isRecord(start) ? start : {});
  const refresh = () => {
    parts?.refresh?.();
    // Even where the whole may be left out, the other parts mean nothing without the first.
    const isHalfDone = parts && value() === undefined && Object.values(parts.value()).some(Boolean);
    element.querySelector("select")?.setCustomValidity(isHalfDone ? t("form.choose") : "");
  };
  return { element, value, refresh };
}
