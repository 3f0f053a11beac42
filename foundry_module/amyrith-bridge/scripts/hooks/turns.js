// In the companion system the service runs the order: the tracker's turn buttons drive it, and its rows are the steps.
// Its start, its rounds and who takes part are reported as in any other system.

import { isNow, moveTurn, orderOf, pips } from "../../kit/ui/turns.js";
import { words } from "../../kit/ui/words.js";
import { host } from "../applications/host.js";
import { isCharacter } from "../documents/characters.js";
import { hasTurns, startOf, wholeInitiative } from "../documents/combats.js";
import { numberAlike } from "../documents/numbering.js";
import { isByWriter } from "../helpers/flags.js";
import { report } from "../helpers/notifications.js";
import { isCompanionSystem } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";

/** @import {Turn} from "../../kit/ui/turns.js" */

/** @param {Combat | null | undefined} combat */
const orderIn = (combat) => (hasTurns() && combat?.started ? orderOf(host, combat.uuid) : undefined);

const mayEndRound = () =>
  foundry.applications.api.DialogV2.confirm({
    window: { title: words(host)("turns.endRound") },
    content: `<p>${words(host)("turns.openPrompts")}</p>`,
  });

/**
 * @param {Combat} combat
 * @param {"next" | "back"} way
 */
async function step(combat, way) {
  // An older module began it, or its table was lost and refilled.
  if (!orderIn(combat)) return void (await host.send("combat.start", startOf(combat.uuid, combat)));
  try {
    await moveTurn(host, combat.uuid, way);
  } catch (error) {
    if (!(error instanceof Error && "retry" in error && Object(error.retry).anyway)) throw error;
    if (await mayEndRound()) await moveTurn(host, combat.uuid, way, { anyway: true });
  }
}

/**
 * @param {Combatant} combatant
 * @param {object} args of `combat.join`
 */
function join({ parent, actor }, args) {
  if (!(parent && orderIn(parent) && isCharacter(actor))) return undefined;
  return host.send("combat.join", { combat: parent.uuid, character: actor.uuid, ...args }).catch(report);
}

function registerCombat() {
  const Base = /** @type {typeof Combat} */ (CONFIG.Combat.documentClass);
  class SteppedCombat extends Base {
    /** @override */
    async startCombat() {
      if (hasTurns()) await numberAlike(this.combatants.contents.flatMap(({ token }) => token ?? []));
      return super.startCombat();
    }

    /** @override */
    async nextTurn() {
      if (!hasTurns() || !this.started) return super.nextTurn();
      await step(this, "next").catch(report);
      return this;
    }

    /** @override */
    async previousTurn() {
      if (!hasTurns() || !this.started) return super.previousTurn();
      await step(this, "back").catch(report);
      return this;
    }

    /** @override */
    async nextRound() {
      const isAnyoneAsked = orderIn(this) && Object.keys(host.state().prompts).length > 0;
      return !isAnyoneAsked || (await mayEndRound()) ? super.nextRound() : this;
    }

    /**
     * @override
     * @param {string | string[]} ids
     * @param {Combat.InitiativeOptions} [options]
     */
    async rollInitiative(ids, options) {
      if (!orderIn(this) || !game.user.isGM) return super.rollInitiative(ids, options);
      const combatants = [ids].flat().flatMap((id) => this.combatants.get(id) ?? []);
      await Promise.all(combatants.map((combatant) => join(combatant, { reroll: true })));
      return this;
    }
  }
  CONFIG.Combat.documentClass = /** @type {typeof Combat} */ (SteppedCombat);

  /** @type {(combatant: Combatant, options: object, userId: string) => void} */
  const entered = (combatant, options, userId) => {
    const { initiative } = combatant;
    if (initiative === null || userId !== game.user.id || !game.user.isGM || isByWriter(options)) return;
    void join(combatant, { initiative: wholeInitiative(initiative) });
  };
  Hooks.on("createCombatant", entered);
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    if ("initiative" in changed) entered(combatant, options, userId);
  });
  // Core hides a combatant with its token only once, which would keep a revealed ambusher out of the players' tracker.
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (!("hidden" in changed) || userId !== game.user.id || !hasTurns()) return;
    for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents))
      if (combatant.token === token) combatant.update({ hidden: token.hidden }).catch(report);
  });
}

/**
 * Core draws a row for each combatant. Each becomes a row for each of their steps.
 * @param {Combat} combat
 * @param {HTMLElement} list
 */
function showSteps(combat, list) {
  const order = orderIn(combat);
  if (!order) return;
  /** @type {Map<string | undefined, HTMLElement>} */
  const rows = new Map();
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (list.querySelectorAll(".combatant"))) {
    // The list has not been drawn anew.
    if (row.dataset.step) return;
    rows.set(combat.combatants.get(row.dataset.combatantId ?? "")?.actor?.uuid, row);
  }
  const initiatives = new Map(order.fighters.map(({ who, initiative }) => [who.id, initiative]));
  const stepRow = (/** @type {Turn} */ turn) => {
    const row = /** @type {HTMLElement | undefined} */ (rows.get(turn.who.id)?.cloneNode(true));
    if (!row) return [];
    row.dataset.step = String(turn.step);
    row.classList.toggle("active", isNow(order, turn));
    row.classList.toggle("amyrith-bridge-past", Boolean(turn.past));
    row.classList.toggle("amyrith-bridge-out", Boolean(turn.out));
    // Only the first step can be typed over, for the others follow from it.
    if (turn.step !== initiatives.get(turn.who.id))
      row.querySelector(".token-initiative")?.replaceChildren(String(turn.step));
    row.querySelector(".name")?.append(" ", pips(host, turn.who.id) ?? "");
    return [row];
  };
  const steps = order.order.flatMap(stepRow);
  for (const { who } of order.order) rows.get(who.id)?.remove();
  // What is left has no step this round.
  for (const row of rows.values()) row.classList.remove("active");
  list.prepend(...steps);
  list.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
}

export function registerTurns() {
  if (!isCompanionSystem()) return;
  registerCombat();
  Hooks.on("renderCombatTracker", (tracker, element) => {
    const list = /** @type {HTMLElement | null} */ (element.querySelector(".combat-tracker"));
    if (tracker.viewed && list) showSteps(tracker.viewed, list);
  });
  let drawn = "";
  bridge.on("change", () => {
    const order = orderIn(game.combats?.viewed);
    const points = order?.fighters.map(({ who }) => pips(host, who.id)?.title);
    const now = JSON.stringify([order, points]);
    if (now !== drawn) void ui.combat?.render();
    drawn = now;
  });
}
