// What the library's widgets read in the catalog, and need from their host.

/** @import { Args, Host } from "../ui/types.js" */

/** @typedef {import("../client/catalog.js").Category} Category */

/**
 * @typedef {object} LibraryAccess
 * @property {(listener: () => unknown) => () => void} onLibraryChange Returns how to stop.
 * @property {(path: string, init?: RequestInit) => Promise<Response | undefined>} fetchTable A request to a path under
 *   the table's address, with the GM's key.
 * @property {Host["open"]} openWide
 * @property {(name: string, count: number) => Promise<unknown>} [spawn] Puts creatures on the host's map.
 * @property {(args: Args) => Promise<unknown>} [placeEncounter] Puts an encounter there.
 */

/** @typedef {Host & LibraryAccess} LibraryHost */

/** @typedef {{category: string, entry: Args, derived?: Args}} Found */

/** @type {(host: Host) => Category[]} */
export const categoriesOf = (host) => host.catalog.library;

/** @type {(host: Host, id: string) => Category} */
export const categoryOf = (host, id) => /** @type {Category} */ (categoriesOf(host).find((each) => each.id === id));
