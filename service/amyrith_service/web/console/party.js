// Everyone at the table, live; during a combat in the order of initiative.

import {
  button,
  byName,
  el,
  fill,
  live,
  requester,
  signButton,
  viewOf,
  vitals,
} from "../amyrith-bridge/kit/ui/index.js";
import { isDefeated } from "../amyrith-bridge/kit/ui/party.js";
import { orderOf, pips } from "../amyrith-bridge/kit/ui/turns.js";
import { t } from "./words.js";
import { combatants, runningCombats } from "./tracker.js";

/** @import { Widget } from "../amyrith-bridge/kit/ui/types.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {string} id
 * @param {(id: string) => void} pick
 */
function member(session, id, pick) {
  const { host } = session;
  const state = vitals(host, id);
  const name = button("", () => pick(id), { class: "member-name", "data-key": `name:${id}` });
  const aim = signButton("", "", () => session.toggleTarget(id), { class: "am-sign aim", "data-key": `aim:${id}` });
  const order = el("span", { class: "order", title: t("tracker.initiative") });
  const note = el("span");
  const tag = el("span", { class: "am-tag" }, t("common.hidden"));
  const element = el("li", { class: "member" }, order, el("div", {}, name, " ", note, tag), aim, state.element);
  /** @param {number | undefined} initiative */
  const update = (initiative) => {
    const view = viewOf(host, id) ?? {};
    if (name.textContent !== view.name) name.textContent = view.name;
    aim.title = aim.ariaLabel = t("room.aim", { name: view.name });
    aim.ariaPressed = String(session.targets.has(id));
    name.ariaCurrent = String(session.selected === id);
    tag.hidden = !view.hidden;
    order.textContent = String(initiative ?? "");
    fill(note, initiative !== undefined && pips(host, id));
    element.classList.toggle("beaten", isDefeated(host, id));
    state.update();
  };
  return { element, update };
}

/**
 * @param {Session} session
 * @param {(id: string) => void} pick
 * @param {() => void} create
 * @returns {Widget}
 */
export function party(session, pick, create) {
  const { host } = session;
  const list = el("ul", { class: "members" });
  const divider = el("li", {}, el("h3", {}, t("room.bystanders")));
  const request = requester(host);
  const loadExamples = () =>
    request.run(async () => {
      for (const example of host.catalog.examples) await host.send("character.put", example);
    });
  const examples = button(t("room.addExamples"), loadExamples);
  const element = el(
    "div",
    { class: "am-stack" },
    list,
    host.isGM && el("div", { class: "am-row" }, button(`+ ${t("room.newCharacter")}`, create), examples),
    request.element,
  );
  /** @type {Map<string, ReturnType<typeof member>>} */
  let members = new Map();

  return live(host, element, () => {
    const ids = byName(host).map(([id]) => id);
    const combats = runningCombats(host);
    const fighters = combats.flatMap(({ id }) => orderOf(host, id)?.fighters ?? []);
    const rolled = new Map(fighters.map(({ who, initiative }) => [who.id, initiative]));
    const fighting = [...new Set(combats.flatMap((combat) => combatants(host, combat)))];
    fighting.sort((a, b) => (rolled.get(b) ?? 0) - (rolled.get(a) ?? 0));
    const others = ids.filter((id) => !fighting.includes(id));
    members = new Map(ids.map((id) => [id, members.get(id) ?? member(session, id, pick)]));
    members.forEach((each, id) => each.update(rolled.get(id)));
    const rows = (/** @type {string[]} */ some) => some.flatMap((id) => members.get(id)?.element ?? []);
    const wanted = [...rows(fighting), ...(fighting.length && others.length ? [divider] : []), ...rows(others)];
    if (wanted.length !== list.children.length || wanted.some((row, i) => row !== list.children[i])) fill(list, wanted);
    examples.hidden = ids.length > 0 || !host.catalog.examples.length;
  });
}
