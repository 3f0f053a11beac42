// A window that the service describes: a query's fields, and under them its card, kept current.

import { commandOf, fieldAt, mayAct, maySend, viewOf } from "./catalog.js";
import { habitOf, keepHabit } from "./controls/habits.js";
import { formFields } from "./controls/index.js";
import { button, cardNodes, el, fill, redrawer } from "./dom.js";
import { formFrame } from "./frame.js";
import { liveQuery } from "./live-query.js";
import { paperButtons } from "./paper.js";
import { merged, own, read } from "./paths.js";
import { reasonOf, requester, requests } from "./request.js";
import { guard } from "./unsaved.js";
import { words } from "./words.js";

/** @import { FormOptions } from "./form.js" */
/** @import { Action, Args, Command, Failure, Host, Widget, Window } from "./types.js" */

/**
 * A window's fields. Unlike a form's, they keep the value of a field that `when` hides, so steps can come and go.
 * @param {Host} host
 * @param {Command} command
 * @param {Args} start
 */
function windowFields(host, command, start) {
  const view = (/** @type {Args} */ values, /** @type {string | undefined} */ of) =>
    viewOf(host, [read(values, of ?? command.actor ?? "character")].flat()[0]);
  const fields = formFields(host, command.fields, start, { actor: command.actor, view });
  guard(host, fields.element, () => false);
  fields.element.hidden = command.fields.every((field) => field.hidden);
  let args = start;
  const isAway = (/** @type {string} */ name) =>
    fields.element.querySelector(`[data-path="${CSS.escape(name)}"]:disabled`);
  const value = () => {
    const kept = Object.entries(args).filter(([name]) => isAway(name));
    return (args = { ...Object.fromEntries(kept), ...fields.value() });
  };
  return { ...fields, value };
}

/**
 * @param {Host} host
 * @param {Window} window
 * @param {Args} start The query's first arguments.
 * @param {(name: string, options: FormOptions) => void} open Opens a command's form or window.
 * @param {() => void} [close]
 * @returns {Widget}
 */
export function windowView(host, { query, follows, draft, journal, printable }, start, open, close) {
  const t = words(host);
  const command = commandOf(host.catalog, query);
  const draftKey = draft ? [JSON.stringify(["draft", host.state().settings.name, host.user, query, start])] : [];
  let fields = windowFields(host, command, /** @type {Args | undefined} */ (habitOf(draftKey)) ?? start);
  const inputs = formFrame(() => {}, fields.element);
  const notice = el("div", { class: "am-outcome", role: "status" });
  const content = el("div", { class: "am-content", tabindex: -1 });
  const sending = requests(host, { isQuiet: false });
  const keep = async () => {
    const { preview } = await host.send(query, { ...fields.value(), ...journal });
    await host.journal?.(preview ?? "");
  };
  const keeping = requester(host);
  const keeper = journal && host.isGM && host.journal && button(t("window.journal"), () => keeping.run(keep));
  const paper = printable && paperButtons(host, () => shown.html, sending);
  const element = el(
    "div",
    { class: "am-ui am-window", "data-window": query },
    inputs,
    notice,
    (keeper || paper) && el("div", { class: "am-row" }, keeper, paper && paper.element),
    keeper && keeping.element,
    content,
    sending.element,
  );

  /** The last outcome of the query. @type {{args?: Args, html?: string, failure?: Failure}} */
  let shown = {};
  let isPressed = false;
  const currentArgs = () => (inputs.matches(":valid") ? fields.value() : null);
  const isOutdated = () => JSON.stringify(currentArgs()) !== JSON.stringify(shown.args);
  const question = () => {
    const args = host.isServed() && currentArgs();
    if (!args) return null;
    const state = { ...host.state(), character: viewOf(host, args.character) };
    return { args, stamp: follows?.map((path) => read(state, path)) ?? host.seq() };
  };
  const live = liveQuery(host, query, question, ({ args, answer, failure }) => {
    // An outage leaves the last content to be read; a refusal does not.
    shown = failure?.code === "offline" ? { ...shown, failure } : { args, html: answer?.preview ?? "", failure };
    draw();
  });

  const finish = () => {
    if (draft) keepHabit(draftKey, null);
    close?.();
  };
  const pending = new Set();
  /** The keys of buttons that were pressed before the content had caught up. @type {string[]} */
  const early = [];
  /** @type {(action: Action, key: string) => unknown} */
  const press = (action, key) => {
    const { label, command: name, args, ask, choices, title } = action;
    if (name === query) {
      // A second plus must count from the first one's answer.
      if (action.repeat && isOutdated()) return void early.push(key);
      // A choice sets one key of a map, so that it keeps the clicks that the content has not caught up with.
      return enter(action.chosen === undefined ? { ...fields.value(), ...args } : merged(fields.value(), args));
    }
    // Its arguments were made for what the fields said before.
    if (isOutdated() || pending.has(key)) return;
    const onDone = action.closes ? finish : undefined;
    if (needsForm(host, action)) return open(name, { args, ask, choices, title, onDone });
    return sending.run(label, (signal, changes) => {
      pending.add(key);
      const sent = host.send(name, merged(args, changes), { signal });
      return sent.then(onDone).finally(() => pending.delete(key));
    });
  };
  /** @type {import("./dom.js").DrawAction} */
  const drawAction = (action, key) =>
    maySend(host, action.command) &&
    (action.anyone || mayAct(host, action.character)) &&
    button(action.label, () => press(action, key), {
      "data-key": key,
      "data-command": action.command,
      ...(action.repeat && action.command === query && { onclick: () => press(action, key) }),
      "aria-label": action.spoken,
      "aria-pressed": action.chosen?.toString(),
    });

  const drawContent = redrawer(
    content,
    () => shown.html ?? null,
    (html) => (html === null ? [] : cardNodes(html, drawAction)),
  );
  const drawNotice = redrawer(
    notice,
    () => [host.isServed(), shown.failure?.message, shown.html === undefined && Boolean(currentArgs())],
    ([isServed, , isLoading]) => {
      if (!isServed) return el("p", { class: "am-notice" }, t("window.away"));
      if (!shown.failure) return isLoading && el("p", { class: "am-hint" }, t("window.loading"));
      // Marking the field, as a form does, would take the keyboard from someone who is still typing.
      const label = fieldAt(command.fields, shown.failure.field ?? "")?.label;
      const reason = el("span", {}, label && `${label}: `, reasonOf(shown.failure));
      // The fault may lie in a choice that only the content could take back.
      const discard = draft && button(t("window.discard"), () => enter(start));
      return el("p", { class: "am-notice am-failure" }, reason, button(t("window.retry"), live.retry), discard);
    },
  );
  const stage = () => content.querySelector(".am-stages > [aria-pressed=true]")?.textContent;
  function draw() {
    const hadFocus = content.matches(":focus-within");
    drawNotice();
    // A button that is replaced between going down and coming up gets no click.
    if (isPressed) return;
    const left = stage();
    drawContent();
    // A new step is read from its top.
    if (left && left !== stage()) element.scrollIntoView({ block: "start" });
    if (paper) paper.update();
    content.ariaBusy = String(isOutdated() || !host.isServed());
    // The button that had the keyboard went with its row.
    if (hadFocus && !content.matches(":focus-within")) content.focus({ preventScroll: true });
    const key = isOutdated() ? undefined : early.shift();
    if (key) /** @type {HTMLElement | null} */ (content.querySelector(`[data-key="${CSS.escape(key)}"]`))?.click();
  }

  content.addEventListener("pointerdown", () => {
    isPressed = true;
    const released = new AbortController();
    const release = () => {
      released.abort();
      isPressed = false;
      setTimeout(draw);
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"])
      content.ownerDocument.addEventListener(type, release, { signal: released.signal, capture: true });
  });
  function update() {
    live.update();
    draw();
  }
  /** @param {Args} args */
  function enter(args) {
    fields = windowFields(host, command, args);
    fill(inputs, fields.element);
    edited();
  }
  function edited() {
    if (draft) keepHabit(draftKey, fields.value());
    update();
  }

  inputs.addEventListener("input", edited);
  const unsubscribe = host.subscribe(() => {
    fields.refresh();
    update();
  });
  update();
  return { element, destroy: () => [unsubscribe, live.stop].forEach((stop) => stop()) };
}

/** @type {(host: Host, action: Action) => boolean} */
function needsForm(host, { command, args, ask }) {
  const { fields, rolls, query } = commandOf(host.catalog, command);
  const needed = fields.filter((field) => (field.required || field.start !== undefined) && !field.hidden);
  const lacksOne = needed.some((field) => own(args, field.name) === undefined);
  return Boolean(ask?.length || rolls || query || lacksOne);
}
