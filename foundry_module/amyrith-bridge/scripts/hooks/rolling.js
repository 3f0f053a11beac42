// Rolls that go out without a form: typed, linked or requested.

import { Refused } from "../../kit/client/index.js";
import { fieldAt, subjectPath } from "../../kit/ui/catalog.js";
import { commandOf, el } from "../../kit/ui/index.js";
import { withValue } from "../../kit/ui/paths.js";
import { actingCharacters, host } from "../applications/host.js";
import { explain, t } from "../helpers/i18n.js";
import { notify, report } from "../helpers/notifications.js";

/** @import {Args, Visibility} from "../../kit/ui/types.js" */

/**
 * Send a command for the selected characters, and show any refusal.
 * @param {string} name
 * @param {(character: string) => Args} argsFor
 * @param {{idFor?: (character: string) => string, visibility?: Visibility}} [options]
 */
export async function rollForSelected(name, argsFor, { idFor, visibility = host.visibility() } = {}) {
  const characters = actingCharacters();
  if (!characters.length) return notify("warn", t("foundry.refused.nobody_selected"));
  const command = commandOf(host.catalog, name);
  const path = subjectPath(command) ?? "";
  const each = characters.map(argsFor);
  if (idFor) await Promise.all(characters.map((id, index) => roll(name, [each[index]], { id: idFor(id), visibility })));
  else if (fieldAt(command.fields, path)?.type !== "characters") await roll(name, each, { visibility });
  else await roll(name, [withValue(each[0], path, characters)], { visibility });
}

/**
 * @param {string} name
 * @param {Args[]} each
 * @param {{id?: string, visibility: Visibility}} options
 * @returns {Promise<unknown>}
 */
function roll(name, each, options) {
  const retry = async (/** @type {Args} */ args, /** @type {unknown} */ error) => {
    if (error instanceof Refused && error.code === "id_reused") throw Refused.local("rolled_already");
    if (!(error instanceof Refused) || !error.retry) throw error;
    if (await offerRetry(explain(error), error.retry)) await roll(name, [{ ...args, ...error.retry }], options);
  };
  const answers = host.sendEach(name, each, options);
  return Promise.all(answers.map((answer, index) => answer.catch((error) => retry(each[index], error)).catch(report)));
}

/**
 * @param {string} reason
 * @param {Args} retry
 */
function offerRetry(reason, retry) {
  const value = Object.values(retry).find((value) => typeof value === "string");
  const question = value ? t("foundry.retry.with", { value }) : t("foundry.retry.anyway");
  return foundry.applications.api.DialogV2.confirm({
    window: { title: t("foundry.retry.title") },
    classes: ["amyrith-bridge-dialog"],
    content: el("div", {}, el("p", {}, reason), el("p", {}, question)).outerHTML,
    yes: { default: true },
    no: { default: false },
  });
}
