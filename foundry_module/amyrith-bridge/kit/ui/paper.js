// A window's content as a document of its own, to print or to save.

import { button, cardNodes, el } from "./dom.js";
import { saveFile } from "./download.js";
import { words } from "./words.js";

/** @import { Requests } from "./request.js" */
/** @import { Host } from "./types.js" */

const STYLES = new URL("../../styles/paper.css", import.meta.url).href;

/**
 * @param {Document} page An empty one.
 * @param {string} html
 * @param {string} language
 */
function write(page, html, language) {
  page.documentElement.lang = language;
  page.body.replaceChildren(el("main", { class: "am-paper" }, cardNodes(html)));
  page.title = page.querySelector("header strong")?.textContent ?? "";
}

/** @type {(html: string, language: string) => Promise<void>} */
async function save(html, language) {
  const response = await fetch(STYLES);
  if (!response.ok) throw new Error(response.statusText);
  const page = document.implementation.createHTMLDocument();
  write(page, html, language);
  // The styles go in as text, since the console's security policy forbids a style element even in this document.
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width">${page.head.innerHTML}`;
  const text = `<!doctype html><html lang="${language}"><head>${head}<style>${await response.text()}</style></head>`;
  saveFile(new Blob([text, page.body.outerHTML, "</html>"], { type: "text/html" }), `${page.title}.html`);
}

/**
 * It prints from a frame, so that nothing of the page around gets onto the paper.
 * @type {(frame: HTMLIFrameElement, html: string, language: string) => Promise<void>}
 */
async function print(frame, html, language) {
  const page = /** @type {Document} */ (frame.contentDocument);
  page.head.replaceChildren();
  write(page, html, language);
  await new Promise((onload, onerror) =>
    page.head.append(el("link", { rel: "stylesheet", href: STYLES, onload, onerror })),
  );
  frame.contentWindow?.print();
}

/**
 * @param {Host} host
 * @param {() => string | undefined} content The card as it stands; without one the buttons are off.
 * @param {Requests} requests
 */
export function paperButtons(host, content, requests) {
  const t = words(host);
  const { language } = host.catalog;
  const frame = el("iframe", {
    srcdoc: "<!doctype html>",
    class: "am-print-frame",
    tabindex: -1,
    "aria-hidden": "true",
  });
  const fail = () => Promise.reject(new Error(t("window.noPaper")));
  /** @type {(label: string, act: (html: string) => Promise<void>) => HTMLButtonElement} */
  const offer = (label, act) => button(label, () => requests.run(label, () => act(content() ?? "").catch(fail)));
  const buttons = [
    offer(t("window.print"), (html) => print(frame, html, language)),
    offer(t("window.save"), (html) => save(html, language)),
  ];
  const update = () => buttons.forEach((each) => (each.disabled = !content()));
  return { element: el("div", { class: "am-buttons" }, buttons, frame), update };
}
