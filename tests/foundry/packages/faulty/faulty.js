// Ways in which a real Foundry might differ from the stand-in, each under the id of the check that must notice it.
// A fault returns what mends it.

function replace(target, key, descriptor) {
  const before = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { configurable: true, ...descriptor });
  return () => (before ? Object.defineProperty(target, key, before) : delete target[key]);
}

/** `method` gets the original one, then the arguments. */
function wrap(target, key, method) {
  const original = target[key];
  return replace(target, key, {
    value(...args) {
      return method(original.bind(this), ...args);
    },
  });
}

const disable = (target, key) => wrap(target, key, async () => {});

function redraw(hook, change) {
  const id = Hooks.on(hook, (_app, element) => change(element));
  return () => Hooks.off(hook, id);
}

const ignoreRefusal = (name) => wrap(Hooks, "call", (call, hook, ...args) => call(hook, ...args) || hook === name);
const createMessages = (change) =>
  wrap(ChatMessage, "createDocuments", (create, ...args) => create(...change(...args)));

globalThis.faults = {
  files() {
    const [sheet] = document.styleSheets;
    sheet.disabled = true;
    return () => (sheet.disabled = false);
  },
  companion: () => replace(game.system, "flags", { value: {} }),
  badge() {
    ui.players.element.id = "users";
    return () => (ui.players.element.id = "players");
  },
  socket: () =>
    wrap(game.socket, "listeners", (listeners, event) =>
      listeners(event).map((listener) =>
        event.startsWith("module.") ? (data) => listener(data, game.userId) : listener,
      ),
    ),
  user: () => replace(game.time, "serverTime", { value: undefined }),
  window: () => disable(foundry.applications.api.ApplicationV2.prototype, "maximize"),
  command: () => disable(ui.chat, "processMessage"),
  id: () => createMessages((list, options) => [list, { ...options, keepId: false }]),
  author: () => createMessages((list, options) => [list.map((data) => ({ ...data, author: game.userId })), options]),
  card: () =>
    wrap(ChatMessage, "updateDocuments", (update, [data], options) =>
      update([{ ...data, content: data.content.replaceAll("details", "div") }], options),
    ),
  dice: () =>
    wrap(Roll, "fromTerms", (fromTerms, [die]) => {
      die.results.sort((a, b) => a.result - b.result);
      return fromTerms([die]);
    }),
  mode: () => createMessages((list) => [list]),
  link: () => wrap(foundry.applications.ux.TextEditor, "enrichHTML", async (_enrich, html) => html),
  macro: () => disable(Macro.prototype, "execute"),
  unlinked: () =>
    replace(TokenDocument.prototype, "actor", {
      get() {
        return this.baseActor;
      },
    }),
  delta: () => wrap(Actor, "updateDocuments", (update, list, options) => update(list, { ...options, diff: true })),
  bar: () => ignoreRefusal("modifyTokenAttribute"),
  update: () => wrap(Actor, "updateDocuments", (update, list, options) => update(list, { ...options, noHook: true })),
  effects: () => ignoreRefusal("preDeleteActiveEffect"),
  hud: () => redraw("renderTokenHUD", (hud) => hud.querySelector("[name=bar1]").setAttribute("name", "attribute")),
  hover: () =>
    wrap(foundry.canvas.placeables.Token.prototype, "refresh", (refresh) => {
      for (const token of canvas.tokens.placeables) token.renderFlags = {};
      refresh();
    }),
  name: () => disable(TokenDocument.prototype, "updateSource"),
  whisper: () => replace(ChatMessage.prototype, "visible", { value: true }),
  thread: () =>
    wrap(ui.chat, "updateMessage", (_update, message) => (ui.chat.deleteMessage(message.id), ui.chat.postOne(message))),
  turns: () => disable(ui.combat, "_onClickAction"),
  directory: () => redraw("renderItemDirectory", (directory) => directory.querySelector(".header-actions").remove()),
  embedding: () => ignoreRefusal("preCreateItem"),
  map: () => replace(canvas, "stage", { value: { pivot: {} } }),
  hotbar: () =>
    wrap(Hooks, "call", (call, hook, ...args) => call(hook, ...args.slice(0, hook === "hotbarDrop" ? 2 : 9))),
  rounds: () =>
    wrap(
      Hooks,
      "callAll",
      (callAll, hook, ...args) => (hook === "updateCombat" && args[1].round === 2) || callAll(hook, ...args),
    ),
  tracker: () => redraw("renderCombatTracker", (tracker) => tracker.querySelector(".token-name")?.remove()),
  items: () => ignoreRefusal("preDeleteItem"),
  popup: () => disable(ui.chat, "notify"),
  creating() {
    const button = document.querySelector('#items [data-action="createEntry"]');
    button.disabled = true;
    return () => (button.disabled = false);
  },
  sight: () => wrap(Scene, "createDocuments", (create, list) => create(list, { noHook: true })),
  level: () => replace(canvas, "level", { value: { id: "defaultLevel0000", elevation: {} } }),
  distance: () => wrap(TokenDocument.prototype, "getOccupiedGridSpaceOffsets", () => [{ i: 0, j: 0 }]),
  movement: () => disable(TokenDocument.prototype, "clearMovementHistory"),
  area: () => replace(canvas, "regions", { value: {} }),
  floating: () => wrap(Actor, "updateDocuments", (update, list, { parent }) => update(list, { parent })),
  cleanup: () => disable(Macro, "deleteDocuments"),
  console: () =>
    wrap(Macro.prototype, "execute", (execute) => {
      console.warn(new Error("Macro#execute is deprecated"));
      return execute();
    }),
};
