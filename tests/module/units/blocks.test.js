// Which browser's rule explains a failure. Chromium's own behaviour is in test_blocks.py; no test runs Safari.

import assert from "node:assert/strict";
import { test } from "node:test";
import { blockOf } from "../../../foundry_module/amyrith-bridge/kit/client/blocks.js";

const AGENTS = {
  edge: "Mozilla/5.0 (Windows NT 10.0) AppleWebKit/537.36 Chrome/147.0.0.0 Safari/537.36 Edg/147.0.0.0",
  safari: "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15",
  firefox: "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
};
const HOME = "http://127.0.0.1:8612";

for (const [browser, page, service, expected, state] of [
  ["edge", "http://203.0.113.5:30000", HOME, "insecure_page"],
  ["edge", "http://foundry.example", "http://192.168.1.5:8612", "insecure_page"],
  ["edge", "http://foundry.example", "https://wuerfel.example", null],
  ["edge", "http://192.168.1.9:30000", HOME, null],
  ["edge", "http://nas.fritz.box:30000", HOME, null],
  ["edge", "https://foundry.example", HOME, null],
  ["edge", "https://foundry.example", "http://192.168.1.5:8612", "not_permitted", "denied"],
  ["edge", "http://[2001:db8::5]:30000", HOME, "insecure_page"],
  ["edge", "http://[fd12:3456::5]:30000", HOME, null],
  ["firefox", "http://foundry.example", HOME, null, "prompt"],
  ["firefox", "http://foundry.example", HOME, "not_permitted", "denied"],
  ["safari", "https://foundry.example", HOME, "safari"],
  ["safari", "http://localhost:30000", HOME, null],
]) {
  test(`${browser} on ${page}, reaching for ${service}: ${expected}`, async () => {
    const permissions = {
      query: async () => (state ? { state } : Promise.reject(new TypeError("unknown permission"))),
    };
    const value = { userAgent: AGENTS[browser], permissions };
    Object.defineProperty(globalThis, "navigator", { value, configurable: true });
    Object.assign(globalThis, { location: new URL(page), isSecureContext: page.startsWith("https:") });
    assert.equal(await blockOf(service), expected);
  });
}
