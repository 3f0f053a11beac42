// In the companion system the service runs the order. Whatever would start or move a tracker becomes a command, and
// the writer moves the tracker afterwards. Its rows are the steps.

import { isNow, moveCombat, moveRound, moveTurn, orderOf, pips } from "../../kit/ui/turns.js";
import { words } from "../../kit/ui/words.js";
import { host } from "../applications/host.js";
import { combatantsOf, isCharacter } from "../documents/characters.js";
import { combatId } from "../documents/clocks.js";
import { hasTurns, startOf, wholeInitiative } from "../documents/combats.js";
import { numberAlike } from "../documents/numbering.js";
import { isByWriter, isSample } from "../helpers/flags.js";
import { report } from "../helpers/notifications.js";
import { isCompanionSystem } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { isMineToReport } from "../link/changes.js";

/** @import {MoveOptions, Turn} from "../../kit/ui/turns.js" */

/** @param {Combat | null | undefined} combat */
const orderIn = (combat) => (hasTurns() && combat ? orderOf(host, combatId(combat)) : undefined);

/** Make a move, and ask first if it would end a round with open prompts. @param {(options: MoveOptions) => Promise<void>} move */
async function asking(move) {
  try {
    await move({});
  } catch (error) {
    if (!Object(error).retry?.anyway) throw error;
    const t = words(host);
    const question = { window: { title: t("turns.endRound") }, content: `<p>${t("turns.openPrompts")}</p>` };
    if (await foundry.applications.api.DialogV2.confirm(question)) await move({ anyway: true });
  }
}

/** A tracker that runs already, as after a refill of the table, gets its order in its round. @param {Combat} combat */
async function start(combat) {
  if (host.isServed()) await numberAlike(combat.combatants.contents.flatMap(({ token }) => token ?? []));
  await moveCombat(host, "combat.start", startOf(combatId(combat), combat));
}

/** @type {(combat: Combat, way: "next" | "back") => Promise<void>} */
const step = (combat, way) =>
  orderIn(combat) ? asking((options) => moveTurn(host, combatId(combat), way, options)) : start(combat);

/** @type {(combat: Combat, round: number) => Promise<void>} */
async function goToRound(combat, round) {
  const from = combat.round;
  if (!orderIn(combat)) {
    await start(combat);
    if (!from) return;
  }
  const characters = orderIn(combat)?.fighters.map(({ who }) => who.id) ?? combatantsOf(combat);
  await asking((options) => moveRound(host, { combat: combatId(combat), from, round, characters }, options));
}

/**
 * @param {"join" | "leave"} verb
 * @param {Combatant} combatant
 * @param {object} [args]
 */
function sendFor(verb, { parent, actor }, args) {
  if (!(parent && orderIn(parent) && isCharacter(actor))) return undefined;
  return host.send(`combat.${verb}`, { combat: combatId(parent), character: actor.uuid, ...args }).catch(report);
}

function registerCombat() {
  const Base = /** @type {typeof Combat} */ (CONFIG.Combat.documentClass);
  class SteppedCombat extends Base {
    /**
     * Catches the start and every change of the round, whichever button or macro makes it.
     * @override
     * @param {Combat.UpdateData} changed
     * @param {Combat.Database.PreUpdateOptions} options
     * @param {User.Stored} user
     */
    async _preUpdate(changed, options, user) {
      const { round } = changed;
      const isMove = typeof round === "number" && round !== this.round;
      if (!isMove || !hasTurns() || isByWriter(options) || isSample(this))
        return super._preUpdate(changed, options, user);
      await goToRound(this, round).catch(report);
      return false;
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

    /**
     * @override
     * @param {string | string[]} ids
     * @param {Combat.InitiativeOptions} [options]
     */
    async rollInitiative(ids, options) {
      if (!orderIn(this) || !game.user.isGM) return super.rollInitiative(ids, options);
      const combatants = [ids].flat().flatMap((id) => this.combatants.get(id) ?? []);
      await Promise.all(combatants.map((combatant) => sendFor("join", combatant, { reroll: true })));
      return this;
    }
  }
  CONFIG.Combat.documentClass = /** @type {typeof Combat} */ (SteppedCombat);

  /** @type {(options: object, userId: string) => boolean} */
  const isNews = (options, userId) => game.user.isGM && !isByWriter(options) && isMineToReport(userId);
  /** A player's own number does not count. @type {(combatant: Combatant, userId: string) => object | null} */
  const entered = ({ initiative }, userId) =>
    initiative === null || userId !== game.user.id ? null : { initiative: wholeInitiative(initiative) };
  Hooks.on("createCombatant", (combatant, options, userId) => {
    if (isNews(options, userId)) void sendFor("join", combatant, { ...entered(combatant, userId) });
  });
  Hooks.on("updateCombatant", (combatant, changed, options, userId) => {
    const args = "initiative" in changed && isNews(options, userId) && entered(combatant, userId);
    if (args) void sendFor("join", combatant, args);
  });
  Hooks.on("deleteCombatant", (combatant, options, userId) => {
    const { parent, actor, token, tokenId } = combatant;
    // An unlinked token that is deleted leaves with its character, and its combatant then shows the base actor.
    const isBase = tokenId && !token && !orderIn(parent)?.fighters.some(({ who }) => who.id === actor?.uuid);
    const hasTwin = parent && combatantsOf(parent).includes(actor?.uuid ?? "");
    if (isNews(options, userId) && !isBase && !hasTwin) void sendFor("leave", combatant);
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
