import "./core/primitives.js";
import "./namespace.js";
import { GameSocket } from "./core/socket.js";
import { Game } from "./game.js";
import { harness } from "./harness.js";
import { Canvas } from "./ui/canvas.js";
import { Notifications } from "./ui/chrome.js";

// While packages' scripts load, `game` is an empty object.
Object.assign(globalThis, {
  game: {},
  canvas: new Canvas(),
  ui: { notifications: new Notifications() },
  standIn: harness,
});

harness.started = (async () => {
  await new Promise((resolve) => window.addEventListener("DOMContentLoaded", resolve));
  const socket = new GameSocket();
  await new Promise((resolve) => {
    socket.on("world", (world) => {
      socket.off("world");
      resolve((globalThis.game = new Game(world, socket)));
    });
  });
  await game.initialize();
})();
