// The turn bar: whose turn it is, what they can do, and moving on.

import { commandOf, mayAct } from "./catalog.js";
import { button, el, iconOf, live, redrawer, signButton } from "./dom.js";
import { openCommand } from "./form.js";
import { mapLine } from "./map.js";
import { requests } from "./request.js";
import { turnOffers, withKeyHint } from "./turn-offers.js";
import { isNow, isSkipped, moveTurn, nameOf, orderOf, pips, pointsOf } from "./turns.js";
import { words } from "./words.js";

/** @import { Key } from "./turn-offers.js" */
/** @import { Order } from "./turns.js" */
/** @import { Host, Widget } from "./types.js" */

/**
 * For whom this user acts. Between their turns a player keeps the character who had the last one: points can be saved,
 * some actions are free, and the last point has moved the turn on.
 * @param {Host} host
 * @param {Order | undefined} order
 */
function actingIn(host, order) {
  const isOwn = (/** @type {string} */ id) => mayAct(host, id) && !isSkipped(host, id);
  const now = order?.turn?.who.id;
  if (now && isOwn(now)) return { character: now, isTheirTurn: true };
  const steps = host.isGM ? [] : (order?.order.filter((turn) => isOwn(turn.who.id)) ?? []);
  const last = steps.findLast((turn) => turn.past) ?? steps.at(-1);
  return last && { character: last.who.id, isTheirTurn: false };
}

/**
 * All that it takes to play a turn. It is empty while the combat has no order.
 * @param {Host} host
 * @param {() => string | undefined} combat
 * @param {(key: Key) => string | undefined} [keyName] Where the host has keys.
 * @returns {Widget & {press: (key: Key) => boolean}} `press` says whether the key had anything to do.
 */
export function turnBar(host, combat, keyName = () => undefined) {
  const t = words(host);
  const [moving, acting] = [requests(host), requests(host)];
  const offers = turnOffers({ host, requests: acting, keyName }, () => actingIn(host, orderOf(host, combat())));
  const map = mapLine(host, () => actingIn(host, orderOf(host, combat()))?.character, acting);
  const head = el("div", { class: "am-turn-head" });
  // The map's line comes and goes, so it stands last, where it moves no button.
  const body = el("div", { class: "am-turn" }, head, offers.element, map.element);
  const element = el("div", { class: "am-ui am-turn-bar" }, body, moving.element, acting.element);
  const move = (/** @type {"next" | "back"} */ way) => () =>
    moving.run(undefined, (signal, { anyway }) => moveTurn(host, combat() ?? "", way, { signal, anyway }));
  const forecast = host.catalog.windows.find(({ query }) => query === host.catalog.turns?.forecast);
  const openForecast = () => forecast && openCommand(host, forecast.query, { args: { combat: combat() }, targets: [] });

  const select = () => {
    const order = orderOf(host, combat());
    if (!order) return null;
    const { round, turn } = order;
    const id = turn?.who.id;
    const coming = order.order.find((each) => !each.past && !each.out && !isNow(order, each));
    const isMine = id !== undefined && mayAct(host, id);
    const [name, then] = [turn, coming].map((each) => each && nameOf(host, each.who));
    const [points, disabled] = [id && pointsOf(host, id), !host.isServed()];
    return { round, id, name, then, isMine, step: turn?.step, points, disabled };
  };
  let position = "";
  const draw = (/** @type {ReturnType<typeof select>} */ now) => {
    element.hidden = !now;
    if (!now) return null;
    const { round, id, name, then, isMine, step, disabled } = now;
    // A refusal goes with its turn.
    if (position !== (position = [round, id, step].join()))
      for (const outcome of element.querySelectorAll(".am-outcome:not([aria-busy])")) outcome.remove();
    element.classList.toggle("am-yours", isMine && !host.isGM);
    const onwards = t(host.isGM ? (then ? "turns.nextTurn" : "turns.endRound") : "turns.endTurn");
    const next = button(onwards, move("next"), { class: "am-button am-primary", disabled, "data-key": "next" });
    const nobody = t(host.isGM ? "turns.nobody" : "turns.othersTurn");
    return [
      host.isGM &&
        signButton("‹", t("turns.previousTurn"), move("back"), { class: "am-button", disabled, "data-key": "back" }),
      el(
        "div",
        { class: "am-turn-who", "aria-live": "polite" },
        el("small", {}, [t("turns.round", { round }), step && t("turns.step", { step })].filter(Boolean).join(" · ")),
        el("strong", { "data-character": id }, name ?? nobody, " ", id && pips(host, id)),
        then && el("small", {}, t("turns.then", { name: then })),
      ),
      host.isGM &&
        forecast &&
        signButton(iconOf(forecast), commandOf(host.catalog, forecast.query).label, openForecast, {
          class: "am-button",
          "data-key": "forecast",
        }),
      (host.isGM || isMine) && withKeyHint({ host, keyName }, "next", next),
      disabled && el("p", { class: "am-hint am-turn-away" }, t("turns.needsService")),
    ];
  };
  const press = (/** @type {Key} */ key) => {
    const found = offers.buttonFor(key) ?? body.querySelector(`button[data-key="${key}"]`);
    /** @type {HTMLElement | null} */ (found)?.click();
    return Boolean(found);
  };
  const { destroy } = live(host, element, redrawer(head, select, draw), offers.update, map.update);
  return { element, press, destroy: () => (destroy(), map.stop()) };
}
