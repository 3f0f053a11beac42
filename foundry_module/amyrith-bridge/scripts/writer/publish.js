// World settings for the browsers that have no connection of their own.

import { load, save } from "../stored.js";

/** @import {Writer} from "./writer.js" */

// A user who owns nothing: what the service shows them, it shows every player.
const ANY_PLAYER = "any-player";

/** @param {Writer} writer */
export async function publishCatalog(writer) {
  const { result } = await writer.connection.query("describe");
  writer.checkLease();
  await save("catalog", result);
  writer.checkLease();
}

/**
 * @param {Writer} writer
 * @param {boolean} withItems they may have changed
 */
export async function publishMirror(writer, withItems) {
  const { connection, table } = writer;
  let items = table.items.size ? load("mirror")?.items : {};
  // The GM's own items name hidden characters.
  if (table.items.size && withItems) ({ items } = await connection.query("state", {}, { as: ANY_PLAYER }));
  writer.checkLease();
  await save("mirror", {
    ruleset: table.ruleset,
    settings: table.settings,
    prompts: Object.fromEntries(table.prompts),
    items: items ?? {},
    clocks: {
      time: table.time,
      combats: Object.fromEntries([...table.combats].map(([id, { round }]) => [id, { round }])),
    },
  });
}
