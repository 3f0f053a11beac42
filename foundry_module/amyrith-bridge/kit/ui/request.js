// Sending something, with its waiting and its failure in plain sight.

import { button, el, fill } from "./dom.js";
import { isRecord, merged } from "./paths.js";
import { words } from "./words.js";

/** @import { Args, Failure, Host } from "./types.js" */
/** @typedef {(signal: AbortSignal, changes: Args) => Promise<unknown>} Attempt Gets a refusal's `retry` as `changes`. */
/** @typedef {ReturnType<typeof requests>} Requests */

const PATIENCE_MS = 800;

/**
 * @param {unknown} value
 * @returns {string[]}
 */
const texts = (value) =>
  typeof value === "string" ? [value] : isRecord(value) ? Object.values(value).flatMap(texts) : [];

/**
 * A refusal's message without the field's name, which the service puts first for programs.
 * @param {Failure} failure
 */
export const reasonOf = ({ field, message }) =>
  field && message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;

/**
 * A failure that only asks: trying again passes `changes` to the attempt.
 * @type {(question: string, changes: Args) => Error}
 */
export const objection = (question, changes) => Object.assign(new Error(question), { retry: changes });

/**
 * One request at a time: a second click while one is under way does nothing.
 * @param {Host} host
 * @param {(failure: Failure) => string} [explain]
 * @param {{label?: string, isQuiet?: boolean}} [options] `label` says what is being sent, where that is not plain.
 *   A quiet one leaves it to the host's list to show that it waits.
 */
export function requester(host, explain = reasonOf, { label, isQuiet } = {}) {
  const t = words(host);
  const element = el("div", { class: "am-outcome", role: "alert" });
  /** @type {(kind: string, text: string, action: HTMLElement | null | undefined) => void} */
  const tell = (kind, text, action) => {
    fill(element, el("p", { class: kind }, el("span", {}, label && `${label} – `, text), " ", action));
    element.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {Attempt} attempt
   * @param {Args} [changes]
   */
  async function run(attempt, changes = {}) {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(element);
    const abort = new AbortController();
    const cancel = button(t("common.cancel"), () => abort.abort());
    const patience = setTimeout(() => isQuiet || tell("am-notice", t("common.waiting"), cancel), PATIENCE_MS);
    try {
      await attempt(Object.assign(abort.signal, { isHeard: () => element.isConnected }), changes);
      fill(element);
    } catch (error) {
      const failure = /** @type {Failure} */ (error);
      const { retry } = failure;
      const [value] = texts(retry).slice(-1);
      const again =
        retry &&
        button(value ? t("form.retryWith", { value }) : t("form.retry"), () => run(attempt, merged(changes, retry)));
      if (failure.code === "cancelled") fill(element);
      else tell("am-notice am-failure", explain(failure), again);
    } finally {
      clearTimeout(patience);
      element.ariaBusy = null;
    }
  }
  return { element, run };
}

/**
 * Any number of requests at a time, each with its own failure. A new one clears away earlier failures.
 * @param {Host} host
 * @param {{isQuiet?: boolean}} [options] As for `requester`.
 */
export function requests(host, { isQuiet = true } = {}) {
  const element = el("div", { class: "am-outcomes" });
  /** @type {(label: string | undefined, attempt: Attempt) => Promise<void>} */
  const run = (label, attempt) => {
    element.querySelectorAll(":scope > :not([aria-busy])").forEach((done) => done.remove());
    const request = requester(host, reasonOf, { label, isQuiet });
    element.append(request.element);
    return request.run(attempt);
  };
  return { element, run };
}
