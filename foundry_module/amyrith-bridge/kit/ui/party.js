// Who fits a field that names characters: the party first, or some of those in another field.

import { mayAct, nearestFirst, viewOf } from "./catalog.js";
import { own, read } from "./paths.js";

/** @import { Field, Host } from "./types.js" */

/** @type {(host: Host, id: string) => boolean} */
export function isDefeated(host, id) {
  return host.catalog.statuses.some((status) => status.defeated && own(viewOf(host, id)?.statuses, status.id));
}

/** Out for good, so their player may make another. @type {(host: Host, id: string) => boolean} */
export function isLost(host, id) {
  return host.catalog.statuses.some((status) => status.final && own(viewOf(host, id)?.statuses, status.id));
}

/** A player owns the character, who is still alive. @type {(host: Host, id: string) => boolean} */
export function isInParty(host, id) {
  const view = viewOf(host, id);
  return Boolean(view?.party || view?.owners?.length) && !isDefeated(host, id);
}

/** @type {(host: Host, field: Field | undefined, id: string) => boolean} */
export function isOfKind(host, field, id) {
  return !field?.having || Boolean(read(viewOf(host, id), field.having.path)) !== Boolean(field.having.lacks);
}

/**
 * The ids that the field offers, in their order.
 * @param {Host} host
 * @param {Field} field
 * @param {{isOwn: boolean, among?: string[]}} limits
 */
export function offeredCharacters(host, field, { isOwn, among }) {
  const ids = nearestFirst(host)
    .map(([id]) => id)
    .filter((id) => (!isOwn || mayAct(host, id)) && (among?.includes(id) ?? true) && isOfKind(host, field, id));
  if (!field.party) return ids;
  const living = ids.filter((id) => !isDefeated(host, id));
  return living.sort((a, b) => Number(isInParty(host, b)) - Number(isInParty(host, a)));
}
