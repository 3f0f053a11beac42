// An event's cards as chat messages, each for its audience and each once.

import { stableId } from "../../kit/client/index.js";
import { isStruck, markOf } from "../../kit/ui/retract.js";
import { actorOf, nameOf } from "../documents/characters.js";
import { publicly, rollOf } from "../documents/rolls.js";
import { flagData, readFlag } from "../helpers/flags.js";
import { historyId, load } from "../helpers/settings.js";

/** @import {Action, Audience, Card, TableEvent} from "../../kit/client/frames.js" */
/** @import {Writer} from "./writer.js" */

/**
 * A message's `card` flag. `event` is the same on all variants of a card, so their buttons share their ids.
 * @typedef {object} CardFlag
 * @property {number} format
 * @property {string} event
 * @property {string} era
 * @property {number} seq
 * @property {boolean} undoable
 * @property {boolean} [correctable]
 * @property {import("../../kit/ui/retract.js").Marks} [marks] of its event, and of the one that began its thread
 * @property {boolean} [undone] it is struck through
 * @property {boolean} [overt] it is whispered only because others read the public event in other words
 * @property {Action[]} actions
 * @property {Card["dice"]} [dice] of a whispered or updated card, whose readers animate them
 * @property {string} [thread] shared with the cards that it takes the place of
 * @property {string} [card] its own id, where it is in a thread
 * @property {number} [first] the event that began its thread
 */

// In messages. An answer that comes later than this is posted anew, where it is seen.
const LONGEST_THREAD = 100;

/**
 * @param {Writer} writer
 * @param {TableEvent} event
 */
export async function postCards(writer, event) {
  const era = historyId();
  await markCards(writer, era, event.marks ?? {});
  const variants = (event.cards ?? [])
    .map((card) => ({ card, readers: readersOf(card.audience, event) }))
    // An empty list of recipients would make the message public.
    .filter(({ card, readers }) => !card.secret && readers?.length !== 0);
  const posted = threadOf(variants[0]?.card.thread, era);
  if (posted.some(({ flag }) => flag.seq > event.seq)) return;
  // A corrected attack begins its thread anew, and the old card stays struck through.
  const thread = posted.filter(({ flag }) => !isStruck(flag.marks?.[flag.first ?? flag.seq]));
  // Someone who may not read the new card keeps the old one.
  const reached = new Set(variants.flatMap(({ readers }) => readers ?? everyone()));
  const outdated = thread
    .filter(({ flag }) => flag.seq < event.seq)
    .map(({ message }) => message)
    .filter(({ whisper }) => (whisper.length ? whisper : everyone()).every((id) => reached.has(String(id))));
  const [first, timestamp] = [thread[0]?.flag.first ?? event.seq, thread[0]?.message.timestamp];

  for (const { card, readers } of variants) {
    const _id = stableId(card.id);
    if (game.messages.has(_id) || posted.some(({ flag }) => flag.card === card.id)) continue;
    const earlier = outdated.shift();
    const sender = game.users.get((earlier ? earlier.author?.id : event.author) ?? "");
    // Foundry shows a whisper to its author too.
    const author = sender && (!readers || readers.includes(sender.id)) ? sender.id : game.user.id;
    // A whispered roll would show everyone else a placeholder, and Dice So Nice its dice.
    const isRoll = !readers && !earlier;
    const rolls = card.dice && isRoll ? [rollOf(card.dice)] : [];
    const isPublic = (event.visibility ?? "public") === "public";
    const flag = {
      ...{ event: event.id, era, seq: event.seq, undoable: event.undoable ?? false, actions: card.actions ?? [] },
      ...((event.correctable || thread[0]?.flag.correctable) && { correctable: true }),
      ...(isPublic && readers && { overt: true }),
      ...(!isRoll && { dice: card.dice }),
      ...(card.thread && { thread: card.thread, card: card.id, first }),
    };
    const blind = event.visibility === "blind";
    const data = { author, content: card.html, whisper: readers ?? [], blind, rolls, ...flagData("card", flag) };
    writer.checkLease();
    if (earlier) await earlier.update(data);
    else {
      const sound = card.dice && isPublic ? CONFIG.sounds.dice : null;
      const created = { _id, speaker: speakerOf(writer, card), sound, ...(timestamp && { timestamp }), ...data };
      await ChatMessage.create(created, { keepId: true, ...(!readers && publicly()) });
    }
  }
  for (const message of outdated) {
    writer.checkLease();
    await message.delete();
  }
}

const everyone = () => game.users.map((user) => String(user.id));

/**
 * The messages that hold a thread's cards.
 * @param {string | null | undefined} name
 * @param {string | undefined} era
 * @returns {{message: ChatMessage.Stored, flag: CardFlag}[]}
 */
function threadOf(name, era) {
  if (!name) return [];
  return game.messages.contents
    .slice(-LONGEST_THREAD)
    .map((message) => ({ message, flag: readFlag(message, "card") }))
    .filter(({ flag }) => flag?.thread === name && flag.era === era);
}

/**
 * @param {Audience} audience
 * @param {Pick<TableEvent, "visibility" | "author">} event
 * @returns {string[] | null} null for everyone
 */
function readersOf({ gm, players, without = [] }, { visibility, author }) {
  if (gm && players === "all" && !without.length) return null;
  if (visibility === "self" && game.users.get(author ?? "")?.isGM) return gm ? [String(author)] : [];
  const reads = (/** @type {string} */ id) => (players === "all" ? !without.includes(id) : players.includes(id));
  return game.users.filter((user) => (user.isGM ? gm : reads(user.id))).map((user) => user.id);
}

/**
 * @param {Writer} writer
 * @param {Card} card
 */
function speakerOf({ table }, { speaker }) {
  const actor = speaker ? actorOf(speaker) : null;
  if (!actor) return { alias: load("mirror")?.settings.name };
  const alias = table.characters.get(actor.uuid)?.alias ?? nameOf(actor);
  return { actor: actor.id, token: actor.token?.id, scene: actor.token?.parent?.id, alias };
}

/**
 * @param {Writer} writer
 * @param {string | undefined} era
 * @param {import("../../kit/ui/retract.js").Marks} changed
 */
async function markCards(writer, era, changed) {
  if (!Object.keys(changed).length) return;
  for (const message of game.messages.contents) {
    /** @type {CardFlag | null} */
    const flag = readFlag(message, "card");
    if (!flag || flag.era !== era) continue;
    const seqs = [flag.first ?? flag.seq, flag.seq];
    const own = seqs.filter((seq) => seq in changed).map((seq) => [seq, asSeenIn(message, changed[seq])]);
    const marks = { ...flag.marks, ...Object.fromEntries(own) };
    const undone = isStruck(markOf(marks, seqs));
    const isSame = seqs.every(
      (seq) => JSON.stringify(marks[seq] ?? null) === JSON.stringify(flag.marks?.[seq] ?? null),
    );
    if (!own.length || (isSame && undone === Boolean(flag.undone))) continue;
    writer.checkLease();
    await message.update(flagData("card", { ...flag, marks, undone }));
  }
}

/**
 * No mark for a message with a reader who must not learn of it.
 * @param {ChatMessage} message
 * @param {import("../../kit/client/frames.js").Mark | null | undefined} mark
 */
function asSeenIn({ whisper }, mark) {
  if (!mark) return null;
  const { audience, ...shown } = mark;
  const allowed = audience && readersOf(audience, {});
  const readers = whisper.length ? whisper.map(String) : everyone();
  return !allowed || readers.every((id) => allowed.includes(id)) ? shown : null;
}
