// What a host needs around its queue: putting requests in, running them on their turn, and showing what waits.

import { Refused, problemsOf } from "../client/index.js";
import { barCommand } from "./catalog.js";
import { button, el, redrawer } from "./dom.js";
import { own } from "./paths.js";
import { translator } from "./words.js";

/** @import {Connection, Queue} from "../client/index.js" */
/** @import {Problem} from "../client/frames.js" */
/** @import {Answer, Entry, NewStep, Step} from "../client/queue.js" */
/** @import {Args, Catalog, Host, Widget} from "./types.js" */

/**
 * A host's ways to send.
 * @param {() => Catalog} catalog
 * @param {(steps: NewStep[], signal?: AbortSignal) => Promise<Answer>[]} send makes one entry of them
 * @returns {Pick<Host, "send" | "sendEach" | "setBar">}
 */
export function senders(catalog, send) {
  /** @type {Host["sendEach"]} */
  const sendEach = (name, each, { id, dice, visibility, signal } = {}) => {
    if (!each.length) return [];
    const idOf = (/** @type {number} */ index) => (id && index ? `${id}:target${index}` : id);
    return send(
      each.map((args, index) => ({ id: idOf(index), name, args, dice, visibility })),
      signal,
    );
  };
  return {
    sendEach,
    send: (name, args, options) => sendEach(name, [args], options)[0],
    setBar(id, bar, value, relative, signal) {
      const name = catalog().bars.find((candidate) => candidate.id === bar)?.command ?? bar;
      return send([{ kind: "bar", name, args: { id, bar, value, relative } }], signal)[0];
    },
  };
}

/**
 * @param {Connection} connection
 * @param {Catalog} catalog
 * @param {Step} step
 * @param {{signal?: AbortSignal, as?: string, author?: string}} options
 * @returns {Promise<Answer>}
 */
export async function runStep(connection, catalog, { id, kind, name, args, dice, visibility }, options) {
  const sent = kind === "bar" ? barSetting(catalog, args) : { command: name, args };
  try {
    const answer = await connection.command(sent.command, sent.args, { ...options, id, dice, visibility });
    // The service ignores a move from where a combat no longer stands, and its sender must hear of that.
    if (name.startsWith("combat.") && answer.result?.stale) throw Refused.local("stale");
    return answer;
  } catch (error) {
    // It has landed already: 0.1.0 sent these with other arguments, which it worked out from the view.
    const wasReworked = kind === "bar" || name === "character.edit";
    if (wasReworked && error instanceof Refused && error.code === "id_reused") return { seq: connection.table?.seq };
    throw error;
  }
}

/**
 * @param {Catalog} catalog
 * @param {Args} args of a step of the kind `bar`
 */
function barSetting(catalog, { id, bar: barId, value, relative }) {
  const bar = catalog.bars.find((bar) => bar.id === barId);
  const setting = bar && barCommand(catalog, bar, id, value);
  if (!setting) throw Refused.local("fixed_bar");
  return { ...setting, args: { ...setting.args, ...(relative && { relative }) } };
}

/**
 * What an entry does, and to whom.
 * @param {Host} host
 * @param {Entry} entry
 */
export function entryLabel(host, { steps }) {
  const { characters } = host.state();
  const [{ kind, name, args }, t] = [steps[0], translator(host.catalog.language)];
  if (name === "combat.round") return t("turns.round", { round: args.round });
  const named = steps.flatMap(({ args }) => Object.values(args).flat());
  const names = named.flatMap((id) => (typeof id === "string" ? (own(characters, id)?.name ?? []) : []));
  const bar = kind === "bar" && host.catalog.bars.find(({ id }) => id === args.bar);
  const sign = args.relative ? (args.value < 0 ? "" : "+") : "= ";
  const label = bar
    ? `${bar.label} ${sign}${args.value}`
    : (own(host.catalog.commands, name)?.label ?? t("queue.request"));
  return names.length ? `${label} (${[...new Set(names)].join(", ")})` : label;
}

/**
 * The entries that wait, and the refusals that nobody has read.
 * @template {Entry} E
 * @param {Queue<E>} queue
 * @param {object} options
 * @param {string} options.language
 * @param {(entry: E) => string | null} options.label null for an entry that this user is not shown
 * @param {(problem: Problem) => string} options.explain
 * @param {(entry: E) => (() => unknown) | null} [options.cancel] null for an entry that cannot be withdrawn
 * @returns {Widget}
 */
export function waitingList(
  queue,
  {
    language,
    label,
    explain,
    cancel = ({ id }) =>
      () =>
        queue.cancel(id),
  },
) {
  const t = translator(language);
  const element = el("div", { class: "am-waiting", role: "status" });
  const shown = () =>
    [...queue.entries.filter((entry) => problemsOf(entry).length), ...queue.held]
      .map((entry) => ({ entry, text: label(entry) ?? "" }))
      .filter(({ text }) => text);
  const redraw = redrawer(element, shown, (rows) =>
    rows.map(({ entry, text }) => {
      const [problem] = problemsOf(entry);
      const act = problem ? () => queue.cancel(entry.id) : cancel(entry);
      const words = problem
        ? t("queue.refused", { label: text, reason: explain(problem) })
        : t("queue.waits", { label: text });
      const press = act && button(t(problem ? "queue.dismiss" : "common.cancel"), act, { "data-key": entry.id });
      return el("p", { class: problem ? "am-notice am-failure" : "am-notice" }, el("span", {}, words), press);
    }),
  );
  const update = () => {
    const count = element.childElementCount;
    redraw();
    // The newest shows that a click has counted, unless there is a refusal to read at the top.
    if (element.childElementCount > count)
      element.scrollTop = element.querySelector(".am-failure") ? 0 : element.scrollHeight;
  };
  update();
  return { element, destroy: queue.on("change", update) };
}
