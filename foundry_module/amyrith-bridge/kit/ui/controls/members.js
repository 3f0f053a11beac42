// Several labelled fields that make one object.

import { el, uniqueId } from "../dom.js";
import { own } from "../paths.js";
import { words } from "../words.js";
import { explanation } from "./explained.js";

/** @import { Args, Field } from "../types.js" */
/** @import { Control, Place } from "./control.js" */

const GROUPS = new Set(["characters", "several", "composed", "object", "list", "map"]);

/**
 * @param {Field} field
 * @param {HTMLElement} control
 * @param {string} id
 * @param {string} path
 */
export function labelled(field, control, id, path) {
  const hint = field.hint && el("small", { class: "am-hint", id: `${id}-hint` }, field.hint);
  const isNarrow =
    !field.hint && (field.type === "number" ? !field.choices : ["text", "choice", "character"].includes(field.type));
  const attributes = { class: `am-field am-field-${field.type}${isNarrow ? "" : " am-wide"}`, "data-path": path };
  if (GROUPS.has(field.type)) return el("fieldset", attributes, el("legend", {}, field.label), control, hint);
  const label = el("label", { for: id }, field.label);
  // Disabling a fieldset keeps what is hidden from being checked.
  const row = el(
    field.when ? "fieldset" : "div",
    attributes,
    field.type === "boolean" ? [control, label] : [label, control],
    hint,
  );
  if (hint) row.querySelector(`#${id}`)?.setAttribute("aria-describedby", hint.id);
  return row;
}

/**
 * @param {Field[]} fields
 * @param {Args | undefined} start
 * @param {Place} place
 * @param {HTMLElement[]} [extras] Further rows for under "more".
 * @returns {Control & {refresh: () => void}}
 */
export function members(fields, start, place, extras = []) {
  const made = fields.map((field) => {
    const given = own(start, field.name) ?? undefined;
    const inner = { ...place, id: uniqueId(), path: place.path ? `${place.path}.${field.name}` : field.name };
    const control = place.make(field, given ?? field.start ?? field.default, inner);
    const row =
      field.hidden || field.type === "constant" ? null : labelled(field, control.element, inner.id, inner.path);
    return { field, control, row, folded: Boolean(field.advanced) && isDefault(field, given) };
  });
  const rows = (/** @type {boolean} */ folded) =>
    made.flatMap((member) => (member.folded === folded && member.row) || []);
  const more = [...rows(true), ...extras];
  const element = el(
    "div",
    { class: "am-fields" },
    rows(false),
    more.length > 0 &&
      el(
        "details",
        { class: "am-more am-wide" },
        el("summary", {}, words(place.host)("form.moreOptions")),
        el("div", { class: "am-fields" }, more),
      ),
  );
  const valueOf = (/** @type {string} */ name) => made.find(({ field }) => field.name === name)?.control.value();
  const counts = (/** @type {Field} */ { when = {} }) =>
    Object.entries(when).every(([name, values]) => values.includes(valueOf(name) ?? null));
  const refresh = () => {
    for (const { field, control, row } of made) {
      if (field.when && row) Object.assign(row, { hidden: !counts(field), disabled: !counts(field) });
      control.refresh?.();
    }
  };
  const value = () =>
    Object.fromEntries(
      made.flatMap(({ field, control }) => {
        const entered = counts(field) ? control.value() : undefined;
        const needless = !field.required && !place.explicit && field.type !== "constant" && isDefault(field, entered);
        return entered === undefined || needless ? [] : [[field.name, entered]];
      }),
    );
  const explain = fields.find((field) => field.explain)?.explain;
  if (explain) element.append(explanation(place.host, explain, element, value));
  /** @type {Control["set"]} */
  const set = (to, [name, ...rest]) => made.find(({ field }) => field.name === name)?.control.set?.(to, rest);
  return { element, value, set, refresh };
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function isDefault(field, value) {
  const assumed = field.default ?? (field.type === "boolean" ? false : undefined);
  const text = JSON.stringify(value);
  return (
    value === undefined || text === JSON.stringify(assumed) || (assumed === undefined && ["[]", "{}"].includes(text))
  );
}
