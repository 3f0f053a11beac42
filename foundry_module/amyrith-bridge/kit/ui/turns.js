// A combat that the service runs step by step: its order, and moving on.

import { Refused } from "../client/index.js";
import { itemsOf, viewOf } from "./catalog.js";
import { el } from "./dom.js";
import { own, read } from "./paths.js";
import { objection } from "./request.js";
import { words } from "./words.js";

/** @import { Args, Failure, Host } from "./types.js" */

/**
 * @typedef {{id: string, name: string}} Who
 * @typedef {{who: Who, step: number, past?: boolean, out?: boolean, down?: boolean}} Turn
 * @typedef {{round: number, turn: Turn | null, order: Turn[], fighters: {who: Who, initiative: number}[]}} Order
 */

const MOST_PIPS = 4;

/** @type {(order: Order, turn: Turn) => boolean} */
export const isNow = ({ turn: now }, turn) => now?.who.id === turn.who.id && now.step === turn.step;

/** @type {(host: Host, id: string) => boolean} */
export const isSkipped = (host, id) =>
  Boolean(host.catalog.turns?.skips.some((each) => viewOf(host, id)?.statuses[each]));

/**
 * The stored order knows who is out as of its last move, and someone may have fallen or woken since.
 * @param {Host} host
 * @param {string | undefined} combat
 * @returns {Order | undefined}
 */
export function orderOf(host, combat) {
  /** @type {Order | undefined} */
  const order = own(itemsOf(host, "order"), combat ?? "");
  if (!order) return undefined;
  const asOfNow = (/** @type {Turn} */ turn) =>
    turn.past || isNow(order, turn) ? turn : { ...turn, out: (turn.out && !turn.down) || isSkipped(host, turn.who.id) };
  return { ...order, order: order.order.map(asOfNow) };
}

/** The order names a character as of its last step, and the view as of now. @type {(host: Host, who: Who) => string} */
export const nameOf = (host, who) => viewOf(host, who.id)?.name ?? who.name;

/** @type {(host: Host, id: string) => number | undefined} */
export const pointsOf = (host, id) => read(viewOf(host, id), host.catalog.turns?.points ?? "");

/**
 * Start or move a combat. That never waits for a service that is away, since only the service knows who comes next.
 * @param {Host} host
 * @param {string} name
 * @param {Args} args
 * @param {AbortSignal} [signal]
 */
export async function moveCombat(host, name, args, signal) {
  if (!host.isServed()) throw new Refused({ code: "offline", message: words(host)("turns.needsService") });
  await host.send(name, args, { signal });
}

/** @typedef {{signal?: AbortSignal, anyway?: boolean}} MoveOptions Without `anyway`, open prompts hold a round up. */

/** @param {Host} host */
const openPrompts = (host) => objection(words(host)("turns.openPrompts"), { anyway: true });

/**
 * Move the turn from where this user sees it, so that two clicks on one position move it once.
 * @param {Host} host
 * @param {string} combat
 * @param {"next" | "back"} way
 * @param {MoveOptions} [options]
 */
export async function moveTurn(host, combat, way, { signal, anyway } = {}) {
  const { round, turn } = orderOf(host, combat) ?? {};
  const wait = way === "next" && !anyway ? { wait: "round" } : {};
  const args = { combat, from: { round, who: turn?.who.id, step: turn?.step }, ...wait };
  await moveCombat(host, `combat.${way}`, args, signal).catch((/** @type {Failure} */ failure) =>
    Promise.reject(failure.retry?.wait ? openPrompts(host) : failure),
  );
}

/**
 * @param {Host} host
 * @param {{combat: string, from: number, round: number, characters: string[]}} args of `combat.round`
 * @param {MoveOptions} [options]
 */
export async function moveRound(host, args, { signal, anyway } = {}) {
  const isAnyoneAsked = host.isServed() && Object.keys(host.state().prompts).length > 0;
  if (args.round > args.from && isAnyoneAsked && !anyway) throw openPrompts(host);
  await moveCombat(host, "combat.round", args, signal);
}

/**
 * The points in a character's hand, for a reader who may know them.
 * @param {Host} host
 * @param {string} id
 */
export function pips(host, id) {
  const points = pointsOf(host, id);
  if (points === undefined) return null;
  const title = words(host)("turns.points", { points });
  const signs = points > MOST_PIPS ? `${points} ●` : "●".repeat(points) || "○";
  return el("span", { class: "am-pips", role: "img", title, "aria-label": title }, signs);
}

/**
 * Every step of the round, for a page that has no tracker of its own.
 * @param {Host} host
 * @param {Order} order
 */
export function stepList(host, order) {
  const t = words(host);
  const row = (/** @type {Turn} */ turn) =>
    el(
      "li",
      {
        class: [turn.past && "am-past", turn.out && "am-out"].filter(Boolean).join(" "),
        title: turn.out && t("turns.passedOver"),
        "aria-current": isNow(order, turn) && "step",
        "data-character": turn.who.id,
      },
      el("b", {}, turn.step),
      " ",
      nameOf(host, turn.who),
    );
  return el("ol", { class: "am-order", "aria-label": t("turns.steps") }, order.order.map(row));
}
