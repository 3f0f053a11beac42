import { attachContextMenu } from "../apps/menu.js";
import { Roll } from "../core/dice.js";
import { Hooks } from "../core/hooks.js";
import { element, iconButton, parseFragment } from "../core/html.js";
import { V14, onlyIn } from "../core/strict.js";
import { Semaphore } from "../core/utils.js";
import { MODE_SETTING } from "../documents/message.js";
import { Panel } from "./panel.js";

const CORE_COMMANDS = {
  roll: {
    rgx: /^(\/r(?:oll)? )(.+)$/i,
    isRoll: true,
    async fn(_command, match, data) {
      data.rolls = [await new Roll(match[2]).evaluate()];
      data.content = String(data.rolls[0].total);
    },
  },
  whisper: {
    rgx: /^(\/w(?:hisper)?\s)(\S+)\s*([^]*)/i,
    fn(_command, match, data) {
      Object.assign(data, { whisper: ChatMessage.getWhisperRecipients(match[2]), content: match[3] });
    },
  },
};

const POP_UP_MS = 5000;

export class ChatLog extends Panel {
  static DEFAULT_OPTIONS = {
    id: "chat",
    classes: ["sidebar-tab", "chat-sidebar"],
    actions: { mode: ChatLog.#chooseMode },
  };
  static CHAT_COMMANDS = CORE_COMMANDS;

  _rendering = new Semaphore();

  /** In V14 a command sees the editor's HTML less its outer paragraph, or plain text if it says `isRoll`. */
  static parse(message) {
    const html = (V14 ? message.replace(/^<p>|<\/p>$/g, "") : message).replaceAll("\n", "<br>");
    const text = V14 ? parseFragment(html).content.textContent : html;
    for (const [name, { rgx, fn, isRoll }] of Object.entries(CORE_COMMANDS)) {
      const match = (isRoll ? text : html).match(rgx);
      if (match) return [name, match, fn];
    }
    const unknown = text.match(/^(\/\S*)/);
    return unknown ? ["invalid", unknown] : ["none", [message, "", V14 ? message : html]];
  }

  async processMessage(text, { speaker = ChatMessage.implementation.getSpeaker() } = {}) {
    const message = text.trim();
    const data = { user: game.userId, speaker };
    if (!message || !Hooks.call("chatMessage", this, message, data)) return undefined;
    const [command, match, fn] = ChatLog.parse(message);
    if (command === "invalid") throw new Error(`${match[1]} is not a valid chat message command.`);
    const options = {};
    if (!fn) data.content = match[2];
    else if ((await fn.call(this, command, match, data, options)) === false) return undefined;
    const { user: author, ...rest } = data;
    return ChatMessage.implementation.create({ author, ...rest }, options);
  }

  static async #chooseMode(_event, target) {
    await game.settings.set("core", MODE_SETTING, target.dataset.mode);
    this.#markMode();
  }

  #markMode() {
    for (const button of this.element.querySelectorAll("#chat-controls [data-mode]")) {
      button.ariaPressed = button.dataset.mode === game.settings.get("core", MODE_SETTING);
    }
  }

  draw() {
    const modes = Object.entries(V14 ? CONFIG.ChatMessage.modes : CONFIG.Dice.rollModes);
    const buttons = modes.map(([mode, { label, icon }]) => iconButton("mode", label, icon, { "data-mode": mode }));
    const field = { id: "chat-message", class: "chat-input", "aria-label": "Chat message" };
    const input = V14 ? element("div", { ...field, contenteditable: "true" }) : element("textarea", field);
    input.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && this.#send(event, input));
    return [
      // The log keeps the light theme, whatever the rest of the interface has.
      element("div", { class: "chat-scroll" }, element("ol", { class: "chat-log plain themed theme-light" })),
      element("div", { class: "chat-form" }, element("div", { id: "chat-controls" }, buttons), input),
    ];
  }

  async #send(event, input) {
    event.preventDefault();
    const text = V14 ? input.textContent.trim() && `<p>${input.innerHTML}</p>` : input.value;
    input[V14 ? "innerHTML" : "value"] = "";
    try {
      await this.processMessage(text);
    } catch (error) {
      ui.notifications.error(error);
      if (!error.message.endsWith("is not a valid chat message command.")) throw error;
    }
  }

  async _onFirstRender() {
    attachContextMenu(this, ".message[data-message-id]", "getChatMessageContextOptions");
  }

  async _onRender() {
    this.#markMode();
    await Promise.all(game.messages.map((message) => this.postOne(message)));
  }

  #shown(id) {
    return this.element.querySelectorAll(`.chat-log > [data-message-id="${id}"]`);
  }

  /** Off the chat tab, a new message pops up beside the sidebar for a while. Nothing keeps it from showing twice. */
  notify(message, { newMessage = false } = {}) {
    if (!newMessage || ui.sidebar.tabGroups.primary === "chat") return;
    this._rendering.add(async () => {
      const popUp = element("div", { class: "pop-up" }, await message.renderHTML());
      document.getElementById("chat-notifications").append(popUp);
      setTimeout(() => popUp.remove(), POP_UP_MS);
    });
  }

  postOne(message, { notify = false } = {}) {
    if (notify && message.visible) this.notify(message, { newMessage: true });
    return this._rendering.add(async () => {
      if (!message.visible) return;
      this.element.querySelector(".chat-log").append(await message.renderHTML());
      this.scrollBottom();
    });
  }

  updateMessage(message) {
    return this._rendering.add(async () => {
      const [old] = this.#shown(message.id);
      if (!message.visible) old?.remove();
      else if (old) old.replaceWith(await message.renderHTML());
      else this.postOne(message);
    });
  }

  deleteMessage(id) {
    return this._rendering.add(() => this.#shown(id).forEach((node) => node.remove()));
  }

  scrollBottom() {
    const scroller = this.element.querySelector(".chat-scroll");
    scroller.scrollTop = scroller.scrollHeight;
  }
}

onlyIn(14, ChatLog, "CHAT_COMMANDS");
