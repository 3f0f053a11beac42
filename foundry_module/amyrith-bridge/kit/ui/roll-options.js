// What any roll can be given besides its arguments: who sees it, and faces from real dice.

import { labelled } from "./controls/members.js";
import { el, uniqueId } from "./dom.js";
import { words } from "./words.js";

/** @import { Host, SendOptions, Visibility } from "./types.js" */

const MODES = /** @type {const} */ ([
  ["public", "form.visiblePublic"],
  ["gm", "form.visibleGm"],
  ["blind", "form.visibleBlind"],
  ["self", "form.visibleSelf"],
]);

/** @param {Host} host */
export function rollOptions(host) {
  const t = words(host);
  const { sides } = host.catalog;
  const start = host.visibility?.() ?? "public";
  const mode = el(
    "select",
    { id: uniqueId() },
    MODES.map(([value, label]) => el("option", { value, selected: value === start }, t(label))),
  );
  const dice = el("input", { id: uniqueId(), type: "text" });
  const faces = () =>
    dice.value
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(Number);
  dice.addEventListener("input", () => {
    const valid = faces().every((face) => Number.isInteger(face) && face >= 1 && face <= sides);
    dice.setCustomValidity(valid ? "" : t("form.diceInvalid", { sides }));
  });
  const mayEnter = host.isGM || host.state().settings.options.player_dice;
  return {
    mode: el("span", { class: "am-mode" }, el("label", { for: mode.id }, t("form.rollMode")), mode),
    extras: mayEnter
      ? [labelled({ name: "", label: t("form.dice"), hint: t("form.diceHint"), type: "text" }, dice, dice.id, "")]
      : [],
    /** @returns {SendOptions} */
    value: () => ({ visibility: /** @type {Visibility} */ (mode.value), ...(faces().length ? { dice: faces() } : {}) }),
  };
}
