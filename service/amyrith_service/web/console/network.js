// The switch that opens the service to the local network.

import { el, fill } from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";
import { hostApi } from "./hosting.js";
import { failure, hint, stack } from "./parts.js";

/** @import { Network } from "./hosting.js" */

/**
 * @param {Network} network
 * @param {() => unknown} [switched]
 */
export function networkSwitch(network, switched = () => {}) {
  const state = el("div");
  const box = el("input", { type: "checkbox", role: "switch" });
  const draw = (/** @type {Network} */ { open, urls: [url] }) => {
    box.checked = open;
    fill(
      state,
      !open ? hint(t("host.networkClosed")) : url ? hint(t("host.networkOpen", { url })) : failure(t("host.noNetwork")),
    );
  };
  box.addEventListener("change", async () => {
    box.disabled = true;
    try {
      draw((await hostApi("POST", "/host/network", { open: box.checked })).network);
      switched();
    } catch (error) {
      box.checked = !box.checked;
      fill(state, failure(/** @type {Error} */ (error).message));
    }
    box.disabled = false;
  });
  draw(network);
  return stack(el("label", { class: "switch" }, box, t("host.networkSwitch")), state, hint(t("host.networkMeaning")));
}
