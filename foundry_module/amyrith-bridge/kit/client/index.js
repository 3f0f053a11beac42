// The service's client for browsers. It knows nothing of Foundry, and the web console uses it too.

export { isLoopback, serviceUrl } from "./address.js";
export { BrowserStore, readStored, writeStored } from "./browser-store.js";
export { Connection } from "./connection.js";
export { Emitter } from "./emitter.js";
export { callApi, headersFor, pair } from "./http.js";
export { randomId, stableId } from "./ids.js";
export { Queue, problemsOf } from "./queue.js";
export { Refused, isInterruption } from "./refused.js";
