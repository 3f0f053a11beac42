import { attachContextMenu } from "../apps/menu.js";
import { element, iconButton } from "../core/html.js";
import { Panel } from "./panel.js";

const textButton = (action, label) => element("button", { type: "button", "data-action": action }, label);

export class CombatTracker extends Panel {
  static DEFAULT_OPTIONS = { id: "combat", classes: ["sidebar-tab", "combat-sidebar"] };

  get viewed() {
    return game.combats.viewed;
  }

  #row(combatant) {
    const { id, name, img, initiative, isOwner } = combatant;
    const classes = ["combatant", combatant === this.viewed.combatant && "active", combatant.isDefeated && "defeated"];
    const score =
      initiative === null
        ? isOwner && iconButton("rollInitiative", "Roll Initiative", "fa-solid fa-dice-d20")
        : element("span", {}, initiative.toFixed(Number.isInteger(initiative) ? 0 : CONFIG.Combat.initiative.decimals));
    const effects = (combatant.actor?.appliedEffects ?? []).filter((effect) => effect.img);
    const icons = effects.map((effect) => element("img", { class: "token-effect", src: effect.img }));
    return element(
      "li",
      { class: classes.filter(Boolean).join(" "), "data-combatant-id": id },
      element("img", { class: "token-image", src: img }),
      element(
        "div",
        { class: "token-name" },
        element("strong", { class: "name" }, name),
        element("div", { class: "combatant-controls" }, element("div", { class: "token-effects" }, icons)),
      ),
      element("div", { class: "token-initiative" }, score),
    );
  }

  #controls(combat) {
    if (!game.user.isGM) return [Boolean(combat.combatant?.isOwner) && textButton("nextTurn", "End Turn")];
    if (!combat.started) return [textButton("startCombat", "Begin Combat")];
    return [
      iconButton("previousRound", "Previous Round", "fa-solid fa-backward-step"),
      iconButton("previousTurn", "Previous Turn", "fa-solid fa-arrow-left"),
      textButton("endCombat", "End Combat"),
      iconButton("nextTurn", "Next Turn", "fa-solid fa-arrow-right"),
      iconButton("nextRound", "Next Round", "fa-solid fa-forward-step"),
    ];
  }

  draw() {
    const combat = this.viewed;
    const title = combat ? (combat.started ? `Round ${combat.round}` : "Not Started") : "No Encounter";
    const rollers = [
      iconButton("rollAll", "Roll All", "fa-solid fa-users"),
      iconButton("rollNPC", "Roll NPCs", "fa-solid fa-users-gear"),
    ];
    const rows = (combat?.turns ?? []).filter(({ visible }) => visible).map((combatant) => this.#row(combatant));
    return [
      element(
        "header",
        { class: "combat-tracker-header" },
        combat && game.user.isGM && rollers,
        element("strong", { class: "encounter-title" }, title),
      ),
      element("ol", { class: "combat-tracker plain" }, rows),
      element("nav", { class: "combat-controls" }, combat && this.#controls(combat)),
    ];
  }

  async _onFirstRender() {
    attachContextMenu(this, ".combatant", "getCombatTrackerContextOptions");
  }

  _onClickAction(_event, target) {
    const { action } = target.dataset;
    if (action === "rollInitiative") this.viewed.rollInitiative([target.closest(".combatant").dataset.combatantId]);
    else this.viewed[action]?.();
  }
}
