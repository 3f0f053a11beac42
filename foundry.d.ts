// What the module and the companion system add to Foundry's types.

type Envelope = { format?: number; value?: any };

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  namespace Hooks {
    interface HookConfig {
      // Foundry has it since V13; its types have it since V14.
      getActorContextOptions: (
        directory: foundry.applications.api.ApplicationV2.Any,
        entries: foundry.applications.ux.ContextMenu.Entry<HTMLElement>[],
      ) => void;
      // Foundry has it since V13.
      recordToken: (token: TokenDocument) => void;
      // Since V14.
      openDetachedWindow: (id: string, detached: WindowProxy) => void;
    }
  }

  interface RequiredModules {
    "amyrith-bridge": true;
  }

  interface SettingConfig {
    "amyrith.format": number;
    "amyrith-bridge.bar1": string;
    "amyrith-bridge.bar2": string;
    "amyrith-bridge.catalog": Envelope;
    "amyrith-bridge.credentials": Envelope;
    "amyrith-bridge.decision": Envelope;
    "amyrith-bridge.ledger": Envelope;
    "amyrith-bridge.mirror": Envelope;
    "amyrith-bridge.pairing": Envelope;
    "amyrith-bridge.question": Envelope;
    "amyrith-bridge.trails": Envelope;
    "amyrith-bridge.writer": Envelope;
    "amyrith-bridge.written": Envelope;
  }
}

declare global {
  /** Since V14: as a value in an update, it deletes that key. */
  const _del: object;

  interface ReadyGame {
    /** Dice So Nice, if it is installed. */
    dice3d?: { showForRoll(roll: Roll.Any, user: User, synchronize: boolean): Promise<boolean> };
  }
}

export {};
