/** `game.socket`, with the part of socket.io's interface that packages use. */
export class GameSocket {
  #socket;
  #unsent = [];
  #listeners = new Map();
  #waiting = new Map();
  #nextAck = 1;

  constructor() {
    this.connect();
  }

  /** As in Foundry, what was emitted meanwhile is sent now, and what was broadcast meanwhile is lost. */
  connect() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    this.#socket.addEventListener("open", () => {
      for (const text of this.#unsent.splice(0)) this.#socket.send(text);
      this.#dispatch("connect", []);
    });
    this.#socket.addEventListener("message", ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.event) this.#dispatch(frame.event, frame.args);
      else this.#waiting.get(frame.ack)(frame);
    });
  }

  disconnect() {
    this.#socket.close();
    this.#dispatch("disconnect", ["transport close"]);
  }

  #dispatch(event, args) {
    for (const listener of this.listeners(event)) listener(...args);
  }

  get connected() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  listeners(event) {
    return this.#listeners.get(event) ?? [];
  }

  on(event, listener) {
    this.#listeners.set(event, [...this.listeners(event), listener]);
    return this;
  }

  off(event, listener) {
    this.#listeners.set(event, listener ? this.listeners(event).filter((other) => other !== listener) : []);
    return this;
  }

  emit(event, ...args) {
    const frame = { event, args };
    if (typeof args.at(-1) === "function") {
      frame.ack = this.#nextAck++;
      this.#waiting.set(frame.ack, args.pop());
    }
    if (this.connected) this.#socket.send(JSON.stringify(frame));
    else this.#unsent.push(JSON.stringify(frame));
    return this;
  }
}
