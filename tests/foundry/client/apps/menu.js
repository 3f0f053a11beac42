import { Hooks } from "../core/hooks.js";
import { element, icon, parseFragment } from "../core/html.js";
import { V14, deprecated } from "../core/strict.js";

/** Shows entries `{label, icon, run}` at the pointer until the next click. */
export function showMenu(event, entries) {
  document.getElementById("context-menu")?.remove();
  const items = entries.map(({ label, icon: image = "", action, run }) => {
    const picture = image.startsWith("<") ? parseFragment(image).content : icon(image);
    const item = element("li", { class: "context-item", "data-action": action }, picture, game.i18n.localize(label));
    item.addEventListener("click", run);
    return item;
  });
  const style = `left: ${Math.min(event.clientX, innerWidth - 240)}px; top: ${event.clientY}px`;
  const menu = element("menu", { id: "context-menu", style }, items);
  document.body.append(menu);
  setTimeout(() => document.addEventListener("click", () => menu.remove(), { once: true }));
}

function inCurrentForm({ name, condition, callback, ...entry }) {
  const old = { label: name, visible: condition, onClick: callback && ((_event, target) => callback(target)) };
  if (!V14) return { icon: entry.icon, ...old };
  // An entry may carry both forms, to serve both versions.
  for (const [key, value] of Object.entries(old)) {
    if (value !== undefined && !(key in entry)) deprecated("A context menu entry's name, condition and callback", key);
  }
  return { ...old, ...entry };
}

/** Packages are asked for their entries once, when the application first renders. */
export function attachContextMenu(app, selector, hook) {
  const given = [];
  Hooks.callAll(hook, app, given);
  const entries = given.map(inCurrentForm);
  app.element.addEventListener("contextmenu", (event) => {
    const target = event.target.closest(selector);
    if (!target) return;
    const shown = entries.filter(({ visible = true }) => (typeof visible === "function" ? visible(target) : visible));
    showMenu(
      event,
      shown.map((entry) => ({ ...entry, run: (click) => entry.onClick(click, target) })),
    );
  });
}
