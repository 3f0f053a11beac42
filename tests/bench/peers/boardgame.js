// boardgame.io at its fastest: in memory, deltas, characters in a map, no undo stack.
import { createRequire } from "node:module";

import { party, wound } from "./game.js";

const require = createRequire(import.meta.url);
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const game = {
  name: "bench",
  deltaState: true,
  disableUndo: true,
  setup: () => ({ characters: party(), dice: [] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    hit({ G, random }, id) {
      const dice = random.D12(5);
      G.dice = dice;
      wound(G.characters[id], dice);
    },
  },
};

// `port` goes to Node's listen() as it is, which is the only way to name a host.
await Server({ games: [game], origins: [] }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
