import { cleanHTML, element, icon, parseFragment } from "../core/html.js";
import { fail } from "../core/strict.js";
import { ApplicationV2 } from "./application.js";
import { FormDataExtended } from "./forms.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog", form: { closeOnSubmit: true } };

  _initializeApplicationOptions(given) {
    const options = super._initializeApplicationOptions(given);
    if (!options.buttons?.length) fail("A dialog needs at least one button");
    const { content = "" } = options;
    if (content instanceof HTMLElement && (content.tagName !== "DIV" || content.attributes.length)) {
      fail("A dialog's content element must be a div without attributes");
    }
    // An element is taken as text too, so its listeners are lost.
    options.content = content instanceof HTMLElement ? content.innerHTML : cleanHTML(content);
    options.buttons = Object.fromEntries(options.buttons.map((button) => [button.action, button]));
    return options;
  }

  async _renderHTML() {
    const all = Object.values(this.options.buttons);
    const preferred = all.find((button) => button.default) ?? all[0];
    const buttons = all.map((button) => {
      const attributes = { type: button.type ?? "submit", "data-action": button.action, class: button.class };
      const label = element("span", {}, game.i18n.localize(button.label));
      return element(
        "button",
        { ...attributes, autofocus: button === preferred },
        button.icon && icon(button.icon),
        label,
      );
    });
    const form = element(
      "form",
      { class: "dialog-form standard-form" },
      element("div", { class: "dialog-content standard-form" }, parseFragment(this.options.content).content),
      element("footer", { class: "form-footer" }, buttons),
    );
    form.addEventListener("submit", (event) => this._onSubmit(event.submitter, event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _insertElement(dialog) {
    super._insertElement(dialog);
    if (this.options.modal) dialog.showModal();
    else dialog.show();
    dialog.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  _onClickAction(event, target) {
    if (target.dataset.action in this.options.buttons) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons[target?.dataset.action];
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static wait({ rejectClose = false, close, render, submit, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...options,
        async submit(result, self) {
          await submit?.(result, self);
          resolve(result);
        },
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog) ?? null;
        if (rejectClose) reject(new Error("The dialog was dismissed"));
        else resolve(result);
      });
      dialog.render({ force: true });
    });
  }

  static confirm({ yes = {}, no = {}, buttons = [], ...options } = {}) {
    const own = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...own, ...buttons] });
  }

  static prompt({ ok = {}, buttons = [], ...options } = {}) {
    const own = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [own, ...buttons] });
  }

  static input({ ok = {}, ...options } = {}) {
    return this.prompt({
      ...options,
      ok: { callback: (_, button) => new FormDataExtended(button.form).object, ...ok },
    });
  }
}
