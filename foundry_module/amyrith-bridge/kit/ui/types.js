// The kit's two inputs: a host, and the catalog that the service's `describe` command returns.
// Paths are dotted. Every label is plain text in the catalog's language.

/**
 * What the kit needs from its surroundings.
 * @typedef {object} Host
 * @property {Catalog} catalog Its `language` is the kit's too.
 * @property {boolean} isGM
 * @property {string | null} user The id that `owners` lists.
 * @property {() => TableState} state The table as this user may see it.
 * @property {() => boolean} isServed Whether a request would reach the service now, rather than wait.
 * @property {(listener: () => void) => () => void} subscribe Calls back on any change; returns how to stop.
 * @property {(name: string, args: Args, options?: SendOptions) => Promise<Answer>} send Rejects with a `Failure`.
 * @property {(name: string, each: Args[], options?: SendOptions) => Promise<Answer>[]} sendEach One action on several
 *   targets: they wait as one, and each is tried.
 * @property {(id: string, bar: string, value: number, relative: boolean, signal?: AbortSignal) => Promise<Answer>} setBar
 *   Adds a relative value only when its turn comes, so that changes which wait together all count.
 * @property {(title: string, build: (close: () => void) => Widget) => void} open Shows a widget in a window, and
 *   destroys it when that closes.
 * @property {(id: string) => boolean} wasUndone Whether the command with this id was taken back.
 * @property {() => string | undefined} [actor] Who acts by default: the selected token.
 * @property {() => string[]} [targets] Who is aimed at.
 * @property {() => Visibility} [visibility] The roll mode that a form opens with.
 * @property {(id: string) => string | undefined} [label] A character in a list, where its name alone would mislead.
 * @property {(id: string) => boolean} [isPresent] Whether a character is on the scene; lists put those first.
 * @property {(id: string) => string | undefined} [portrait]
 * @property {boolean} [keepsAccess] It decides itself who exists, who owns them and who is hidden.
 * @property {(event: DragEvent, roll: Roll) => void} [drag] Makes a sheet's rolls draggable.
 * @property {(roll: Roll) => Promise<unknown>} [request] Lets the GM ask players for a roll; `args` lack the actor.
 * @property {(data: Args) => Promise<Args | null | undefined>} [dropped] Turns the host's own drag data into the
 *   arguments of the catalog's `take`.
 */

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
 *   repeat?: boolean, prompt?: string | null, choices?: Offered}} Action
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
 * @typedef {object} Catalog
 * @property {2} format
 * @property {"de" | "en"} language
 * @property {number} sides
 * @property {{id: string, label: string}[]} groups
 * @property {Record<string, Command>} commands
 * @property {Section[]} sheet
 * @property {Tab[]} [tabs]
 * @property {Cell[]} [head] Values that stand beside the bars.
 * @property {Click | null} [take] For an entry of the library that is dropped on a sheet.
 * @property {Click | null} [give] For an entry of another sheet.
 * @property {Section[]} panels Over the table's items; `each` is their kind.
 * @property {Bar[]} bars Those `on_token` are a token's first and second bar.
 * @property {Status[]} statuses
 * @property {Shortcut[]} chat
 * @property {Shortcut[]} links
 * @property {Initiative | null} initiative
 * @property {{command: string, each: string, character: string} | null} time_preview A query with `seconds`; its result
 *   lists at `each` those whom the jump may kill, with their id at `character`.
 * @property {Field[]} options The table's options.
 * @property {Args} [new_sheet] What a new character's editor starts with.
 * @property {{points: string, offers: string[], skips: string[]} | null} [turns] `points` is the path of those in hand.
 * @property {Args[]} examples Arguments of `character.put`.
 */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} [help]
 * @property {string} [group]
 * @property {boolean} [gm]
 * @property {boolean} [query]
 * @property {boolean} [secret] Its arguments must not be stored where players can read them.
 * @property {boolean} [rolls]
 * @property {string} [actor] The path of the argument that names who acts.
 * @property {string} [target]
 * @property {boolean} [each_target] Sent once for each of several targets.
 * @property {boolean} [creates] It makes characters.
 * @property {boolean} [hostile] Nobody does it to themselves on purpose.
 * @property {{command: string, args: Record<string, string>}} [preview] The query's arguments, as paths in ours.
 * @property {Field[]} fields
 * @property {Args[]} [presets]
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "number" | "duration" | "boolean" | "choice" | "character" | "characters" | "several"
 *   | "notes" | "composed" | "object" | "list" | "map" | "union" | "constant" | "json"} type
 * @property {string} [hint]
 * @property {string} [blank] What it means to choose nothing.
 * @property {boolean} [required]
 * @property {boolean} [advanced]
 * @property {boolean} [hidden]
 * @property {Record<string, unknown[]>} [when] It counts only while its siblings have one of these values.
 * @property {any} [default] What the service assumes; a constant's value.
 * @property {any} [start] What the form opens with.
 * @property {number} [min]
 * @property {number} [max] Also a text's length, or a list's.
 * @property {boolean} [fractions]
 * @property {boolean} [numeric] A text that is sent as a number if it is one.
 * @property {Choice[]} [choices] For a number: its named values.
 * @property {{path?: string, item?: string, detail?: string, where?: Args, also?: Choice[]}} [source] Choices from a
 *   view, or from the table's items.
 * @property {string} [of] The path of the argument that names whose view that is.
 * @property {boolean} [free] Takes other texts than its choices.
 * @property {string} [template]
 * @property {Field[]} [fields] An object's fields, a composed text's parts, or a union's variants.
 * @property {Field} [key] Of a map.
 * @property {Field} [item] Of a list or a map.
 * @property {Args[]} [presets]
 */

/**
 * @typedef {{value: string | number, label: string, detail?: string}} Choice
 * @typedef {{command: string, args: Args, ask?: string[]}} Click
 * @typedef {{label: string, path: string, base?: string, max?: string, choices?: Record<string, string>, text?: string,
 *   format?: "signed" | "duration" | "time", click?: Click, default?: number}} Cell
 * @typedef {{label: string, click: Click, when?: Args, unless?: Args, rare?: boolean}} RowAction
 * @typedef {{label: string, cells: Cell[], each?: string, style: "tiles" | "table" | "list" | "text", click?: Click,
 *   secret?: boolean, tab?: string, brief?: boolean, actions?: RowAction[], buttons?: RowAction[], inactive?: Args,
 *   category?: string, chips?: boolean}} Section
 * @typedef {{id: string, label: string, commands: string[], edits: string[], stat_block?: boolean}} Tab
 * @typedef {{id: string, label: string, value: string, max: string, command?: string, argument?: string, tone: string,
 *   on_token?: boolean}} Bar
 * @typedef {{id: string, label: string, icon: string, count?: string, details: Cell[], set?: Click, clear?: Click,
 *   defeated?: boolean}} Status `icon` is a path in the module's folder.
 * @typedef {{name: string, command: string, argument?: string, pattern?: string, example?: string}} Shortcut
 * @typedef {{command: string, argument: string, each: string, character: string, value: string, tie?: string,
 *   steps?: string}} Initiative `command` takes ids as `argument`; the last four are paths in the result's `each`.
 */

export {};
