// The tracker's initiative buttons roll at the service, and its rows show when a combatant acts again.

import { el } from "../../kit/ui/index.js";
import { host } from "../applications/host.js";
import { characterIds, isCharacter } from "../documents/characters.js";
import { isByWriter, readFlag } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { load } from "../helpers/settings.js";
import { isMineToReport } from "../link/changes.js";

export function registerTracker() {
  const Base = /** @type {typeof Combat} */ (CONFIG.Combat.documentClass);
  class BridgedCombat extends Base {
    /**
     * @override
     * @param {string | string[]} ids
     * @param {Combat.InitiativeOptions} [options]
     */
    async rollInitiative(ids, options) {
      const initiative = load("catalog")?.initiative;
      if (!initiative) return super.rollInitiative(ids, options);
      const actorOf = (/** @type {string} */ id) => this.combatants.get(id)?.actor;
      const characters = characterIds([ids].flat().map(actorOf));
      const others = [ids].flat().filter((id) => !isCharacter(actorOf(id)));
      if (characters.length) {
        const args = { [initiative.argument]: characters };
        await host.send(initiative.command, args, { visibility: host.visibility() }).catch(report);
      }
      return others.length ? super.rollInitiative(others, options) : this;
    }
  }
  CONFIG.Combat.documentClass = /** @type {typeof Combat} */ (BridgedCombat);

  // A hidden token makes a hidden combatant, who would stay out of the players' reach when the token is shown.
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (changed.hidden !== false || !isMineToReport(userId)) return;
    const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
    for (const combatant of combatants.filter(({ hidden, tokenId }) => hidden && tokenId === token.id))
      combatant.update({ hidden: false }).catch(report);
  });

  // See `moveTracker`.
  Hooks.on("updateCombat", (combat, _changed, options) => {
    if (isByWriter(options) && combat === game.combats.viewed) void ui.combat?.render();
  });

  Hooks.on("renderCombatTracker", (tracker, element) => {
    for (const old of element.querySelectorAll(".amyrith-bridge-steps")) old.remove();
    for (const combatant of tracker.viewed?.combatants ?? []) {
      const flag = readFlag(combatant, "steps");
      // The steps of a value that was typed over are no longer true.
      if (flag?.initiative !== combatant.initiative || !flag?.steps.length) continue;
      const steps = el("span", { class: "amyrith-bridge-steps" }, t("foundry.steps", { steps: flag.steps.join(", ") }));
      element.querySelector(`[data-combatant-id="${combatant.id}"] .token-name`)?.append(steps);
    }
  });
}
