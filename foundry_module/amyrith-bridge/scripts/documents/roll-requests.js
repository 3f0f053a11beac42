// The chat message with which the GM asks for a roll.

import { el } from "../../kit/ui/index.js";
import { flagData } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { load } from "../helpers/settings.js";
import { rollMode } from "./rolls.js";

/** @import {Args, Field, Roll} from "../../kit/ui/types.js" */

/** @typedef {{label: string, command: string, args: Args, blind: boolean}} RollRequest */

/**
 * An argument as people read it.
 * @param {Field} field
 * @param {unknown} value
 */
function describe({ label, choices = [], fields = [] }, value) {
  const named = [...choices, ...fields.flatMap((part) => part.choices ?? [])];
  const labelOf = (/** @type {unknown} */ sought) => named.find((choice) => choice.value === sought)?.label;
  if (typeof value === "number") return labelOf(value) ?? `${label} ${value}`;
  // A composed text starts with the id of its first part.
  return typeof value === "string" ? value.replace(/^\w+/, (id) => labelOf(id) ?? id).replace("()", "") : "";
}

/** @param {Roll} roll */
export async function requestRoll({ label, command, args, visibility = rollMode() }) {
  const fields = load("catalog")?.commands[command]?.fields.filter(({ name }) => args[name] !== undefined) ?? [];
  const details = fields.map((field) => describe(field, args[field.name]));
  const text = `${label}: ${details.filter(Boolean).join(", ")}`;
  const heading = el("div", { class: "am-card" }, el("header", {}, el("strong", {}, t("foundry.request.title"))));
  await ChatMessage.create({
    content: heading.outerHTML,
    ...flagData("request", { label: text, command, args, blind: visibility === "blind" }),
  });
}
