// The changes in Foundry that the writer has to look at.

import { bridge } from "../bridge.js";
import { isByWriter, touchesCharacter } from "../characters.js";
import { storedChanges } from "../stored.js";

export function startWatching() {
  const roster = () => bridge.writer?.wake({ roster: true });
  const clocks = () => bridge.writer?.wake();

  for (const hook of /** @type {const} */ ([
    "createActor",
    "deleteActor",
    "createToken",
    "deleteToken",
    "createScene",
    "deleteScene",
    "createUser",
    "deleteUser",
  ])) {
    Hooks.on(hook, roster);
  }
  Hooks.on("updateActor", (_actor, _changed, options) => void (isByWriter(options) || roster()));
  Hooks.on("updateToken", (_token, changed, options) => {
    if (!isByWriter(options) && touchesCharacter(changed)) roster();
  });
  Hooks.on("updateScene", (_scene, changed) => void ("active" in changed && roster()));
  Hooks.on("updateUser", (_user, changed) => void ("role" in changed && roster()));
  storedChanges.on("bars", roster);

  for (const hook of /** @type {const} */ ([
    "createCombat",
    "updateCombat",
    "deleteCombat",
    "createCombatant",
    "deleteCombatant",
    "updateWorldTime",
  ])) {
    Hooks.on(hook, clocks);
  }
  storedChanges.on("decision", clocks);
}
