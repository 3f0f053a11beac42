// What a host's map adds to commands, forms and the turn bar. It measures, and the service says what that means.

import { viewOf } from "./catalog.js";
import { bound } from "./cells.js";
import { button, cardNodes, el, redrawer } from "./dom.js";
import { liveQuery } from "./live-query.js";
import { numberText } from "./numbers.js";
import { isSame } from "./patches.js";
import { merged, own, readRows } from "./paths.js";
import { words } from "./words.js";

/** @import { Requests } from "./request.js" */
/** @import { Action, Area, Args, Command, Host } from "./types.js" */

/** @type {(host: Host, meters: number) => string} */
const metersText = (host, meters) => words(host)("map.meters", { meters: numberText(meters, host.catalog.language) });

/**
 * The metres to those of the targets who can be measured. For those in an area they are the metres to its centre.
 * @type {(host: Host, from: string | undefined, targets: string[], area?: Area) => [string, number][]}
 */
function distancesTo(host, from, targets, area) {
  return targets.flatMap((id) => {
    const meters = area?.targets.includes(id) ? area.meters : from && id !== from && host.map?.distance(from, id);
    return typeof meters === "number" ? [[id, meters]] : [];
  });
}

/** @type {(host: Host, command: Command, args: Args, area?: Area) => [string, number][]} */
const distancesIn = (host, { actor = "", target = "" }, args, area) =>
  distancesTo(host, own(args, actor), [own(args, target) ?? []].flat(), area);

/** @type {(host: Host, distances: [string, number][]) => string[]} */
const named = (host, distances) =>
  distances.map(([id, meters]) => `${viewOf(host, id)?.name}: ${metersText(host, meters)}`);

/**
 * The arguments, with what the map knows. A distance that was typed stands.
 * @type {(host: Host, command: Command, args: Args, area?: Area) => Args}
 */
export function measured(host, command, args, area) {
  const { distance, unseen } = command.on_map ?? {};
  if (!distance) return args;
  const found = distancesIn(host, command, args, area);
  const meters = Array.isArray(own(args, command.target ?? "")) ? Object.fromEntries(found) : found[0]?.[1];
  return {
    ...args,
    ...(found.length > 0 && { [distance]: own(args, distance) ?? meters }),
    ...(area && unseen && { [unseen]: area.unseen }),
  };
}

/**
 * The radius of the area that these arguments call for, if it can be placed here.
 * @type {(host: Host, command: Command, args: Args) => number | undefined}
 */
export function radiusOf(host, { on_map, actor = "" }, args) {
  const id = own(args, actor);
  return (on_map?.radius && id && host.map?.has(id) && readRows(viewOf(host, id), on_map.radius, args)) || undefined;
}

/** @type {(host: Host, command: Command, args: Args) => Promise<Area | null>} */
export const placeArea = async (host, command, args) =>
  (await host.map?.area(own(args, command.actor ?? ""), radiusOf(host, command, args) ?? 0)) ?? null;

/**
 * A form's line of distances, or its button that places an area.
 * @param {Host} host
 * @param {Command} command
 * @param {() => {value: () => Args, set: (path: string, value: unknown) => void}} fields
 * @param {Area} [area] placed before the form opened
 */
export function mapPanel(host, command, fields, area) {
  const t = words(host);
  const element = el("div", { class: "am-map" });
  // An area holds for one actor and one radius.
  const occasion = (args = fields().value()) => String([own(args, command.actor ?? ""), radiusOf(host, command, args)]);
  let placedFor = occasion();
  const place = async () => {
    const placed = await placeArea(host, command, fields().value());
    if (!placed) return;
    [area, placedFor] = [placed, occasion()];
    fields().set(command.target ?? "", placed.targets);
  };
  const select = () => {
    if (!host.map || !command.on_map) return {};
    const args = fields().value();
    if (placedFor !== occasion()) area = undefined;
    const radius = radiusOf(host, command, args);
    const centre = area?.meters === undefined ? [] : [t("map.centre", { meters: metersText(host, area.meters) })];
    return { radius, isPlaced: Boolean(area), texts: area ? centre : named(host, distancesIn(host, command, args)) };
  };
  const update = redrawer(element, select, ({ radius, isPlaced, texts = [] }) => [
    radius && button(t(isPlaced ? "map.placeAgain" : "map.place", { radius: metersText(host, radius) }), place),
    ...texts.map((text) => el("span", { class: "am-distance" }, text)),
  ]);
  update();
  return {
    element,
    update,
    measure: (/** @type {Args} */ args) => measured(host, command, args, area),
    dropArea: () => void (area = undefined),
  };
}

/**
 * For the turn bar: how far off the marked targets are, and the action that pays for a drag.
 * @param {Host} host
 * @param {() => string | undefined} acting for whom this user acts
 * @param {Requests} requests
 */
export function mapLine(host, acting, requests) {
  const element = el("div", { class: "am-map" });
  const { map } = host;
  if (!map) return { element, update() {}, stop() {} };
  const question = () => {
    const [character, { dragged }] = [acting(), host.catalog];
    const meters = character && host.isServed() && map.moved(character);
    return dragged && meters ? { args: bound(dragged.args, { character, meters }), stamp: host.seq() } : null;
  };
  /** @type {{args?: Args, html?: string | null}} */
  let fitted = {};
  const query = liveQuery(host, host.catalog.dragged?.command ?? "", question, ({ args, answer }) => {
    fitted = { args, html: answer?.preview };
    redraw();
  });
  const offer = (/** @type {Action} */ { label, command, args }) => {
    const send = async () => {
      // It is gone until the service has been asked again, so no way is paid for twice.
      fitted = {};
      redraw();
      await requests.run(label, (signal, more) =>
        host.send(command, merged(args, more), { visibility: host.visibility?.(), signal }),
      );
      query.retry();
    };
    return button(label, send, { class: "am-button am-primary am-drag", "data-key": "drag" });
  };
  const select = () => {
    if (!isSame(question()?.args, fitted.args)) fitted = {};
    return { html: fitted.html, texts: named(host, distancesTo(host, acting(), host.targets?.() ?? [])) };
  };
  const redraw = redrawer(element, select, ({ html, texts }) => [
    ...el("div", {}, cardNodes(html || "", offer)).querySelectorAll("button"),
    ...texts.map((text) => el("span", { class: "am-distance" }, text)),
  ]);
  return { element, update: () => (query.update(), redraw()), stop: query.stop };
}
