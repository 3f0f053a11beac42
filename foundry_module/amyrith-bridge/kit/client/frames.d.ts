// Generated from amyrith_protocol by scripts/generate.py.

export type Frame = (Hello | Command | Ack) | (Welcome | TableEvent | ErrorFrame | Lease);

export interface Hello {
  type: "hello";
  protocol: number;
  key: string;
  since?: number;
  epoch?: string;
  writer?: boolean;
  /**
   * The newest event that came with an id. If the log differs: a gap.
   */
  seen?: Seen;
}
export interface Seen {
  seq: number;
  id: string;
}
export interface Command {
  type?: "command";
  id: string;
  name: string;
  args?: {
    [k: string]: any;
  };
  as?: string;
  dice?: number[];
  visibility?: "public" | "gm" | "blind" | "self";
  /**
   * Whom a GM's connection wants shown as the sender.
   */
  author?: string;
}
export interface Ack {
  type: "ack";
  seq: number;
}
export interface Welcome {
  type: "welcome";
  /**
   * The service's release. 0.1.0 sends none.
   */
  version?: string | null;
  table: string;
  ruleset: string;
  settings: TableSettings;
  role: "gm" | "player";
  user?: string | null;
  epoch: string;
  seq: number;
  gap?: boolean;
  commands: string[];
  commitment: Commitment;
  characters: {
    [k: string]: {
      [k: string]: any;
    };
  };
  clocks: Clocks;
  prompts: {
    [k: string]: Prompt;
  };
  items: {
    [k: string]: {
      [k: string]: any;
    };
  };
  /**
   * For a GM: what a player who owns nothing gets of the state.
   */
  public?: Changes | null;
}
export interface TableSettings {
  name: string;
  language: "de" | "en";
  options: {
    [k: string]: any;
  };
}
/**
 * SHA-256 of the seeds that roll the events after `after`.
 */
export interface Commitment {
  after: number;
  open: string;
  secret: string;
}
/**
 * In an event, only those that moved.
 */
export interface Clocks {
  time?: number | null;
  combats?: {
    [k: string]: CombatClock | null;
  };
}
export interface CombatClock {
  round: number;
  characters?: string[];
}
export interface Prompt {
  kind: string;
  character?: string | null;
  html: string;
  actions?: Action[];
}
export interface Action {
  label: string;
  command: string;
  args: {
    [k: string]: any;
  };
  ask?: string[];
  character?: string;
  anyone?: boolean;
  repeat?: boolean;
  prompt?: string;
  choices?: {
    [k: string]: [any, any][];
  };
}
/**
 * What has changed in a table's state; null is gone, or newly hidden.
 */
export interface Changes {
  characters?: {
    [k: string]: {
      [k: string]: any;
    } | null;
  };
  clocks?: Clocks;
  prompts?: {
    [k: string]: Prompt | null;
  };
  items?: {
    [k: string]: {
      [k: string]: any;
    } | null;
  };
  settings?: TableSettings;
  commitment?: Commitment;
}
export interface TableEvent {
  characters?: {
    [k: string]: {
      [k: string]: any;
    } | null;
  };
  clocks?: Clocks;
  prompts?: {
    [k: string]: Prompt | null;
  };
  items?: {
    [k: string]: {
      [k: string]: any;
    } | null;
  };
  settings?: TableSettings;
  commitment?: Commitment;
  type: "event";
  seq: number;
  id?: string;
  name?: string;
  transient?: boolean;
  author?: string;
  visibility?: "public" | "gm" | "blind" | "self";
  undoable?: boolean;
  undoes?: number;
  result?: any;
  preview?: string;
  cards?: Card[];
  /**
   * The categories whose entries have changed.
   */
  library?: string[];
  /**
   * For a GM: what a player who owns nothing gets of the state.
   */
  public?: Changes;
  /**
   * By event number; null lifts a mark.
   */
  marks?: {
    [k: string]: Mark | null;
  };
  /**
   * For a GM: `retract` can give it another target.
   */
  correctable?: boolean;
  /**
   * For a GM's log, if there is no card: who has come or gone.
   */
  summary?: string;
  /**
   * In the answer to `log`: when it happened, in Unix time.
   */
  at?: number;
}
export interface Card {
  id: string;
  html: string;
  audience: Audience;
  /**
   * Show it to the GM, but store it nowhere that players can reach.
   */
  secret?: boolean;
  speaker?: string;
  dice?: Faces;
  actions?: Action[];
  /**
   * It takes the place of the earlier card of the same thread.
   */
  thread?: string;
}
export interface Audience {
  gm: boolean;
  players: "all" | string[];
  /**
   * Players who get another variant of the card.
   */
  without?: string[];
}
export interface Faces {
  sides: number;
  faces: number[];
}
/**
 * An earlier event no longer counts as its card says.
 */
export interface Mark {
  state: "retracted" | "undone" | "dropped" | "corrected" | "revised";
  /**
   * For a GM: the event to retract in order to lift the mark.
   */
  by?: number;
  /**
   * For a GM, if it is revised: who may see the mark.
   */
  audience?: Audience;
}
export interface ErrorFrame {
  type: "error";
  id?: string | null;
  code:
    | "invalid"
    | "not_found"
    | "forbidden"
    | "unauthorized"
    | "conflict"
    | "id_reused"
    | "limit"
    | "rate_limited"
    | "unavailable";
  message: string;
  reason?: string | null;
  field?: string | null;
  /**
   * The message without the name of its `field`.
   */
  text?: string | null;
  retry?: {
    [k: string]: any;
  } | null;
}
export interface Lease {
  type: "lease";
  held: boolean;
  /**
   * The last confirmed event; all later ones are sent next.
   */
  after?: number;
}

export type ServerFrame = Exclude<Frame, Hello | Command | Ack>;
export type Problem = Omit<ErrorFrame, "type" | "id" | "code"> & { code: string };
export type View = Welcome["characters"][string];
export type Visibility = NonNullable<Command["visibility"]>;

export const PROTOCOL: number;
export const VERSION: string;
export const LARGEST_FRAME: number;
