// What all form controls share.

/** @import { Answer, Field, Host, View } from "../types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => any} value Undefined if nothing is entered.
 * @property {() => void} [refresh] Catch up with the table and the form's other values.
 * @property {(value: any, path: string[]) => void} [set] Choose a character, here or in a member.
 */

/**
 * @typedef {object} Place Where in which form a control stands.
 * @property {Host} host
 * @property {string} path
 * @property {string} id For the element that its label names.
 * @property {(of: string | undefined) => View | undefined} view The view of the character that an argument names.
 * @property {(of: string | undefined) => (View | undefined)[]} [views] The same for all that it names.
 * @property {() => Record<string, any>} values The form's, as they stand.
 * @property {string} [actor] The path of the argument that only takes characters the user may act with.
 * @property {string[]} [occasions] The same for forms that are opened the same way; their choices are remembered.
 * @property {Map<string, Set<Row>>} lists The rows of the form's lists and maps, by their path in a view.
 * @property {(category: string) => Promise<Answer>} listed The library's entries, asked for once for the whole form.
 * @property {boolean} [explicit] Send values even where they are the default.
 * @property {boolean} [isStored] The rows that it opens with are stored ones, which stay themselves if they are renamed.
 * @property {(field: Field, start: any, place: Place) => Control} make
 */

/** @typedef {Control & {name: () => string | undefined, was?: string}} Row `was` is a stored row's name. */

/**
 * Tell the form of a change that no input made.
 * @param {HTMLElement} element
 */
export function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} element */
export function focusFirst(element) {
  /** @type {HTMLElement | null} */ (element.querySelector(":is(input, select, textarea):not([hidden])"))?.focus();
}
