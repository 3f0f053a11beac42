// What a character can do with their turn: the frequent as buttons, and everything in one menu.

import { commandOf, maySend, viewOf, withCharacter } from "./catalog.js";
import { applies, bound } from "./cells.js";
import { runClick } from "./clicks.js";
import { habitOf, keepHabit } from "./controls/habits.js";
import { button, el, fill, redrawer } from "./dom.js";
import { openCommand } from "./form.js";
import { menuButton } from "./menu.js";
import { entries, merged, read } from "./paths.js";
import { clickable } from "./sections.js";
import { words } from "./words.js";

/** @import { Offer, OfferGroup } from "../client/catalog.js" */
/** @import { Requests } from "./request.js" */
/** @import { Args, Host } from "./types.js" */

/** @typedef {NonNullable<Offer["key"]> | "more" | "next"} Key What a key does; the host says which one it is. */
/** @typedef {{offer: Offer, name: string, label: string, args: Args, isFrequent: boolean, key?: Key}} Choice */
/** @typedef {{host: Host, requests: Requests, character: string, keyName: (key: Key) => string | undefined}} Setting */

/** @type {(character: string, offer: Offer) => string[]} */
const occasion = (character, offer) => [JSON.stringify(["turn", character, offer.each])];

/** The names of the rows that this user took last, the latest first. @type {(character: string, offer: Offer) => string[]} */
const recent = (character, offer) => /** @type {string[] | undefined} */ (habitOf(occasion(character, offer))) ?? [];

/**
 * The rows that were taken last are the frequent ones. They keep the sheet's order, so that no button jumps.
 * @param {Setting} setting
 * @param {Offer} offer
 * @param {Args[]} [shared] The library's entries.
 * @returns {Choice[]}
 */
function choicesOf({ host, character }, offer, shared = []) {
  const view = viewOf(host, character);
  const own = offer.each ? entries(read(view, offer.each)) : [{ ...view, id: character, key: offer.label }];
  const all = [...own, ...entries(shared).filter(({ key }) => !own.some((row) => row.key === key))];
  const rows = maySend(host, offer.click.command) ? all.filter((row) => applies(row, offer)) : [];
  const names = rows.map((row) => row.key);
  const taken = offer.each ? recent(character, offer).filter((name) => names.includes(name)) : [];
  const favourites = [...new Set([...taken, ...names])];
  return rows.map((row) => ({
    offer,
    name: row.key,
    label: offer.label.replace(/\{(\w+)\}/g, (_, path) => read(row, path) ?? ""),
    args: bound(offer.click.args, row),
    isFrequent: favourites.indexOf(row.key) < (offer.frequent ?? 0),
    key: row.key === favourites[0] ? offer.key : undefined,
  }));
}

/** @type {(setting: Pick<Setting, "host" | "keyName">, key: Key | undefined, element: HTMLElement) => HTMLElement} */
export function withKeyHint({ host, keyName }, key, element) {
  const name = key && keyName(key);
  if (name) element.title = [element.title, words(host)("turns.key", { name })].filter(Boolean).join("\n");
  return element;
}

/** @type {(setting: Setting, choice: Choice) => HTMLElement} */
function choiceButton(setting, { offer, name, label, args, key }) {
  const { host, requests, character } = setting;
  const { command, ask } = offer.click;
  const { rolls, target } = commandOf(host.catalog, command);
  // The arguments are bound already, and a name may begin with "$".
  const click = { ...offer.click, args: Object.fromEntries(Object.keys(args).map((each) => [each, `$${each}`])) };
  const act = (/** @type {MouseEvent} */ { shiftKey }) => {
    if (rolls && shiftKey) return openCommand(host, command, { args, character });
    const whole = withCharacter(host.catalog, command, args, character);
    return requests.run(label, (signal, changes) =>
      rolls && !ask
        ? host.send(command, merged(whole, changes), { visibility: host.visibility?.(), signal })
        : runClick(host, click, args, { character, title: label, signal, changes }),
    );
  };
  const element =
    rolls && target && !ask
      ? clickable(setting, click, args, { label, kind: "am-button" }, [label])
      : button(ask ? `${label} …` : label, act, { "data-key": label });
  const remember = () =>
    keepHabit(occasion(character, offer), [...new Set([name, ...recent(character, offer)])].slice(0, offer.frequent));
  if (offer.each && offer.frequent) element.addEventListener("click", remember);
  return withKeyHint(setting, key, element);
}

/** The library's entries join the menu when they have come. @type {(setting: Setting, groups: OfferGroup[]) => HTMLElement} */
function menuOf(setting, groups) {
  const element = el("div", { class: "am-stack am-commands" });
  /** @type {Record<string, Args[]>} */
  const shared = {};
  const draw = () =>
    fill(
      element,
      groups.map(({ label, offers }) => {
        const choices = offers.flatMap((offer) => choicesOf(setting, offer, shared[offer.library ?? ""]));
        const buttons = el("div", { class: "am-buttons" }, ...choices.map((choice) => choiceButton(setting, choice)));
        return choices.length > 0 && el("section", { class: "am-group" }, el("h3", {}, label), buttons);
      }),
    );
  draw();
  for (const category of new Set(groups.flatMap(({ offers }) => offers.flatMap((offer) => offer.library ?? []))))
    setting.host.send("library.list", { category }).then(
      ({ result }) => (shared[category] = result.entries).length && draw(),
      // Without the service, the sheet's own entries are still offered.
      () => {},
    );
  return element;
}

/**
 * @param {Omit<Setting, "character">} surroundings
 * @param {() => {character: string, isTheirTurn: boolean} | undefined} acting Between turns there is only the menu.
 */
export function turnOffers(surroundings, acting) {
  const { host } = surroundings;
  const groups = host.catalog.turns?.groups ?? [];
  const element = el("div", { class: "am-turn-offers" });
  /** @type {(character: string) => Choice[]} */
  const choicesFor = (character) =>
    groups.flatMap(({ offers }) => offers.flatMap((offer) => choicesOf({ ...surroundings, character }, offer)));
  const select = () => {
    const { character, isTheirTurn } = acting() ?? {};
    if (!character) return null;
    const frequent = isTheirTurn ? choicesFor(character).filter((choice) => choice.isFrequent) : [];
    return { character, frequent, name: isTheirTurn ? undefined : viewOf(host, character)?.name };
  };
  const update = redrawer(element, select, (now) => {
    if (!now) return null;
    const setting = { ...surroundings, character: now.character };
    const label = now.name ? words(host)("turns.actionsOf", { name: now.name }) : words(host)("turns.more");
    const menu = menuButton(`${label} ▾`, () => menuOf(setting, groups), { "data-key": "more" });
    withKeyHint(setting, "more", /** @type {HTMLElement} */ (menu.firstElementChild));
    return [...now.frequent.map((choice) => choiceButton(setting, choice)), menu];
  });
  /** @type {(key: Key) => HTMLElement | undefined} */
  const buttonFor = (key) => {
    const { character } = acting() ?? {};
    const choice = character && choicesFor(character).find((each) => each.key === key);
    return choice ? choiceButton({ ...surroundings, character }, choice) : undefined;
  };
  return { element, update, buttonFor };
}
