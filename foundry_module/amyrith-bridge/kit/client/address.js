import { Refused } from "./refused.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
// What a browser knows to be in the local network without looking it up.
const PRIVATE = /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|\[(f[cd]..|fe[89ab].):.*|.+\.local)$/;
const LOCAL_NAME = /^([^.:]+|.+\.(lan|internal|test|home\.arpa|fritz\.box))$/;
// People paste whichever address they have at hand.
const KNOWN_PATH = /\/(ws|healthz|foundry\/(module|system)\.json)?\/*$/;
const DEFAULT_PORT = "8612";

/**
 * The service's base URL, from an address as people type it: with any scheme or none, or a manifest's URL.
 * @param {string} typed
 * @throws {Refused} `bad_address`
 */
export function serviceUrl(typed) {
  const text = typed.trim();
  const bare = !text.includes("://");
  let url;
  try {
    url = new URL(bare ? `http://${text}` : text.replace(/^ws/i, "http"));
  } catch {
    throw Refused.local("bad_address");
  }
  if (!/^https?:$/.test(url.protocol) || url.username || /%20/.test(url.host)) throw Refused.local("bad_address");
  if (bare && !/:\d+(\/|$)/.test(text)) {
    if (isLocal(url.href)) url.port = DEFAULT_PORT;
    else url.protocol = "https:";
  }
  return url.origin + url.pathname.replace(KNOWN_PATH, "");
}

/** Whether it leads to this very computer, whichever that is. @param {string} url */
export const isLoopback = (url) => LOOPBACK.test(new URL(url).hostname);

/** Whether it leads to this computer or its network, as far as the name tells. @param {string} url */
export const isLocal = (url) => [LOOPBACK, PRIVATE, LOCAL_NAME].some((kind) => kind.test(new URL(url).hostname));

export const isChromium = () => /Chrome\//.test(navigator.userAgent);

/**
 * Like `serviceUrl`, for an address that this page may call.
 * @param {string} typed
 * @throws {Refused} `bad_address`; `mixed_content` for an unencrypted remote address on an HTTPS page
 */
export function reachableUrl(typed) {
  const base = serviceUrl(typed);
  const { protocol, hostname } = new URL(base);
  // Chromium asks the user's permission for a private address instead.
  const isExempt = LOOPBACK.test(hostname) || (PRIVATE.test(hostname) && isChromium());
  const blocked = location.protocol === "https:" && protocol === "http:" && !isExempt;
  if (blocked) throw Refused.local("mixed_content");
  return base;
}
