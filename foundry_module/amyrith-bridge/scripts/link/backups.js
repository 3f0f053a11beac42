// Trouble with the service's backups stops no roll, so nobody would notice it. A GM's tab asks, and says so.

import { callApi } from "../../kit/client/index.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { bridge } from "./bridge.js";
import { credentials } from "./pairing.js";

const CAUSES = /** @type {const} */ (["backup_failed", "store_lost", "damaged"]);
const ASK_MS = 5 * 60_000;

/** @type {(typeof CAUSES)[number][]} */
let causes = [];

/** What is wrong, and what cures it. */
export const backupTrouble = () => causes.map((cause) => t(`foundry.backups.${cause}`));

async function ask() {
  const address = credentials()?.address;
  // An outage has its own notice.
  const health = address && (await callApi(address, "GET", "/healthz").catch(() => null));
  if (!health) return;
  const told = backupTrouble();
  causes = CAUSES.filter((cause) => health.trouble?.includes(cause));
  for (const text of backupTrouble()) if (!told.includes(text)) notify("warn", text, { permanent: true });
  bridge.changed();
}

export function startWatchingBackups() {
  if (!game.user.isGM) return;
  /** @type {string | undefined} */
  let known;
  bridge.on("change", () => {
    const state = bridge.connection?.status.state;
    // A lost store shows as a refused key, which stops the connection.
    if (state !== known && (state === "online" || state === "stopped")) ask();
    known = state;
  });
  setInterval(ask, ASK_MS);
}
