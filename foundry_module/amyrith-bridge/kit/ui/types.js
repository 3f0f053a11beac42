// The kit's two inputs: a host, and the catalog that the service's `describe` command returns.
// The catalog's and the commands' types are generated from the service.

/** @import { ArgsOf, CommandName } from "../client/commands.js" */

/**
 * What the kit needs from its surroundings.
 * @typedef {object} Host
 * @property {Catalog} catalog Its `language` is the kit's too.
 * @property {boolean} isGM
 * @property {string | null} user The id that `owners` lists.
 * @property {() => TableState} state The table as this user may see it.
 * @property {() => boolean} isServed Whether a request would reach the service now, rather than wait.
 * @property {() => number | undefined} seq The newest event that this browser knows of, whether or not its user saw it.
 * @property {(listener: () => void) => () => void} subscribe Calls back on any change; returns how to stop.
 * @property {<Name extends string>(name: CommandName<Name>, args: ArgsOf<Name>, options?: SendOptions)
 *   => Promise<Answer>} send Rejects with a `Failure`.
 * @property {<Name extends string>(name: CommandName<Name>, each: ArgsOf<Name>[], options?: SendOptions)
 *   => Promise<Answer>[]} sendEach One action on several targets: they wait as one, and each is tried.
 * @property {(id: string, bar: string, value: number, relative: boolean, signal?: AbortSignal) => Promise<Answer>} setBar
 *   Adds a relative value only when its turn comes, so that changes which wait together all count.
 * @property {(title: string, build: (close: () => void) => Widget, id?: string) => void} open Shows a widget in a
 *   window, and destroys it when that closes. One with an `id` is wide, and open only once.
 * @property {(id: string) => boolean} wasUndone Whether the command with this id was taken back.
 * @property {() => string | undefined} [actor] Who acts by default: the selected token.
 * @property {() => string[]} [targets] Who is aimed at.
 * @property {() => Visibility} [visibility] The roll mode that a form opens with.
 * @property {(id: string) => string | undefined} [label] A character in a list, where its name alone would mislead.
 * @property {(id: string) => boolean} [isPresent] Whether a character is on the scene; lists put those first.
 * @property {(id: string) => boolean} [isListed] Whether lists offer a character to this user; by default all.
 * @property {(id: string) => string | undefined} [portrait]
 * @property {boolean} [keepsAccess] It decides itself who exists, who owns them and who is hidden.
 * @property {(event: DragEvent, roll: Roll) => void} [drag] Makes a sheet's rolls draggable.
 * @property {(roll: Roll) => Promise<unknown>} [request] Lets the GM ask players for a roll; `args` lack the actor.
 * @property {(html: string) => Promise<void>} [journal] Keeps a card where all players can read it.
 * @property {(data: Args) => Promise<Args | null | undefined>} [dropped] Turns the host's own drag data into the
 *   arguments of the catalog's `take`.
 * @property {Measures} [map]
 */

/**
 * What a host with a map measures, in metres.
 * @typedef {object} Measures
 * @property {(from: string, to: string) => number | undefined} distance Between two characters, if both are on it.
 * @property {(id: string) => number} moved How far a character has been dragged in the step that is theirs now.
 * @property {(id: string) => boolean} has Whether a character stands on a map that has a scale.
 * @property {(caster: string, radius: number) => Promise<Area | null>} area Lets the user place a circle, or cancel.
 */

/** @typedef {{targets: string[], unseen: string[], meters?: number}} Area `meters` lie between caster and centre. */

/**
 * @typedef {Record<string, any>} Args
 * @typedef {Record<string, any>} View
 * @typedef {"public" | "gm" | "blind" | "self"} Visibility
 * @typedef {{label: string, command: string, args: Args, character?: string, visibility?: Visibility}} Roll
 * @typedef {{element: HTMLElement, destroy: () => void}} Widget
 * @typedef {{id?: string, dice?: number[], visibility?: Visibility, signal?: AbortSignal}} SendOptions
 * @typedef {{result?: any, preview?: string | null, transient?: boolean}} Answer
 * @typedef {{code?: string, message: string, field?: string | null, retry?: Args | null}} Failure
 * @typedef {{label: string, command: string, args: Args, ask?: string[], character?: string | null, anyone?: boolean,
 *   repeat?: boolean, prompt?: string | null, choices?: Offered, closes?: boolean, title?: string,
 *   chosen?: boolean, spoken?: string}} Action
 * @typedef {Record<string, [string | number, string][]>} Offered Values and their labels, for asked arguments.
 * @typedef {{kind: string, character?: string | null, html: string, actions?: Action[]}} Prompt
 */

/**
 * @typedef {object} TableState
 * @property {Record<string, View>} characters
 * @property {Record<string, Prompt>} prompts
 * @property {Record<string, any>} items
 * @property {{time?: number | null, combats?: Record<string, {round: number, characters?: string[] | null}>}} clocks
 * @property {{name: string, language: string, options: Args}} settings
 */

/**
 * @typedef {import("../client/catalog.js").Bar} Bar
 * @typedef {import("../client/catalog.js").Catalog} Catalog
 * @typedef {import("../client/catalog.js").Cell} Cell
 * @typedef {import("../client/catalog.js").Choice} Choice
 * @typedef {import("../client/catalog.js").Click} Click
 * @typedef {import("../client/catalog.js").Command} Command
 * @typedef {import("../client/catalog.js").Field} Field
 * @typedef {import("../client/catalog.js").RowAction} RowAction
 * @typedef {import("../client/catalog.js").Section} Section
 * @typedef {import("../client/catalog.js").Shortcut} Shortcut
 * @typedef {import("../client/catalog.js").Status} Status
 * @typedef {import("../client/catalog.js").Tab} Tab
 * @typedef {import("../client/catalog.js").Window} Window
 */

export {};
