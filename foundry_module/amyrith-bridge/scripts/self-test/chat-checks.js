// Checks of chat messages, dice, links and macros.

import { publicly, rollModeSetting, rollOf } from "../documents/rolls.js";
import { ID } from "../helpers/constants.js";
import { textOf } from "../helpers/page.js";
import { popUp } from "../hooks/messages.js";
import { Skipped, calls, expect, soon } from "./check.js";

/** @import {Check} from "./check.js" */

const COMMAND = `/${ID}-self-test`;
const CARD =
  '<div class="am-card" data-a="1"><details><summary>A</summary><table><tbody><tr><td>B</td></tr></tbody></table></details></div>';

/** @type {Record<string, Check>} */
export const CHAT_CHECKS = {
  command: {
    claim: "The chat hook (V13) or CHAT_COMMANDS (V14) gets a typed command",
    async run() {
      const { CHAT_COMMANDS } = /** @type {any} */ (foundry.applications.sidebar.tabs.ChatLog);
      const type = (/** @type {string} */ text) => /** @type {any} */ (ui.chat).processMessage(text);
      let heard = "";
      const hear = (/** @type {string} */ text) => ((heard = textOf(text)), false);
      if (CHAT_COMMANDS) {
        const fn = (/** @type {string} */ _name, /** @type {string[]} */ match) => hear(match[0]);
        CHAT_COMMANDS[COMMAND] = { rgx: new RegExp(`^${COMMAND} .*`), fn };
        await type(`<p>${COMMAND} a(b-1)</p>`).finally(() => delete CHAT_COMMANDS[COMMAND]);
      } else
        await calls(
          "chatMessage",
          () => type(`${COMMAND} a(b-1)`),
          (_log, text) => hear(text),
        );
      expect("the text", heard, `${COMMAND} a(b-1)`);
    },
  },
  id: {
    claim: "A message keeps the id that it is given",
    async run(samples) {
      const _id = foundry.utils.randomID();
      expect("its id", (await samples.whisper({ _id }, { keepId: true })).id, _id);
    },
  },
  author: {
    claim: "A GM may name a player as a message's author, and _stats.lastModifiedBy still names the GM",
    async run(samples) {
      const { id } = game.users.find((user) => !user.isGM) ?? game.user;
      const message = await samples.whisper({ author: id });
      expect("author and writer", [message.author?.id, message._stats.lastModifiedBy], [id, game.user.id]);
    },
  },
  whisper: {
    claim: "A whisper between others is not shown to a GM",
    async run(samples) {
      const other = game.users.find((user) => !user.isSelf);
      if (!other) throw new Skipped("the world has no other user");
      expect("it is visible", (await samples.whisper({ author: other.id, whisper: [other.id] })).visible, false);
    },
  },
  card: {
    claim: "A card keeps its markup, also when it is updated, and the render hook gets its element",
    async run(samples) {
      const message = await samples.whisper({});
      await message.update({ content: CARD });
      expect("its content", message.content, CARD);
      const drawn = await calls("renderChatMessageHTML", () => message.renderHTML());
      const [, element] = drawn.findLast(([each]) => each === message) ?? [];
      expect("the card is in .message-content", Boolean(element?.querySelector(".message-content .am-card details")));
      expect("what marks a whisper", Boolean(element?.matches(".whisper:has(.whisper-to)")));
    },
  },
  thread: {
    claim: "A message keeps the time that it is given, and an update draws it anew in its place",
    async run(samples) {
      const timestamp = Date.now() - 1000;
      const messages = [await samples.whisper({ timestamp }), await samples.whisper({})];
      expect("its time", messages[0].timestamp, timestamp);
      const selector = messages.map(({ id }) => `.chat-log [data-message-id="${id}"]`).join();
      const shown = () => [...(ui.chat?.element.querySelectorAll(selector) ?? [])];
      const hasCard = () => shown().map((element) => Boolean(element.querySelector(".am-card")));
      await soon("both are in the log", () => shown().length === 2);
      await messages[0].update({ content: CARD, author: game.user.id, whisper: [game.user.id], rolls: [] });
      await soon("the new content is in the log", () => hasCard().includes(true));
      expect("which of the two has it", hasCard(), [true, false]);
    },
  },
  popup: {
    claim: "While the tracker is open, a message can be made to pop up again",
    async run(samples) {
      const [message, sidebar] = [await samples.whisper({}), /** @type {any} */ (ui.sidebar)];
      const before = sidebar.tabGroups.primary;
      const count = () => document.querySelectorAll(`#chat-notifications [data-message-id="${message.id}"]`).length;
      sidebar.changeTab("combat", "primary");
      popUp(message);
      await soon("it pops up (unless pop-ups are switched off)", count).finally(() =>
        sidebar.changeTab(before, "primary"),
      );
    },
  },
  dice: {
    claim: "A die that is built from the service's faces keeps them",
    async run(samples) {
      const faces = [12, 1, 7, 7, 3, 10];
      const [die] = (await samples.whisper({ rolls: [rollOf({ sides: 12, faces })] })).rolls[0].dice;
      expect(
        "the faces",
        die.results.map((/** @type {{result: number}} */ { result }) => result),
        faces,
      );
    },
  },
  mode: {
    claim: "The writer's own roll mode does not leak into a public card",
    async run(samples) {
      const setting = rollModeSetting();
      const before = game.settings.get("core", setting);
      await game.settings.set("core", setting, /** @type {any} */ (setting === "rollMode" ? "blindroll" : "blind"));
      try {
        const data = { whisper: [], rolls: [rollOf({ sides: 12, faces: [1] })], sound: null };
        const message = await samples.whisper(data, publicly());
        expect("whisper and blind", [message.whisper, message.blind], [[], false]);
      } finally {
        await game.settings.set("core", setting, before);
      }
    },
  },
  link: {
    claim: "An enricher that is added after the start turns text into a link",
    async run() {
      const enricher = { pattern: /@AmyrithSelfTest\[(.+?)]/g, enricher: async () => document.createElement("a") };
      const { enrichers } = CONFIG.TextEditor;
      enrichers.push(enricher);
      const enriching = foundry.applications.ux.TextEditor.implementation.enrichHTML("<p>@AmyrithSelfTest[a(b)]</p>");
      const html = await enriching.finally(() => enrichers.splice(enrichers.indexOf(enricher), 1));
      expect("the page", html, "<p><a></a></p>");
    },
  },
  macro: {
    claim: "A script macro reaches the module's API",
    async run(samples) {
      const command = `return typeof game.modules.get("${ID}").api.send;`;
      expect("api.send", await (await samples.create("Macro", { type: "script", command })).execute(), "function");
    },
  },
};
