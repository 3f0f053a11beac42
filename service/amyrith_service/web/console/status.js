// The connection's state, and what waits for it.

import { badge, el } from "../amyrith-bridge/kit/ui/index.js";
import { entryLabel, waitingList } from "../amyrith-bridge/kit/ui/queued.js";
import { reasonOf } from "../amyrith-bridge/kit/ui/request.js";
import { localReason, t } from "./words.js";

/** @import { Session } from "./session.js" */

const LOOKS = /** @type {const} */ ({
  online: "connected",
  connecting: "connecting",
  offline: "offline",
  stopped: "error",
});

const EXPLAINED = /** @type {const} */ (["unavailable", "socket_blocked", "old_service", "old_client"]);

/** Why the service is away, and what to do; empty while it is not. @param {Session["connection"]["status"]} status */
export function troubleOf({ state, cause }) {
  if (state !== "offline") return "";
  return t(`status.${EXPLAINED.find((each) => each === cause) ?? "offline"}`);
}

/** @param {Session} session */
export function connectionStatus({ connection, host, queue }) {
  const { language } = host.catalog;
  const sign = badge({ language });
  const outage = el("p", { class: "am-notice am-failure outage", role: "alert" });
  const waiting = waitingList(queue, {
    language,
    label: (entry) => entryLabel(host, entry),
    explain: (problem) => (problem.reason === "client" ? localReason(problem) : reasonOf(problem)),
  });
  const update = () => {
    outage.textContent = troubleOf(connection.status);
    outage.hidden = !outage.textContent;
    sign.set(LOOKS[connection.status.state]);
  };
  update();
  const stops = [connection.on("status", update), waiting.destroy];
  const notice = el("div", {}, outage, waiting.element);
  return { element: sign.element, notice, destroy: () => stops.forEach((stop) => stop()) };
}
