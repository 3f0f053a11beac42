// Browsers keep some pages from reaching a service on the user's own computer or network, and report that to the page
// just like a service that is not running. So after a failure, this works out whether one of their rules applies.

import { isChromium, isLocal, isLoopback } from "./address.js";

export const BLOCKS = /** @type {const} */ (["insecure_page", "safari", "not_permitted"]);

/**
 * @param {string} url What could not be reached.
 * @returns {Promise<(typeof BLOCKS)[number] | null>}
 */
export async function blockOf(url) {
  if (!isLocal(url)) return null;
  // WebKit alone treats loopback as mixed content.
  const isWebKit = !isChromium() && /AppleWebKit/.test(navigator.userAgent);
  if (isWebKit && location.protocol === "https:" && url.startsWith("http:")) return "safari";
  if (isLocal(location.href)) return null;
  // Chromium lets a public page in only with a permission, and asks for that only on HTTPS. Firefox asks on any.
  if (isChromium() && !isSecureContext) return "insecure_page";
  // The permission has been split in two, and a browser rejects the names that it does not know.
  for (const name of [isLoopback(url) ? "loopback-network" : "local-network", "local-network-access"]) {
    const permission = await navigator.permissions.query(/** @type {any} */ ({ name })).catch(() => null);
    if (permission) return permission.state === "denied" ? "not_permitted" : null;
  }
  return null;
}
