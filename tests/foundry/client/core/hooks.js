import { V14, deprecated, problem } from "./strict.js";

const DOCUMENTS =
  "ActiveEffect|Actor|ActorDelta|ChatMessage|Combat|Combatant|Folder|Item|JournalEntry|JournalEntryPage|Macro|" +
  "Scene|Setting|Token|User|Wall";
const NAMED = `init i18nInit setup ready error pauseGame updateWorldTime canvasInit canvasReady canvasPan canvasTearDown
  dropCanvasData getSceneControlButtons hotbarDrop collapseSidebar changeSidebarTab applyActiveEffect
  applyTokenStatusEffect modifyTokenAttribute targetToken dropActorSheetData userConnected combatTurnChange combatStart
  combatTurn combatRound chatMessage chatInput renderChatMessageHTML clientSettingChanged hotReload
  sightRefresh recordToken`.split(/\s+/);
const PATTERNS = [
  new RegExp(`^(create|update|delete|preCreate|preUpdate|preDelete)(${DOCUMENTS})$`),
  new RegExp(`^get(${DOCUMENTS})ContextOptions$`),
  /^(control|hover|draw|refresh|destroy)Token$/,
  /^(render|close|getHeaderControls)[A-Z]/,
  /^get\w+HeaderButtons$/,
  /^diceSoNice/,
  /[.:-]/, // A package's own hook.
  ...(V14 ? [/^preRender[A-Z]/, /^(open|close)DetachedWindow$/] : []),
];
const GONE = ["renderPlayerList", "renderSidebarTab", "renderSidebarDirectory"];

let nextId = 1;

export class Hooks {
  static events = {};

  static on(hook, fn, { once = false } = {}) {
    const known = NAMED.includes(hook) || PATTERNS.some((pattern) => pattern.test(hook));
    if (hook === "renderChatMessage") deprecated("The hook renderChatMessage", "renderChatMessageHTML");
    else if (!known || GONE.includes(hook)) problem(`Foundry has no hook "${hook}"`);
    (Hooks.events[hook] ??= []).push({ hook, id: nextId, fn, once });
    return nextId++;
  }

  static once(hook, fn) {
    return Hooks.on(hook, fn, { once: true });
  }

  static off(hook, fnOrId) {
    Hooks.events[hook] = (Hooks.events[hook] ?? []).filter(({ id, fn }) => id !== fnOrId && fn !== fnOrId);
  }

  static callAll(hook, ...args) {
    for (const entry of [...(Hooks.events[hook] ?? [])]) Hooks.#run(entry, args);
    return true;
  }

  static call(hook, ...args) {
    for (const entry of [...(Hooks.events[hook] ?? [])]) {
      const answer = Hooks.#run(entry, args);
      if (answer instanceof Promise) problem(`A handler of "${hook}" is async, but Foundry does not wait for it`);
      if (answer === false) return false;
    }
    return true;
  }

  static #run({ hook, id, fn, once }, args) {
    if (once) Hooks.off(hook, id);
    try {
      return fn(...args);
    } catch (error) {
      return Hooks.onError(`the hook ${hook}`, error);
    }
  }

  static onError(location, error) {
    problem(`Error in ${location}: ${error.stack ?? error}`);
  }
}
