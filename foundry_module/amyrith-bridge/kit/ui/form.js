// The form of any command; for one that rolls, the roll dialog.

import { byName, commandOf, familyOf, fieldAt, mayAct, viewOf, windowOf, withCharacter } from "./catalog.js";
import { presetMenu } from "./controls/compound.js";
import { formFields } from "./controls/index.js";
import { button, cardNodes, el, fill } from "./dom.js";
import { familyForm } from "./family.js";
import { blame, formFrame, submitButton } from "./frame.js";
import { mapPanel } from "./map.js";
import { isInParty, isLost, isOfKind, offeredCharacters } from "./party.js";
import { isSame } from "./patches.js";
import { oddsPanel } from "./odds.js";
import { merged, own, read, withValue } from "./paths.js";
import { objection, reasonOf, requester } from "./request.js";
import { rollOptions } from "./roll-options.js";
import { words } from "./words.js";
import { discarding, guard } from "./unsaved.js";
import { windowView } from "./window.js";

/** @import { Answer, Area, Args, Command, Failure, Field, Host, Offered, Widget } from "./types.js" */

/**
 * @typedef {object} FormOptions
 * @property {Args} [args] What the form opens with.
 * @property {string} [character] Whom it is opened for.
 * @property {string[]} [targets]
 * @property {Area} [area] Where the targets come from.
 * @property {string[]} [ask] Show only these arguments.
 * @property {Offered} [choices]
 * @property {string} [id] The command's id.
 * @property {string} [title]
 * @property {(answer: Answer) => void} [onDone]
 */

/**
 * The argument that takes only the user's own characters. Without an actor, a `character` is one that something befalls.
 * @param {Command} command
 */
const ownPath = ({ actor, target }) => actor ?? (target === "character" ? target : undefined);

/**
 * Those of these characters that fit, as an argument. Where it takes one, that is the one marked last.
 * @type {(host: Host, command: Command, path: string, ids: string[]) => string | string[] | undefined}
 */
function fitted(host, command, path, ids) {
  const field = fieldAt(command.fields, path);
  const fitting = ids.filter(
    (id) =>
      (!field?.party || isInParty(host, id)) &&
      isOfKind(host, field, id) &&
      (path !== ownPath(command) || mayAct(host, id)),
  );
  const many = field?.type === "characters" || (path === command.target && command.each_target);
  return many && fitting.length ? fitting : fitting.at(-1);
}

/** @type {(command: Command, args: Args) => boolean} */
const hitsSelf = ({ hostile, actor = "", target = "" }, args) =>
  Boolean(hostile && read(args, actor)) && [read(args, target)].flat().includes(read(args, actor));

/**
 * @param {Host} host
 * @param {string} name
 * @param {FormOptions} options
 */
function startingArgs(host, name, { args = {}, character, targets = host.targets?.() ?? [] }) {
  const command = commandOf(host.catalog, name);
  let start = withCharacter(host.catalog, name, args, character);
  const offer = (/** @type {string | undefined} */ path, /** @type {string[]} */ ids) => {
    const value = path && read(start, path) === undefined && fitted(host, command, path, ids);
    if (path && value) start = withValue(start, path, value);
  };
  const owned = host.isGM
    ? []
    : byName(host)
        .map(([id]) => id)
        .filter((id) => mayAct(host, id));
  const actor = [character, host.actor?.(), owned[0]].find((id) => id !== undefined && mayAct(host, id));
  const actorField = fieldAt(command.fields, command.actor);
  offer(command.target, targets);
  // Where nobody acts, a lone selected token is who is meant.
  const isForActor = fieldAt(command.fields, command.target)?.type === "characters" || ownPath(command);
  const isFitting = actor && !(command.hostile && isInParty(host, actor));
  if (isFitting && !command.actor && isForActor) offer(command.target, [actor]);
  const parties = command.fields.filter((field) => field.party === "starts");
  const party = (/** @type {Field} */ field) => offeredCharacters(host, field, { isOwn: false });
  for (const field of parties) if (field.type === "characters") offer(field.name, party(field));
  if (actorField?.type === "characters") offer(command.actor, targets);
  // A player always acts through a character, even where the GM need not name one.
  const wantsActor = (actorField?.required && !actorField.having?.remembered) || actorField?.party || !host.isGM;
  if (actor && wantsActor && !(command.creates && isLost(host, actor))) offer(command.actor, [actor]);
  for (const field of parties) {
    const others = party(field).filter((id) => id !== read(start, command.actor ?? ""));
    offer(field.name, others.reverse());
  }
  return start;
}

/**
 * Whether a click may skip the form. What takes several targets, such as a healing spell, may not be meant for a mark
 * that is left over.
 * @param {Command} command
 */
export const rollsAtOnce = ({ rolls, target, each_target, fields }) =>
  Boolean(rolls && target) && !each_target && fieldAt(fields, target)?.type !== "characters";

/**
 * What the form would send if nothing in it were changed.
 * @type {(host: Host, name: string, options: FormOptions) => Args}
 */
export function unaskedArgs(host, name, options) {
  const { fields } = commandOf(host.catalog, name);
  const starts = fields.flatMap((field) => (field.start === undefined ? [] : [[field.name, field.start]]));
  return { ...Object.fromEntries(starts), ...startingArgs(host, name, options) };
}

/**
 * The arguments of a roll at the one marked target, if its form would have nothing to ask.
 * @type {(host: Host, name: string, options: FormOptions) => Args | null}
 */
export function aimedArgs(host, name, options) {
  const command = commandOf(host.catalog, name);
  const { fields } = command;
  if (!rollsAtOnce(command)) return null;
  const marks = host.targets?.().length ?? 0;
  const args = unaskedArgs(host, name, options);
  const isComplete = fields.every((field) => !field.required || args[field.name] !== undefined);
  return marks === 1 && isComplete && !hitsSelf({ ...command, hostile: true }, args) ? args : null;
}

/**
 * @param {Host} host
 * @param {Command} command
 * @param {FormOptions} options
 * @returns {Field[]}
 */
function shownFields(host, command, { ask, choices: offered }) {
  const asked = ask?.map((path) => path.split(".")[0]);
  return command.fields.map((field) => {
    const choices = offered?.[field.name]
      ?.filter(([value]) => !field.type.startsWith("character") || (host.isListed?.(String(value)) ?? true))
      .map(([value, label]) => ({ value, label }));
    if (choices)
      return {
        ...field,
        type: field.item || field.type === "characters" ? "several" : "choice",
        choices,
        source: undefined,
        advanced: false,
        hidden: false,
      };
    if (asked)
      return asked.includes(field.name)
        ? { ...field, advanced: false }
        : { ...field, hidden: true, start: field.hidden ? field.start : undefined };
    return command.each_target && field.name === command.target ? { ...field, type: "characters" } : field;
  });
}

/**
 * @param {Host} host
 * @param {string} name
 * @param {FormOptions} [options]
 * @returns {Widget & {value: () => Args}}
 */
function commandForm(host, name, options = {}) {
  const t = words(host);
  const command = commandOf(host.catalog, name);
  const roll = command.rolls ? rollOptions(host) : null;
  const body = el("div");
  const answerBox = el("section", { class: "am-odds", "aria-live": "polite" });
  /** Targets that have had theirs, so that trying again after a refusal hits nobody twice. */
  const served = new Set();

  const build = (/** @type {Args} */ start) => {
    const built = formFields(host, shownFields(host, command, options), start, {
      actor: ownPath(command),
      // What a character has no habit for yet starts as it did for the last one.
      occasions: [
        JSON.stringify([name, options.character, options.args]),
        ...(options.args ? [JSON.stringify([name, options.args])] : []),
      ],
      extras: roll?.extras,
      views: (values, of) =>
        [read(values, of ?? command.actor ?? command.target ?? "character") ?? options.character]
          .flat()
          .map((id) => viewOf(host, id)),
    });
    if (command.query) guard(host, built.element, () => false);
    fill(body, built.element);
    return built;
  };
  let fields = build(startingArgs(host, name, options));
  const map = mapPanel(host, command, () => fields, options.area);

  /** @returns {Args[]} */
  const eachArgs = () => {
    const args = map.measure(fields.value());
    const { target } = command;
    return command.each_target && target ? [own(args, target)].flat().map((id) => ({ ...args, [target]: id })) : [args];
  };

  /** @type {(signal: AbortSignal, changes: Args) => Promise<void>} */
  const attempt = async (signal, { meant, ...changes }) => {
    if (!meant && hitsSelf(command, fields.value())) {
      const { name } = viewOf(host, read(fields.value(), command.actor ?? "")) ?? {};
      throw objection(t("form.hitsSelf", { name }), { meant: true });
    }
    if (roll?.value().dice && eachArgs().length > 1) throw new Error(t("form.diceForOne"));
    const targetOf = (/** @type {Args} */ args) => command.each_target && read(args, command.target ?? "");
    const left = eachArgs().filter((args) => !served.has(targetOf(args)));
    const sendOptions = { ...roll?.value(), id: options.id, signal };
    if (command.for_several && left.length > 1) {
      const { [command.target ?? ""]: targets, ...shared } = merged(fields.value(), changes);
      const answer = await host.send(command.for_several, { ...shared, targets }, sendOptions);
      return options.onDone?.(answer);
    }
    const answers = host.sendEach(
      name,
      left.map((args) => merged(args, changes)),
      sendOptions,
    );
    for (const [index, { status }] of (await Promise.allSettled(answers)).entries()) {
      if (status === "fulfilled" && command.each_target) served.add(targetOf(left[index]));
    }
    const answer = (await Promise.all(answers)).at(-1) ?? {};
    served.clear();
    if (command.query) fill(answerBox, cardNodes(answer.preview ?? ""));
    else options.onDone?.(answer);
  };

  const explain = (/** @type {Failure} */ failure) =>
    failure.code === "id_reused" ? t("sheet.used") : blame(element, command.fields, failure);
  const request = requester(host, explain);
  const odds =
    command.preview &&
    oddsPanel(host, command.preview, () => (element.matches(":valid") && eachArgs()[0]) || null, reasonOf);
  const askPlayers = () =>
    request.run(async () => {
      const { [command.actor ?? ""]: _actor, ...args } = fields.value();
      await host.request?.({ label: command.label, command: name, args, visibility: roll?.value().visibility });
      options.onDone?.({});
    });
  const mayRequest =
    host.isGM &&
    host.request &&
    command.rolls &&
    !command.gm &&
    !command.target &&
    !options.ask &&
    command.fields.some((field) => field.name === command.actor && field.type === "character");
  const element = formFrame(
    () => request.run(attempt),
    command.help && el("p", { class: "am-hint" }, command.help),
    command.presets &&
      !options.ask &&
      presetMenu(command.presets, t("editor.addExample"), (preset) => {
        const people = [command.actor, command.target].flatMap((path) =>
          path ? [[path, own(fields.value(), path)]] : [],
        );
        discarding(element, () => {
          fields = build({ ...Object.fromEntries(people), ...preset });
          odds?.update();
        });
      }),
    body,
    map.element,
    odds?.element,
    answerBox,
    request.element,
    el(
      "footer",
      { class: "am-actions" },
      roll?.mode,
      mayRequest && button(t("form.request"), askPlayers),
      submitButton(t(command.query ? "form.show" : command.rolls && command.preview ? "form.roll" : "form.submit")),
    ),
  );
  element.dataset.command = name;
  const update = () => {
    map.update();
    odds?.update();
  };
  element.addEventListener("input", update);
  update();
  const { target } = command;
  const isTargetGiven =
    !target ||
    options.targets ||
    read(withCharacter(host.catalog, name, options.args ?? {}, options.character), target) !== undefined;
  let marked = host.targets?.() ?? [];
  const unsubscribe = host.subscribe(() => {
    const now = host.targets?.() ?? [];
    const aimed = !isTargetGiven && !isSame(now, marked) && fitted(host, command, target, now);
    if (aimed) {
      map.dropArea();
      fields.set(target, aimed);
    }
    marked = now;
    fields.refresh();
    update();
  });
  return {
    element,
    value: () => fields.value(),
    destroy() {
      unsubscribe();
      odds?.stop();
    },
  };
}

/**
 * What one command's form said, as far as it fits another's: who is meant, and the fields that they share.
 * @type {(host: Host, name: string, from: {name: string, args: Args}) => Args}
 */
function carriedOver(host, name, from) {
  const [before, after] = [from.name, name].map((each) => commandOf(host.catalog, each));
  const isShared = (/** @type {Field} */ { name, type, advanced }) =>
    !advanced && fieldAt(before.fields, name)?.type === type && from.args[name] !== undefined;
  const args = Object.fromEntries(after.fields.filter(isShared).map(({ name }) => [name, from.args[name]]));
  const meant = before.target ? [read(from.args, before.target) ?? []].flat() : [];
  const path = after.target ?? after.actor;
  const fitting = path && fitted(host, after, path, meant);
  return fitting ? withValue(args, path, fitting) : args;
}

/**
 * Open a command's form, or its window if it has one.
 * @param {Host} host
 * @param {string} name
 * @param {FormOptions} [options]
 * @returns {void}
 */
export function openCommand(host, name, options = {}) {
  const { label } = commandOf(host.catalog, name);
  const window = windowOf(host.catalog, name);
  if (window) {
    const start = startingArgs(host, name, options);
    const open = (/** @type {string} */ next, /** @type {FormOptions} */ given) => openCommand(host, next, given);
    return host.open(label, (close) => windowView(host, window, start, open, close), JSON.stringify([name, start]));
  }
  // A card's button, or one that asks for only some arguments, means that very command.
  const family = options.ask || options.id ? undefined : familyOf(host.catalog, name);
  host.open(options.title ?? family?.label ?? label, (close) => {
    const onDone = (/** @type {Answer} */ answer) => {
      close();
      options.onDone?.(answer);
    };
    if (!family) return commandForm(host, name, { ...options, onDone });
    return familyForm(host, family.commands, name, (member, from) =>
      commandForm(host, member, { ...options, onDone, args: from ? carriedOver(host, member, from) : options.args }),
    );
  });
}
