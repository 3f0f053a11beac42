import { Roll } from "../core/dice.js";
import { Hooks } from "../core/hooks.js";
import { cleanHTML, element, parseFragment } from "../core/html.js";
import { V14, deprecate, deprecated, fail, onlyIn } from "../core/strict.js";
import { TextEditor } from "../core/text-editor.js";
import { escapeHTML, mapValues } from "../core/utils.js";
import { Document, typeFields } from "../data/document.js";
import * as fields from "../data/fields.js";

const { ArrayField, BooleanField, DocumentIdField, HTMLField, StringField } = fields;

export const V13_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };
export const MODE_SETTING = V14 ? "messageMode" : "rollMode";

class RollField extends fields.DataField {
  _cleanType(roll) {
    return typeof roll === "string" ? roll : JSON.stringify(roll);
  }

  _validateType(json) {
    return JSON.parse(json).evaluated ? undefined : "Roll objects added to ChatMessage documents must be evaluated";
  }

  initialize(json) {
    return Roll.fromJSON(json);
  }
}

function withMode(data, given) {
  const named = !given || given === "roll" ? game.settings.get("core", MODE_SETTING) : given;
  const mode = V14 ? named in CONFIG.ChatMessage.modes && named : V13_MODES[named];
  if (!mode) fail(`"${named}" is no visibility mode of this version`);
  const gms = () => (data.whisper?.length ? data.whisper : ChatMessage.getWhisperRecipients("GM").map(({ id }) => id));
  const whisper = { gm: gms, blind: gms, self: () => [game.userId] }[mode]?.() ?? [];
  return Object.assign(data, { whisper, blind: mode === "blind" });
}

export class ChatMessage extends Document {
  static metadata = { name: "ChatMessage", embedded: {} };

  static defineSchema() {
    const [scene, actor, token] = Array.from({ length: 3 }, () => new DocumentIdField());
    return {
      ...super.defineSchema(),
      ...typeFields("ChatMessage", "base"),
      style: new fields.NumberField({ choices: [0, 1, 2, 3], initial: 0 }),
      author: new fields.ForeignDocumentField("User", { initial: () => game.userId }),
      timestamp: new fields.NumberField({ initial: Date.now }),
      title: new StringField(),
      flavor: new HTMLField(),
      content: new HTMLField(),
      speaker: new fields.SchemaField({ scene, actor, token, alias: new StringField() }),
      whisper: new ArrayField(new DocumentIdField({ nullable: false })),
      blind: new BooleanField(),
      rolls: new ArrayField(new RollField()),
      sound: new StringField({ nullable: true, initial: null }),
      emote: new BooleanField(),
    };
  }

  static _forServer(data) {
    return mapValues(data, (value, key) => (["content", "flavor"].includes(key) ? cleanHTML(value) : value));
  }

  static applyMode(data, mode) {
    return withMode(data, mode);
  }

  static applyRollMode(data, mode) {
    if (V14) deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode");
    return withMode(data, V14 ? V13_MODES[mode] : mode);
  }

  static getWhisperRecipients(name) {
    if (["GM", "DM"].includes(name.toUpperCase())) return game.users.filter((user) => user.isGM);
    if (name.toLowerCase() === "players") return game.users.players;
    return game.users.filter((user) => user.name.toLowerCase() === name.toLowerCase());
  }

  static getSpeaker({ actor, token, alias } = {}) {
    let speaking = token?.document ?? token;
    if (actor) speaking ??= actor.token ?? actor.getActiveTokens(false, true)[0];
    else speaking ??= canvas.tokens?.controlled[0]?.document;
    actor ??= speaking ? speaking.actor : game.user.character;
    return {
      scene: (speaking?.parent ?? canvas.scene)?.id ?? null,
      actor: actor?.id ?? null,
      token: speaking?.id ?? null,
      alias: alias || (speaking ?? actor ?? game.user).name,
    };
  }

  static getSpeakerActor(speaker) {
    return game.scenes.get(speaker?.scene)?.tokens.get(speaker.token)?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }

  get speakerActor() {
    return this.constructor.getSpeakerActor(this.speaker);
  }

  get alias() {
    return this.speaker.alias || (this.speakerActor?.name ?? this.author?.name ?? "");
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** Everyone sees that a whispered roll was made. An author sees their own whisper, and a GM is nobody special. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  /** `blind` hides a message from its author only if it has rolls. */
  get isContentVisible() {
    if (!this.isRoll) return this.visible;
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user = game.user) {
    return user.id === this._source.author ? 3 : 0;
  }

  applyMode(mode) {
    this.updateSource(withMode({ whisper: this.whisper }, mode));
  }

  applyRollMode(mode) {
    this.updateSource(this.constructor.applyRollMode({ whisper: this.whisper }, mode));
  }

  async _preCreate(data, options, user) {
    // Inline rolls are rolled once, on the raw text: inside attributes too.
    let { content } = this;
    for (const [inline] of this.content.matchAll(/\[\[[^/].*?]{2,3}/g)) {
      content = content.replace(inline, await TextEditor.enrichHTML(inline, { documents: false, custom: false }));
    }
    this.updateSource({ content });
    if (V14 && options.rollMode) deprecated("The option rollMode", "messageMode");
    // A roll that is not whispered takes its creator's current mode, unless the options name one.
    const mode = options[MODE_SETTING];
    if (mode || (this.isRoll && !this.whisper.length)) this.updateSource(withMode({ whisper: this.whisper }, mode));
    return super._preCreate(data, options, user);
  }

  async _shownParts() {
    if (!this.isContentVisible) {
      const flavor = `${escapeHTML(this.author.name)} privately rolled some dice`;
      return { alias: this.author.name, flavor, content: await this.rolls[0].render({ isPrivate: true }) };
    }
    const showsRolls = this.isRoll && !parseFragment(this.content).content.childElementCount;
    const content = showsRolls
      ? (await Promise.all(this.rolls.map((roll) => roll.render()))).join("")
      : await TextEditor.enrichHTML(this.content, { secrets: this.speakerActor?.isOwner ?? game.user.isGM });
    return { alias: this.alias, flavor: this.flavor, content };
  }

  async renderHTML() {
    const { alias, flavor, content } = await this._shownParts();
    const recipients = this.whisper.map((id) => game.users.get(id)?.name).join(", ");
    const classes = ["chat-message message flexcol", recipients && "whisper", this.blind && "blind"];
    const html = element(
      "li",
      { class: classes.filter(Boolean).join(" "), "data-message-id": this.id },
      element(
        "header",
        { class: "message-header flexrow" },
        element("h4", { class: "message-sender" }, alias),
        element("span", { class: "message-metadata" }),
        Boolean(recipients) && element("span", { class: "whisper-to" }, ` To: ${recipients} `),
        Boolean(flavor) && element("span", { class: "flavor-text" }, parseFragment(` ${flavor}`).content),
      ),
      " ",
      element("div", { class: "message-content" }, parseFragment(content).content),
    );
    Hooks.callAll("renderChatMessageHTML", this, html, { message: this.toObject(), alias, author: this.author });
    return html;
  }

  _onCreate(...args) {
    super._onCreate(...args);
    ui.chat?.postOne(this, { notify: true });
  }

  _onUpdate(...args) {
    super._onUpdate(...args);
    ui.chat?.updateMessage(this);
  }

  _onDelete(...args) {
    super._onDelete(...args);
    ui.chat?.deleteMessage(this.id);
  }
}

onlyIn(14, ChatMessage, "applyMode");
onlyIn(14, ChatMessage.prototype, "applyMode");
if (!V14) {
  deprecate(ChatMessage.prototype, "user", "author", function read() {
    return this.author;
  });
}
