import { api } from "./api.js";
import { registerConnectionMenu } from "./apps/connection.js";
import { startDock } from "./apps/dock.js";
import { startPrompts, startQuestions, startSecrets } from "./apps/popups.js";
import { registerSheet } from "./apps/sheet.js";
import { registerTools } from "./apps/tools.js";
import { keepKeyboard } from "./apps/window.js";
import { startHost } from "./host.js";
import { startOutbox } from "./link/outbox.js";
import { startConnecting } from "./link/pairing.js";
import { startPresence } from "./link/presence.js";
import { startRelay } from "./link/relay.js";
import { registerHotbar } from "./play/hotbar.js";
import { registerMessages } from "./play/messages.js";
import { registerShortcuts } from "./play/shortcuts.js";
import { registerTokenEdits } from "./play/tokens.js";
import { registerTracker } from "./play/tracker.js";
import { registerSettings } from "./stored.js";
import { ID } from "./text.js";
import { startTrails } from "./writer/trails.js";
import { startWatching } from "./writer/watch.js";

Hooks.once("init", () => {
  registerSettings();
  startHost();
  registerConnectionMenu();
  registerSheet();
  registerTools();
  registerMessages();
  registerShortcuts();
  registerHotbar();
  registerTokenEdits();
  registerTracker();
  Object.assign(game.modules.get(ID), { api });
});

Hooks.once("ready", () => {
  startTrails();
  startWatching();
  startRelay();
  startPresence();
  startOutbox();
  startConnecting();
  keepKeyboard();
  startDock();
  startPrompts();
  startQuestions();
  startSecrets();
});
