// Clicks that need no form: a status's, a row action's, a drop's, a roll at a marked target or an area.

import { commandOf, withCharacter } from "./catalog.js";
import { bound } from "./cells.js";
import { aimedArgs, openCommand, unaskedArgs } from "./form.js";
import { measured, placeArea, radiusOf } from "./map.js";
import { merged } from "./paths.js";

/** @import { FormOptions } from "./form.js" */
/** @import { Attempt } from "./request.js" */
/** @import { Args, Click, Failure, Host } from "./types.js" */

/**
 * Send a click's command, or open its form if there is something to ask; then the promise does not wait.
 * @param {Host} host
 * @param {Click} click
 * @param {any} row
 * @param {{character?: string, title: string, signal?: AbortSignal, changes?: Args}} options
 * @returns {Promise<unknown>}
 */
export async function runClick(host, click, row, { character, title, signal, changes = {} }) {
  const { fields, rolls, query } = commandOf(host.catalog, click.command);
  const args = withCharacter(host.catalog, click.command, merged(bound(click.args, row), changes), character);
  const missing = fields.filter((field) => field.required && args[field.name] === undefined);
  const ask = [...(click.ask ?? []), ...missing.map((field) => field.name)];
  if (!ask.length && !rolls && !query) return host.send(click.command, args, { signal });
  return openCommand(host, click.command, { args, ask: rolls || query ? undefined : ask, character, title });
}

/**
 * Roll at the marked target, or at an area that the user places first. The form opens instead if there is nobody to
 * roll at, or the service finds them too far off.
 * @param {Host} host
 * @param {string} name
 * @param {FormOptions} options
 * @param {(attempt: Attempt) => Promise<void>} run
 */
export async function rollOrAsk(host, name, options, run) {
  const command = commandOf(host.catalog, name);
  const start = unaskedArgs(host, name, options);
  let args = aimedArgs(host, name, options);
  if (radiusOf(host, command, start)) {
    const area = await placeArea(host, command, start);
    if (!area) return;
    options = { ...options, area, targets: area.targets };
    // Those whom the user cannot see must not decide this: it would give them away.
    args = area.targets.length ? unaskedArgs(host, name, options) : null;
  }
  if (!args) return openCommand(host, name, options);
  const all = measured(host, command, args, options.area);
  const { distance = "", ask_first = "" } = command.on_map ?? {};
  const wary = { ...all, ...(distance in all && { [ask_first]: true }) };
  const visibility = host.visibility?.();
  await run((signal, changes) =>
    host
      .send(name, merged(wary, changes), { visibility, signal })
      .catch((/** @type {Failure} */ failure) =>
        failure.retry?.[ask_first] === false ? openCommand(host, name, options) : Promise.reject(failure),
      ),
  );
}
