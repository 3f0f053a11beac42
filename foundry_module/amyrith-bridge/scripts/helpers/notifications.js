import { Refused } from "../../kit/client/index.js";
import { explain, t } from "./i18n.js";

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, text, options) {
  // Notifications are HTML.
  ui.notifications?.[level](foundry.utils.escapeHTML(text), { console: false, ...options });
}

/** Tell the user why something did not happen. @param {unknown} error */
export function report(error) {
  if (!(error instanceof Refused)) {
    console.error(error);
    return notify("error", t("foundry.fault", { error: String(error) }));
  }
  if (error.code !== "cancelled") notify("warn", explain(error));
}
