// Starting a combat, who is in it, and its rounds. Its turns are the kit's.

import { randomId } from "../amyrith-bridge/kit/client/index.js";
import { button, byName, el, live, redrawer, signButton, viewOf } from "../amyrith-bridge/kit/ui/index.js";
import { isDefeated } from "../amyrith-bridge/kit/ui/party.js";
import { requests } from "../amyrith-bridge/kit/ui/request.js";
import { turnBar } from "../amyrith-bridge/kit/ui/turn-bar.js";
import { moveCombat, moveRound, orderOf, stepList } from "../amyrith-bridge/kit/ui/turns.js";
import { words } from "../amyrith-bridge/kit/ui/words.js";
import { ask } from "./dialogs.js";
import { t } from "./words.js";

/** @import { Args, Field, Host, Widget } from "../amyrith-bridge/kit/ui/types.js" */
/** @typedef {{id: string, round: number, characters?: string[] | null}} Combat */

/** @type {(host: Host) => Combat[]} */
export const runningCombats = (host) =>
  Object.entries(host.state().clocks.combats ?? {}).map(([id, combat]) => ({ id, ...combat }));

/** @type {(host: Host, combat: Combat) => string[]} */
export function combatants(host, { id, characters }) {
  const fighters = orderOf(host, id)?.fighters.map(({ who }) => who.id);
  return (fighters ?? characters ?? []).filter((character) => viewOf(host, character));
}

/**
 * Who fights, and any initiative that was rolled at the table. Whoever has one keeps it.
 * @param {Host} host
 * @param {Combat} [combat]
 */
function chooseCombatants(host, combat) {
  const everyone = byName(host);
  const fighting = runningCombats(host).flatMap((each) => combatants(host, each));
  const free = everyone.map(([id]) => id).filter((id) => !isDefeated(host, id) && !fighting.includes(id));
  const order = orderOf(host, combat?.id);
  const before = new Map(order?.fighters.map(({ who, initiative }) => [who.id, initiative]));
  /** @type {Field[]} */
  const fields = [{ name: "characters", label: t("tracker.combatants"), type: "characters", required: true }];
  // Ids hold dots, so they cannot name fields.
  const numbers = everyone.map(([, { name }], index) => ({ name: `of${index}`, label: name, type: "number", min: 1 }));
  const hint = words(host)("turns.initiativeHint");
  if (order || (host.catalog.turns && !combat))
    fields.push(
      /** @type {Field} */ ({
        name: "initiative",
        label: t("tracker.initiative"),
        hint,
        type: "object",
        fields: numbers,
        advanced: true,
      }),
    );

  /** @type {(values: Args, signal: AbortSignal) => Promise<void>} */
  const act = async ({ characters, initiative = {} }, signal) => {
    const entered = everyone
      .map(([id], index) => [id, initiative[`of${index}`]])
      .filter(([id, value]) => value && value !== before.get(id) && characters.includes(id));
    const initiatives = Object.fromEntries(entered);
    const { id, round } = runningCombats(host).find((each) => each.id === combat?.id) ?? { id: randomId(), round: 1 };
    if (host.catalog.turns && !combat)
      return moveCombat(host, "combat.start", { combat: id, characters, initiative: initiatives }, signal);
    if (!order)
      return moveCombat(host, "combat.round", { combat: id, round, from: combat && round, characters }, signal);
    // Only what was changed here, since someone in Foundry may have changed the rest meanwhile.
    for (const character of before.keys())
      if (!characters.includes(character))
        await host.send("combat.leave", { combat: combat?.id, character }, { signal });
    for (const character of characters) {
      const args = { combat: combat?.id, character, initiative: initiatives[character] };
      if (args.initiative || !before.has(character)) await host.send("combat.join", args, { signal });
    }
  };
  const values = Object.fromEntries(everyone.map(([id], index) => [`of${index}`, before.get(id)]));
  ask(host, {
    title: t(combat ? "tracker.combatants" : "tracker.startCombat"),
    verb: t(combat ? "common.save" : "tracker.startCombat"),
    fields,
    start: { characters: combat ? combatants(host, combat) : free, initiative: values },
    act,
  });
}

/**
 * @param {Host} host
 * @param {Combat} combat
 * @param {ReturnType<typeof requests>} request
 * @param {{leads: boolean}} options It `leads` where there are no turns.
 */
function roundRow(host, combat, request, { leads }) {
  const { id, round } = combat;
  const step = (/** @type {number} */ by) => () =>
    request.run(undefined, (signal, { anyway }) => {
      const args = { combat: id, round: round + by, from: round, characters: combatants(host, combat) };
      return moveRound(host, args, { signal, anyway });
    });
  const back = { class: "am-button", disabled: round <= 1, "data-key": `back:${id}` };
  const next = { class: leads ? "am-button am-primary" : "am-button", "data-key": `next:${id}` };
  return el(
    "div",
    { class: "rounds" },
    el("h2", { "aria-live": "polite" }, t("turns.round", { round })),
    host.isGM && [
      signButton("‹", t("tracker.previousRound"), step(-1), back),
      button(t("tracker.nextRound"), step(1), next),
    ],
  );
}

/**
 * Above every page: each combat's turn, or its round if it has no turns.
 * @param {Host} host
 * @returns {Widget}
 */
export function combatBars(host) {
  const request = requests(host);
  const [turns, rounds] = [el("div"), el("div")];
  /** @type {Widget[]} */
  let bars = [];
  const having = (/** @type {boolean} */ order) =>
    runningCombats(host).filter(({ id }) => Boolean(orderOf(host, id)) === order);
  const drawTurns = redrawer(
    turns,
    () => having(true).map(({ id }) => id),
    (ids) => {
      bars.forEach((bar) => bar.destroy());
      bars = ids.map((id) => turnBar(host, () => id));
      return bars.map((bar) => bar.element);
    },
  );
  const drawRounds = redrawer(
    rounds,
    () => having(false),
    (combats) => combats.map((combat) => roundRow(host, combat, request, { leads: true })),
  );
  const view = live(host, el("div", { class: "combat-bars" }, turns, rounds, request.element), drawTurns, drawRounds);
  return { element: view.element, destroy: () => [view, ...bars].forEach((widget) => widget.destroy()) };
}

/**
 * @param {Host} host
 * @returns {Widget}
 */
export function tracker(host) {
  const request = requests(host);
  const body = el("div", { class: "am-stack" });
  const element = el("div", { class: "tracker am-stack" }, body, request.element);
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const link = (label, act) => button(label, act, { class: "am-link", "data-key": label });
  const end = (/** @type {Combat} */ combat) =>
    ask(host, {
      title: t("tracker.endCombat"),
      text: t("tracker.endQuestion"),
      act: (_, signal) => host.send("combat.end", { combat: combat.id }, { signal }),
    });

  const select = () => ({
    combats: runningCombats(host).map((combat) => ({ combat, order: orderOf(host, combat.id) })),
    names: byName(host).map(([, { name }]) => name),
  });
  const draw = (/** @type {ReturnType<typeof select>} */ { combats, names }) => {
    const mayStart = host.isGM && names.length > 0 && "combat.round" in host.catalog.commands;
    element.hidden = !mayStart && !combats.some(({ order }) => order);
    const start = () => chooseCombatants(host);
    if (!combats.length) return button(t("tracker.startCombat"), start, { "data-key": "start" });
    return combats.flatMap(({ combat, order }, index) => [
      order && roundRow(host, combat, request, { leads: false }),
      order && stepList(host, order),
      host.isGM &&
        el(
          "div",
          { class: "am-row" },
          link(t("tracker.combatants"), () => chooseCombatants(host, combat)),
          link(t("tracker.endCombat"), () => end(combat)),
          index === combats.length - 1 && link(words(host)("turns.anotherCombat"), start),
        ),
    ]);
  };
  return live(host, element, redrawer(body, select, draw));
}
