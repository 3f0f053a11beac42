// The fields of one form.

import { reportInvalid } from "../faults.js";
import { guard } from "../unsaved.js";
import { choiceControl, severalControl } from "./choices.js";
import { composedControl } from "./composed.js";
import { objectControl, unionControl } from "./compound.js";
import { changed } from "./control.js";
import { members } from "./members.js";
import { durationControl, numberControl } from "./number.js";
import { idsControl, listControl, mapControl } from "./rows.js";
import { booleanControl, fixedControl, notesControl, textControl } from "./simple.js";

/** @import { Answer, Args, Field, Host, View } from "../types.js" */
/** @import { Place } from "./control.js" */

const FEW_NUMBERS = 2;

/** @type {Record<Field["type"], Place["make"]>} */
const CONTROLS = {
  boolean: booleanControl,
  character: choiceControl,
  characters: severalControl,
  choice: choiceControl,
  composed: composedControl,
  constant: fixedControl,
  duration: durationControl,
  json: fixedControl,
  list: listControl,
  map: mapControl,
  notes: notesControl,
  number: numberControl,
  object: objectControl,
  several: severalControl,
  text: textControl,
  union: unionControl,
};

/** @type {Place["make"]} */
const make = (field, start, place) =>
  (field.ids_of ? idsControl : field.hidden ? fixedControl : CONTROLS[field.type])(field, start, place);

/**
 * @param {Host} host
 * @param {Field[]} fields
 * @param {Args} start
 * @param {{view?: (values: Args, of: string | undefined) => View | undefined, actor?: string, explicit?: boolean,
 *   views?: (values: Args, of: string | undefined) => (View | undefined)[],
 *   isStored?: boolean, occasions?: string[], extras?: HTMLElement[]}} [options]
 */
export function formFields(host, fields, start, { view, views, extras, ...shared } = {}) {
  let values = start;
  /** @type {Record<string, Promise<Answer>>} */
  const asked = {};
  const control = members(
    fields,
    start,
    {
      ...shared,
      host,
      path: "",
      id: "",
      make,
      lists: new Map(),
      listed: (category) => (asked[category] ??= host.send("library.list", { category })),
      values: () => values,
      view: (of) => (view ? view(values, of) : views?.(values, of)[0]),
      views: (of) => views?.(values, of) ?? [],
    },
    extras,
  );
  const refresh = () => {
    // Twice, because a list that depends on a character must follow one that was only just settled.
    for (let pass = 0; pass < 2; pass++) {
      values = control.value();
      control.refresh();
    }
  };
  refresh();
  const { element } = control;
  element.addEventListener("input", refresh);
  reportInvalid(host, element);
  guard(host, element, typedWork(element));
  /** @type {(path: string, value: unknown) => void} */
  const set = (path, value) => {
    control.set?.(value, path.split("."));
    changed(element);
  };
  return { element, value: /** @type {() => Args} */ (control.value), refresh, set };
}

/**
 * Whether there is typing worth a question. A roll's modifier or dice are not.
 * @param {HTMLElement} fields
 */
function typedWork(fields) {
  /** @type {Set<HTMLInputElement>} */
  const typed = new Set();
  fields.addEventListener("input", (event) => typed.add(/** @type {HTMLInputElement} */ (event.target)));
  return () => {
    const filled = [...typed].filter((input) => input.matches("[type=text], textarea") && input.value);
    return filled.length > FEW_NUMBERS || filled.some((input) => /\p{L}/u.test(input.value));
  };
}
