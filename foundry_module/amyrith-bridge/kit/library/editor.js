// The form of one entry.

import { bound } from "../ui/cells.js";
import { presetMenu } from "../ui/controls/compound.js";
import { formFields } from "../ui/controls/index.js";
import { el, fill } from "../ui/dom.js";
import { askWhose } from "../ui/editor.js";
import { blame, formFrame, saveOrCancel } from "../ui/frame.js";
import { requester } from "../ui/request.js";
import { discarding } from "../ui/unsaved.js";
import { categoryOf } from "./categories.js";
import { words } from "../ui/words.js";

/** @import { Args, Failure, Host, Widget } from "../ui/types.js" */

/**
 * @param {Host} host
 * @param {{category: string, entry?: Args, start?: Args, close?: () => void}} options `entry` is the stored one;
 *   without it the form makes a new one, from `start`.
 * @returns {Widget}
 */
export function entryEditor(host, { category, entry, start, close = () => {} }) {
  const t = words(host);
  const { fields, renew, presets } = categoryOf(host, category);
  const body = el("div");
  const build = (/** @type {Args} */ values) => {
    const built = formFields(host, fields, values, { view: (sheet) => ({ sheet }), isStored: Boolean(entry) });
    fill(body, built.element);
    return built;
  };
  let form = build(entry ?? start ?? {});
  const insert = (/** @type {Args} */ preset) => discarding(element, () => (form = build(preset)));
  const passOn = entry && renew && el("input", { type: "checkbox" });
  const explain = (/** @type {Failure} */ failure) => blame(element, fields, withinEntry(failure));
  const request = requester(host, explain);
  /** @type {(keep?: "mine" | "theirs") => unknown} */
  const save = (keep) =>
    request.run(async (signal, changes) => {
      const values = form.value();
      const intent = entry ? { replaces: entry.name, base: entry, keep } : { fresh: true };
      try {
        await host.send("library.put", { category, entries: [values], ...intent, ...changes }, { signal });
      } catch (error) {
        const failure = /** @type {Failure} */ (error);
        return askWhose(host, element, failure, explain(failure), save);
      }
      // If passing it on fails, the next try starts from here.
      entry = { ...values, id: entry?.id ?? entry?.name };
      if (passOn && passOn.checked) await host.send(renew.command, bound(renew.args, { category, name: values.name }));
      close();
    });
  const footer = saveOrCancel(host, close);
  if (passOn) footer.prepend(el("label", { class: "am-pass-on" }, passOn, t("library.renewCopies")));
  const element = formFrame(
    save,
    !entry && presets && presetMenu(presets, t("editor.addExample"), insert),
    body,
    request.element,
    footer,
  );
  return { element, destroy: host.subscribe(() => form.refresh()) };
}

/** @type {(failure: Failure) => Failure} */
function withinEntry(failure) {
  const strip = (/** @type {string} */ text) => text.replace(/^entries\.0\.?/, "");
  return { ...failure, field: failure.field && strip(failure.field), message: strip(failure.message) };
}
