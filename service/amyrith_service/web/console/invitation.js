// A pairing code, shown so that another device can use it.

import { isLoopback } from "../amyrith-bridge/kit/client/address.js";
import { el, fill } from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";
import { ADDRESS } from "./api.js";
import { copyField, show } from "./dialogs.js";
import { hostApi, hostKey } from "./hosting.js";
import { networkSwitch } from "./network.js";
import { fetched, fold, hint, stack, success, timeOfDay } from "./parts.js";

/** @import { Args } from "../amyrith-bridge/kit/ui/types.js" */
/** @typedef {(method: string, path: string, body?: object) => Promise<any>} TableApi */
/** @typedef {{code: string, id: string, expires: number}} Code */

const WATCH_MS = 2000;

/**
 * Call `gone` when the code has been used, cancelled or has expired, unless `element` has left the page by then.
 * @param {TableApi} call
 * @param {Code} code
 * @param {Element} element
 * @param {() => unknown} gone
 */
export function watchCode(call, code, element, gone) {
  setTimeout(async () => {
    if (!element.isConnected) return;
    const answer = await call("GET", "/codes").catch(() => null);
    if (answer && !answer.codes.some((/** @type {Code} */ { id }) => id === code.id)) gone();
    else watchCode(call, code, element, gone);
  }, WATCH_MS);
}

/**
 * @param {TableApi} call
 * @param {Args} holder Its `role`, and a player's `user`.
 * @param {() => void} closed By then the code may have become a key.
 */
export async function showInvitation(call, holder, closed) {
  /** @type {Code} */
  const code = await call("POST", "/codes", holder);
  const known = (await call("GET", "/keys")).keys.map((/** @type {{id: string}} */ { id }) => id);
  const linkAt = (/** @type {string} */ url) => `${url.replace(/\/$/, "")}/#code=${code.code}`;
  const scannable = async (/** @type {string} */ url) => {
    const { image } = await call("POST", "/qr", { link: new URL(linkAt(url)).href });
    return [el("img", { class: "qr", src: image, alt: t("access.qrCode") }), copyField(t("access.link"), linkAt(url))];
  };
  const ways = fetched(async () => {
    const { urls } = await call("GET", "/addresses");
    const [best, ...others] = urls.length || isLoopback(ADDRESS) ? urls : [ADDRESS];
    if (!best) return [await wayToOpen(ways.refresh), copyField(t("access.localLink"), linkAt(ADDRESS))];
    const more = await Promise.all(others.map(scannable));
    const help =
      best.startsWith("http:") && fold(t("access.phoneTrouble"), hint(t("access.phoneTroubleHint")), ...more);
    return [el("p", {}, t("access.scan")), ...(await scannable(best)), help];
  });
  await ways.refresh();
  const element = stack(
    ways.element,
    copyField(t("access.code"), code.code),
    hint(t("access.codeValid", { time: timeOfDay(code.expires) })),
  );
  show(t("access.invitationFor", { name: holder.user ?? t("role.gm") }), [element], closed);
  watchCode(call, code, element, async () => {
    const { keys } = await call("GET", "/keys").catch(() => ({ keys: [] }));
    const joined = keys.find((/** @type {{id: string}} */ { id }) => !known.includes(id));
    fill(element, joined ? success(t("access.joined", { device: joined.label ?? "" })) : hint(t("access.codeGone")));
  });
}

/** @param {() => unknown} opened */
async function wayToOpen(opened) {
  const service = hostKey() && (await hostApi("GET", "/host").catch(() => null));
  const cure = service?.network.switchable ? networkSwitch(service.network, opened) : hint(t("access.askHostToOpen"));
  return stack(el("p", { class: "am-notice" }, t("access.outOfReach")), cure);
}
