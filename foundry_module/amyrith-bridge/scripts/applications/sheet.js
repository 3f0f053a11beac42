import { button, el, mayDiscard, sheet } from "../../kit/ui/index.js";
import { actorOf, isCharacter, obstacle, viewOf } from "../documents/characters.js";
import { ID } from "../helpers/constants.js";
import { flagData } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { isCompanionSystem, load } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { condition } from "../link/presence.js";
import { openConnection } from "./connection.js";
import { host } from "./host.js";
import { Mount, plainWidget } from "./window.js";

/** Why an actor has no sheet to show, if so. @param {Actor} actor */
function hindrance(actor) {
  if (!load("catalog")) return "unpaired";
  if (actor.pack) return "packed";
  if (!isCharacter(actor)) return "foreign";
  return obstacle(actor, load("mirror")?.ruleset) ?? (viewOf(actor) ? null : "waiting");
}

/**
 * @param {Actor} actor
 * @param {NonNullable<ReturnType<typeof hindrance>>} cause
 */
function notice(actor, cause) {
  const begin = () => actor.update(flagData("character", { view: {} }));
  const cure = {
    unpaired: game.user.isGM && button(t("foundry.connection.title"), guarded(openConnection)),
    foreign: game.user.isGM && button(t("foundry.sheet.create"), guarded(begin)),
    ruleset: game.user.isGM && button(t("foundry.sheet.replace"), guarded(begin)),
    waiting: condition() !== "online" && el("p", {}, t(`foundry.cure.${condition()}`)),
    packed: null,
    newer: null,
  }[cause];
  return plainWidget(el("p", {}, t(`foundry.sheet.${cause}`)), cure);
}

export class CharacterSheet extends foundry.applications.sheets.ActorSheetV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    // By default it is made of the class's name, which a system's sheet may share.
    id: `${ID}-{id}`,
    classes: [ID],
    position: { width: 640, height: 720 },
    window: {
      resizable: true,
      controls: [{ icon: "fa-solid fa-image", label: "AMYRITH_BRIDGE.foundry.sheet.portrait", action: "pickPortrait" }],
    },
    // The widget sends its edits to the service.
    form: { handler: async () => {}, submitOnChange: false, closeOnSubmit: false },
    actions: { pickPortrait: CharacterSheet.#pickPortrait },
  };

  #mount = new Mount();
  /** @type {(() => void) | null} */
  #unsubscribe = null;

  /** @override */
  _getHeaderControls() {
    const mayPick = this.document.isOwner && game.user.can("FILES_BROWSE");
    return super._getHeaderControls().filter(({ action }) => mayPick || action !== "pickPortrait");
  }

  /** @this {CharacterSheet} */
  static async #pickPortrait() {
    const actor = this.document;
    const callback = (/** @type {string} */ img) => void actor.update({ img });
    const Picker = foundry.applications.apps.FilePicker.implementation;
    await new Picker({ type: "image", current: actor.img ?? undefined, callback }).render({ force: true });
  }

  #draw() {
    const actor = this.document;
    const cause = hindrance(actor);
    if (cause) return this.#mount.show(() => notice(actor, cause), `${cause} ${condition()}`);
    return this.#mount.show(
      () => sheet(host, actor.uuid, { secrets: game.user.isGM }),
      `${load("mirror")?.ruleset} ${host.catalog.language}`,
    );
  }

  /** @override */
  async _renderHTML() {
    this.#unsubscribe ??= bridge.on("change", () => this.#draw());
    return this.#draw();
  }

  /**
   * @override
   * @param {HTMLElement} result
   * @param {HTMLElement} content
   */
  _replaceHTML(result, content) {
    if (result.parentElement !== content) content.replaceChildren(result);
  }

  /**
   * @override
   * @param {any} [options]
   * @returns {Promise<this>}
   */
  async close(options) {
    const isDeleted = actorOf(this.document.uuid) !== this.document;
    return isDeleted || mayDiscard(this.#mount.element, () => this.close(options)) ? super.close(options) : this;
  }

  /**
   * @override
   * @param {any} options
   */
  _onClose(options) {
    super._onClose(options);
    this.#unsubscribe?.();
    this.#unsubscribe = null;
    this.#mount.clear();
  }
}

/** @type {WeakMap<Actor, CharacterSheet>} */
const besideOwnSheet = new WeakMap();

/** @param {Actor} actor */
function openSheet(actor) {
  const window = actor.sheet instanceof CharacterSheet ? actor.sheet : besideOwnSheet.get(actor);
  const shown = window ?? new CharacterSheet({ document: actor });
  besideOwnSheet.set(actor, shown);
  shown.render({ force: true }).catch(report);
}

/** In another system's world, our sheet opens beside that system's own. */
function offerBesideOwnSheet() {
  const mayOpen = (/** @type {Actor | null | undefined} */ actor) =>
    game.user.isGM || (isCharacter(actor) && actor.isOwner);
  Hooks.on("getActorContextOptions", (_directory, entries) => {
    const actorAt = (/** @type {HTMLElement} */ row) => game.actors.get(row.dataset.entryId ?? "");
    const visible = (/** @type {HTMLElement} */ row) => mayOpen(actorAt(row));
    const open = (/** @type {HTMLElement} */ row) => {
      const actor = actorAt(row);
      if (actor) openSheet(actor);
    };
    const label = "AMYRITH_BRIDGE.foundry.sheet.title";
    const entry =
      game.release.generation >= 14
        ? { label, visible, onClick: (/** @type {Event} */ _event, /** @type {HTMLElement} */ row) => open(row) }
        : { name: label, condition: visible, callback: open };
    entries.push(/** @type {(typeof entries)[number]} */ ({ ...entry, icon: '<i class="fa-solid fa-dice"></i>' }));
  });
  Hooks.on("renderTokenHUD", (hud, element) => {
    const actor = hud.object?.actor;
    if (!actor || !mayOpen(actor)) return;
    const label = t("foundry.sheet.title");
    const icon = el("i", { class: "fa-solid fa-dice" });
    const open = button(icon, () => openSheet(actor), { class: "control-icon", title: label, "aria-label": label });
    element.querySelector(".col.left")?.append(open);
  });
}

export function registerSheet() {
  const options = { label: "AMYRITH_BRIDGE.foundry.sheet.title", makeDefault: isCompanionSystem() };
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, ID, CharacterSheet, options);
  if (!isCompanionSystem()) offerBesideOwnSheet();
}
