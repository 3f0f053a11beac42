import { randomId, stableId } from "../../kit/client/index.js";
import { el, mayDiscard } from "../../kit/ui/index.js";
import { ID } from "../helpers/constants.js";
import { report } from "../helpers/notifications.js";
import { listenEverywhere } from "../helpers/page.js";

/** @import {Host, Widget} from "../../kit/ui/types.js" */

/** A widget that never changes. @param {...(HTMLElement | false | null | undefined)} parts */
export const plainWidget = (...parts) => ({
  element: el("div", { class: "am-ui amyrith-bridge-stack" }, ...parts),
  destroy() {},
});

/** Holds one widget for as long as its window is open. A widget redraws itself, so rendering again leaves it alone. */
export class Mount {
  element = el("div", { class: "amyrith-bridge-mount" });
  /** @type {Widget | null} */
  #widget = null;
  /** @type {unknown} */
  #key;

  constructor() {
    // A document's sheet is a form, and would take the widget's fields for the document's.
    for (const type of ["change", "submit"]) this.element.addEventListener(type, (event) => event.stopPropagation());
  }

  /**
   * @param {() => Widget} build
   * @param {unknown} [key] another one than last time builds the widget anew
   */
  show(build, key) {
    if (this.#widget && key === this.#key) return this.element;
    this.clear();
    this.#key = key;
    this.#widget = build();
    this.element.append(this.#widget.element);
    return this.element;
  }

  /** @param {HTMLElement} content a window's */
  placeIn(content) {
    if (this.element.parentElement !== content) content.replaceChildren(this.element);
  }

  clear() {
    this.#widget?.destroy();
    this.#widget = null;
    this.element.replaceChildren();
  }
}

export class WidgetWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: [ID],
    position: { width: 460, height: /** @type {const} */ ("auto") },
    window: { resizable: true },
  };

  /** Whether it takes the keyboard when it opens. One that opens by itself must not. */
  takesFocus = true;
  #mount = new Mount();
  #build;
  // Forms grow, and Foundry keeps a window on the screen only when it is positioned.
  #growth = new ResizeObserver(() => this.rendered && !this.minimized && this.#lift());

  /** Foundry also ends a window at the screen's foot, so what it cuts off there needs room above. */
  #lift() {
    const content = this.#mount.element.parentElement;
    const cutOff = content && this.position.height === "auto" ? content.scrollHeight - content.clientHeight : 0;
    this.setPosition(cutOff > 0 ? { top: Math.max(this.position.top - cutOff, 0) } : {});
  }

  /**
   * @param {string} title
   * @param {(close: () => void) => Widget} build
   * @param {{id?: string, position?: {width?: number, top?: number, height?: number, left?: number}}} [options]
   */
  constructor(title, build, options = {}) {
    super({ id: `${ID}-${randomId()}`, window: { title }, ...options });
    this.#build = build;
  }

  /** @override */
  async _renderHTML() {
    this.#growth.observe(this.#mount.element);
    return this.#mount.show(() => this.#build(() => void super.close()));
  }

  /**
   * @override
   * @param {HTMLElement} _result
   * @param {HTMLElement} content
   */
  _replaceHTML(_result, content) {
    this.#mount.placeIn(content);
  }

  /**
   * @override
   * @param {any} [options]
   * @returns {Promise<this>}
   */
  async close(options) {
    return mayDiscard(this.#mount.element, () => this.close(options)) ? super.close(options) : this;
  }

  /** @override */
  _onClose() {
    this.#growth.disconnect();
    this.#mount.clear();
  }

  async show() {
    const isNew = !this.rendered;
    await this.render({ force: true });
    if (!isNew || !this.takesFocus) return;
    const fields = [...this.#mount.element.querySelectorAll("input, select, button:not([role=tab])")];
    /** @type {HTMLElement | undefined} */ (fields.find((field) => field.checkVisibility()))?.focus();
  }
}

/** Outside a form's fields, Foundry takes Tab to cycle tokens and Space to pause. Here they work the buttons. */
export function keepKeyboard() {
  listenEverywhere("keydown", ".am-ui", (event) => ["Tab", " "].includes(event.key) && event.stopPropagation());
}

/** @type {Host["open"]} */
export function openWindow(title, build, id) {
  const options = id ? { id: `${ID}-${stableId(id)}`, position: { width: 640 } } : {};
  const open = foundry.applications.instances.get(options.id ?? "");
  (open instanceof WidgetWindow ? open : new WidgetWindow(title, build, options)).show().catch(report);
}
