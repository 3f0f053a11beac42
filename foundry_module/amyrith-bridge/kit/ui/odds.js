// The odds of a roll, following the form as it changes.

import { cardNodes, el, fill } from "./dom.js";
import { read } from "./paths.js";
import { words } from "./words.js";

/** @import { Args, Command, Failure, Host } from "./types.js" */

const SETTLE_MS = 120;

/**
 * @param {Host} host
 * @param {NonNullable<Command["preview"]>} preview
 * @param {() => Args | null} current The form's arguments; null while they are incomplete.
 * @param {(failure: Failure) => string} explain
 */
export function oddsPanel(host, preview, current, explain) {
  const element = el("section", { class: "am-odds", "aria-live": "polite", "aria-label": words(host)("form.odds") });
  let asked = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  async function ask() {
    const values = current();
    const args =
      values && Object.fromEntries(Object.entries(preview.args).map(([name, path]) => [name, read(values, path)]));
    const { characters, items, settings } = host.state();
    const text = JSON.stringify(args);
    const involved = Object.entries(characters).filter(([id]) => text.includes(JSON.stringify(id)));
    const question = JSON.stringify([args, involved, items, settings]);
    if (question === asked) return;
    asked = question;
    element.setAttribute("aria-busy", "true");
    const shown =
      args &&
      (await host.send(preview.command, JSON.parse(text)).then(
        (answer) => cardNodes(answer.preview ?? ""),
        (failure) => el("p", { class: "am-hint" }, explain(failure)),
      ));
    if (question !== asked) return;
    element.removeAttribute("aria-busy");
    fill(element, shown);
  }

  const stop = () => clearTimeout(timer);
  const update = () => {
    stop();
    timer = setTimeout(ask, SETTLE_MS);
  };
  return { element, update, stop };
}
