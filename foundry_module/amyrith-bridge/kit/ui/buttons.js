// The buttons of cards and prompts.

import { commandOf, mayAct, windowOf } from "./catalog.js";
import { button, cardNodes, el, live, redrawer, signButton } from "./dom.js";
import { openCommand } from "./form.js";
import { merged, own } from "./paths.js";
import { reasonOf, requester } from "./request.js";
import { isStruck, retractButtons } from "./retract.js";
import { words } from "./words.js";

/** @import { Action, Host, Widget } from "./types.js" */

/**
 * The command id of something that happens once, and once more after each undo. Every browser finds the same.
 * @param {Host} host
 * @param {string} first
 */
export function onceId(host, first) {
  let id = first;
  for (let again = 1; host.wasUndone(id); again++) id = `${first}:${again}`;
  return id;
}

/**
 * @param {Host} host
 * @param {Action} action
 */
function isOffered(host, action) {
  if (action.prompt && !own(host.state().prompts, action.prompt)) return false;
  return Boolean(action.anyone) || mayAct(host, action.character);
}

/**
 * @param {Host} host
 * @param {Action} action
 * @param {ReturnType<typeof requester>} request
 * @param {{key: number, id?: string, onDone?: () => void, adjustable?: boolean}} options An `adjustable` roll gets a
 *   second button, for a modifier or real dice.
 */
function actionButton(host, action, request, { key, id, onDone, adjustable }) {
  const { label, command, args, choices } = action;
  if (windowOf(host.catalog, command))
    return button(label, () => openCommand(host, command, { args }), { "data-key": key });
  const open = (/** @type {string[]} */ ask) =>
    openCommand(host, command, {
      args,
      ask,
      choices,
      id,
      onDone,
      character: action.character ?? undefined,
      title: label,
    });
  if (action.ask?.length) return button(`${label} …`, () => open(action.ask ?? []), { "data-key": key });
  const send = () =>
    request.run((signal, changes) => host.send(command, merged(args, changes), { id, signal }).then(onDone));
  const direct = button(label, send, { "data-key": key });
  const { rolls, fields } = commandOf(host.catalog, command);
  if (!rolls || !adjustable) return direct;
  const inSight = fields.filter((field) => !field.hidden && !field.advanced && field.type !== "character");
  const adjust = signButton("⋯", words(host)("sheet.adjust"), () => open(inSight.map((field) => field.name)), {
    class: "am-button",
    "data-key": `${key}:adjust`,
  });
  return el("span", { class: "am-split" }, direct, adjust);
}

/**
 * @param {Host} host
 * @param {{id: string, actions?: Action[], undone?: boolean} & Parameters<typeof retractButtons>[1]} card
 * @param {{answers?: boolean}} [options] Without `answers`, it leaves a prompt's buttons to the prompt.
 * @returns {Widget} It also stops by itself once it has left the page.
 */
export function cardButtons(host, { id, actions = [], undone, ...event }, { answers = true } = {}) {
  // Cards that an earlier release posted only say `undone`.
  const mark = event.mark ?? (undone ? { state: "undone" } : undefined);
  const struck = isStruck(mark);
  const t = words(host);
  const request = requester(host, (failure) => (failure.code === "id_reused" ? t("sheet.used") : reasonOf(failure)));
  const row = el("div", { class: "am-buttons" });
  const element = el("div", { class: "am-ui am-card-buttons", "data-struck": struck }, row, request.element);
  const used = new Set();
  const current = () =>
    actions.map((action, key) => {
      const next = onceId(host, `${id}:${key}`);
      return !used.has(next) && (answers || !action.prompt) && isOffered(host, action) && next;
    });
  const redraw = redrawer(row, current, (offered) => {
    const retracting = retractButtons(host, { ...event, mark }, request);
    if (struck) return retracting;
    const adjustable = host.state().settings.options.player_dice;
    const buttons = actions.map((action, key) => {
      const onDone = () => used.add(offered[key]) && redraw();
      // An answer to a prompt needs no fixed id: the service takes only one, and an undo can open the prompt again.
      const once = action.repeat || action.prompt ? {} : { id: offered[key] || undefined, onDone };
      return offered[key] && actionButton(host, action, request, { key, adjustable, ...once });
    });
    return [...buttons, retracting];
  });
  const update = () => {
    element.toggleAttribute(
      "data-awaits",
      !struck && actions.some(({ prompt }) => prompt && own(host.state().prompts, prompt)),
    );
    redraw();
  };
  update();
  if (!actions.length) return { element, destroy() {} };
  let wasShown = false;
  const destroy = host.subscribe(() => {
    if (wasShown && !element.isConnected) return destroy();
    wasShown = element.isConnected;
    update();
  });
  return { element, destroy };
}

/**
 * @param {Host} host
 * @param {string} id
 * @returns {Widget}
 */
export function promptView(host, id) {
  const request = requester(host);
  const body = el("div");
  const redraw = redrawer(
    body,
    () => own(host.state().prompts, id),
    (/** @type {import("./types.js").Prompt | undefined} */ prompt) => {
      if (!prompt) return el("p", { class: "am-hint" }, words(host)("form.answered"));
      const buttons = (prompt.actions ?? []).map(
        (action, key) => isOffered(host, action) && actionButton(host, action, request, { key, adjustable: true }),
      );
      return [...cardNodes(prompt.html), el("div", { class: "am-buttons" }, buttons)];
    },
  );
  return live(host, el("div", { class: "am-ui am-prompt" }, body, request.element), redraw);
}

/**
 * The questions that wait for this user. Empty if there are none.
 * @param {Host} host
 * @returns {Widget}
 */
export function promptList(host) {
  const element = el("div", { class: "am-ui am-prompts", "aria-live": "polite" });
  /** @type {Map<string, Widget>} */
  const shown = new Map();
  const keepOnly = (/** @type {string[]} */ ids) => {
    for (const [id, widget] of shown) {
      if (ids.includes(id)) continue;
      widget.destroy();
      widget.element.remove();
      shown.delete(id);
    }
  };
  const list = live(host, element, () => {
    const ids = Object.entries(host.state().prompts)
      .filter(([, prompt]) => mayAct(host, prompt.character))
      .map(([id]) => id);
    keepOnly(ids);
    for (const id of ids.filter((candidate) => !shown.has(candidate))) {
      const widget = promptView(host, id);
      shown.set(id, widget);
      element.append(widget.element);
    }
  });
  return {
    element,
    destroy() {
      list.destroy();
      keepOnly([]);
    },
  };
}
