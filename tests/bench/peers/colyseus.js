// Colyseus in memory. It patches after each command: its default timer would hold events back for up to 50 ms.
import { Room, Server } from "@colyseus/core";
import { ArraySchema, MapSchema, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { party, wound } from "./game.js";

const Character = schema({ name: "string", tp: "int8", lp: "int8" });
const State = schema({ characters: { map: Character }, dice: ["uint8"] });

class Bench extends Room {
  onCreate() {
    const characters = new MapSchema();
    for (const [id, character] of Object.entries(party())) characters.set(id, new Character().assign(character));
    this.state = new State().assign({ characters, dice: new ArraySchema(1, 1, 1, 1, 1) });
    this.patchRate = null;
    this.onMessage("hit", (_client, id) => {
      const dice = Array.from({ length: 5 }, () => 1 + Math.floor(Math.random() * 12));
      dice.forEach((face, position) => (this.state.dice[position] = face));
      wound(this.state.characters.get(id), dice);
      this.broadcastPatch();
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("bench", Bench);
await server.listen(Number(process.argv[2]), "127.0.0.1");
