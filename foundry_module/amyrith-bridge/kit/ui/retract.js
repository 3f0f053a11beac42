// Taking a card's event back, bringing it back, and correcting it.

import { formFields } from "./controls/index.js";
import { button, cardNodes, el, fill } from "./dom.js";
import { blame, formFrame, submitButton } from "./frame.js";
import { reasonOf, requester } from "./request.js";
import { words } from "./words.js";

/** @import { Mark } from "../client/frames.js" */
/** @import { Args, Field, Host } from "./types.js" */
/** @typedef {Record<string, Mark | null | undefined>} Marks By event number. */

const LINKS = /** @type {const} */ ({ undo: "common.undo", restore: "retract.restore", correct: "retract.correct" });

/** @type {(mark: Mark | null | undefined) => boolean} */
export const isStruck = (mark) => Boolean(mark && mark.state !== "revised");

/**
 * The mark of a card that stands for several events, such as an attack and its defence.
 * @param {Marks} marks
 * @param {(number | undefined)[]} seqs The first comes first.
 */
export function markOf(marks, seqs) {
  const found = seqs.flatMap((seq) => marks[seq ?? ""] ?? []);
  return found.find(isStruck) ?? found[0];
}

/**
 * @param {Host} host
 * @param {{seq?: number, first?: number, undoable?: boolean, correctable?: boolean, mark?: Mark}} card
 * @param {ReturnType<typeof requester>} request
 */
export function retractButtons(host, { seq = 0, first = seq, undoable, correctable, mark }, request) {
  const t = words(host);
  const state = mark?.state === "undone" ? "retracted" : mark?.state;
  const title =
    state === "revised" ? t("retract.revisedHint") : state === "dropped" ? t("retract.droppedHint") : undefined;
  /** @type {(key: keyof typeof LINKS, act: (signal: AbortSignal) => Promise<unknown>) => HTMLElement} */
  const link = (key, act) =>
    button(t(LINKS[key]), () => request.run(act), { class: `am-link am-${key}`, "data-key": key });
  const { by } = mark ?? {};
  const stands = host.isGM && undoable && state !== "retracted" && state !== "dropped";
  const parts = [
    state && el("span", { class: "am-tag", title }, t(`retract.state.${state}`)),
    host.isGM &&
      state === "retracted" &&
      by &&
      link("restore", (signal) => retract(host, by, signal, t("retract.restore"))),
    stands && correctable && link("correct", (signal) => openCorrection(host, first, signal)),
    stands &&
      link("undo", (signal) => retract(host, first, signal, t("retract.confirmRetract"), first === seq ? 0 : seq)),
  ].filter((part) => part instanceof HTMLElement);
  return parts.length > 0 && el("span", { class: "am-retract" }, parts);
}

/**
 * At once if nothing later depends on it; otherwise the GM first sees what will change.
 * @param {Host} host
 * @param {number} seq
 * @param {AbortSignal} signal
 * @param {string} label
 * @param {number} [answer] A later event on the same card, which can also be taken back alone.
 */
async function retract(host, seq, signal, label, answer) {
  const preview = await host.send("retract.preview", { seq }, { signal });
  const { dropped, revived, revised } = preview.result;
  if (!dropped.length && !revived.length && !revised.length) return host.send("retract", { seq }, { signal });
  const t = words(host);
  host.open(label, (close) => {
    const request = requester(host);
    const confirm = () => request.run((signal) => host.send("retract", { seq }, { signal }).then(close));
    const onlyAnswer = () => request.run((signal) => retract(host, answer ?? 0, signal, label).then(close));
    const element = formFrame(
      confirm,
      el("div", { class: "am-retract-preview" }, cardNodes(preview.preview ?? "")),
      Boolean(answer) && button(t("retract.onlyAnswer"), onlyAnswer, { class: "am-link" }),
      request.element,
      el("div", { class: "am-actions" }, button(t("common.cancel"), close), submitButton(label)),
    );
    return { element, destroy() {} };
  });
}

/**
 * The kinds of defence that the ruleset's forms offer, without their further fields.
 * @param {Host} host
 * @returns {Pick<Field, "type" | "fields">}
 */
function defenses(host) {
  const all = Object.values(host.catalog.commands).flatMap(({ fields }) => fields);
  const kinds = all.find(({ name, type }) => name === "defense" && type === "union")?.fields ?? [];
  const bare = kinds.map((kind) => ({ ...kind, fields: kind.fields?.filter(({ type }) => type === "constant") }));
  return { type: "union", fields: bare };
}

/**
 * @param {Host} host
 * @param {number} seq
 * @param {AbortSignal} signal
 */
async function openCorrection(host, seq, signal) {
  const t = words(host);
  /** @type {Args} */
  const current = (await host.send("retract.preview", { seq }, { signal })).result.correctable;
  /** @type {Field[]} */
  const offered = [
    { name: "target", label: t("retract.otherTarget"), type: "character", required: true },
    { name: "amount", label: t("retract.otherAmount"), type: "number", min: 0, required: true },
    { name: "defense", label: t("retract.otherDefense"), blank: t("retract.sameDefense"), ...defenses(host) },
  ];
  const fields = offered.filter(({ name }) => name in current);
  host.open(t("retract.correct"), (close) => {
    const form = formFields(host, fields, { ...current, defense: undefined });
    const outcome = el("div", { class: "am-retract-preview", "aria-live": "polite" });
    const request = requester(host, (failure) =>
      blame(element, fields, { ...failure, message: reasonOf(failure), field: failure.field?.replace("instead.", "") }),
    );
    const args = () => {
      const changed = Object.entries(form.value()).filter(
        ([name, value]) => value != null && (name === "defense" || value !== current[name]),
      );
      return { seq, instead: Object.fromEntries(changed) };
    };
    let asked = 0;
    form.element.addEventListener("input", async () => {
      const turn = ++asked;
      fill(request.element);
      const answer = await host.send("retract.preview", args()).catch(() => null);
      if (turn === asked) fill(outcome, cardNodes(answer?.preview ?? ""));
    });
    /** @type {HTMLElement} */
    const element = formFrame(
      () => request.run((signal) => host.send("retract", args(), { signal }).then(close)),
      form.element,
      el("p", { class: "am-hint" }, t("retract.sameDice")),
      outcome,
      request.element,
      el("div", { class: "am-actions" }, button(t("common.cancel"), close), submitButton(t("retract.correct"))),
    );
    return { element, destroy() {} };
  });
}
