// Connects the page to a session on the server, and reconnects after a drop.

import { listenToButtons, listenToKeyboard } from "./input.js";
import { Screen } from "./screen.js";
import { createSounds } from "./sound.js";

/**
 * A message from the server. An empty one is a heartbeat.
 * @typedef {object} Frame
 * @property {[number, number]} [size] clears the screen
 * @property {import("./screen.js").Run[]} [runs]
 * @property {import("./input.js").State} [state]
 * @property {string} [sound]
 * @property {string} [title] for the tab, or "" for the page's own
 * @property {string} [copy] text for the clipboard
 * @property {{text: string, retry: boolean}} [end] why the session is over
 */

/** The server sends a heartbeat every 5 s. */
const SILENCE_TIMEOUT_MS = 12_000;
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 5000;
/** The most characters of a paste that are sent, which is above any fumen. */
const MAX_PASTE = 48 * 1024;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const game = element("game", HTMLElement);
const stage = element("stage", HTMLElement);
const field = element("field", HTMLInputElement);
const notice = element("notice", HTMLElement);
const noticeText = element("notice-text", HTMLElement);
const again = element("again", HTMLButtonElement);
const copyDialog = element("copy", HTMLDialogElement);
const screen = new Screen(stage, element("cells", HTMLCanvasElement), element("text", HTMLElement));
const playSound = createSounds(element("mute", HTMLButtonElement));
const pageTitle = document.title;
const firstCommand = game.dataset.open ?? "";
/** A random ID, which lets the server resume this tab's session after a reconnection. */
const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {WebSocket | undefined} */
let socket;
/** The state of the latest screen, once there has been one. @type {import("./input.js").State | undefined} */
let state;
/** The current socket has shown a screen. */
let shown = false;
let retryDelay = FIRST_RETRY_MS;
/** Until the server counts as silent or, while there is no socket, until the next attempt. */
let timer = 0;

/** @param {import("./input.js").Input} input */
function send(input) {
  if (typeof input.text === "string") input.text = input.text.slice(0, MAX_PASTE);
  if (socket?.readyState === WebSocket.OPEN) socket.send(`${JSON.stringify(input)}\n`);
}

function sendSize() {
  const [x, y] = screen.bestSize();
  send({ type: "size", x, y });
}

/** @param {string} command what to open, unless the server still has the session */
function connect(command) {
  const [columns, rows] = screen.bestSize();
  const url = new URL("/socket", location.href.replace(/^http/, "ws"));
  url.search = new URLSearchParams({ open: command, tab, columns: String(columns), rows: String(rows) }).toString();
  socket = new WebSocket(url);
  shown = false;
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => retry("The connection has dropped.");
  expectMessage();
}

function expectMessage() {
  clearTimeout(timer);
  timer = window.setTimeout(() => retry("The server is not answering."), SILENCE_TIMEOUT_MS);
}

/** @param {string} why */
function disconnect(why) {
  clearTimeout(timer);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  document.title = pageTitle;
  noticeText.textContent = why;
  notice.hidden = false;
}

/** @param {string} why */
function retry(why) {
  disconnect(`${why}\nReconnecting…`);
  again.hidden = true;
  // The first command may start a game, so it is never repeated once it has worked.
  const command = state ? state.back ?? "" : firstCommand;
  timer = window.setTimeout(() => connect(command), retryDelay * (0.5 + Math.random()));
  retryDelay = Math.min(2 * retryDelay, MAX_RETRY_MS);
}

/** @param {{text: string, retry: boolean}} end */
function finish(end) {
  if (end.retry) return retry(end.text.trim());
  if (state?.back && !shown) {
    // The screen that was up has gone, so the menu takes its place.
    state = {};
    return retry(end.text.trim());
  }
  disconnect(end.text.trim());
  again.hidden = false;
  if (game.contains(document.activeElement)) again.focus();
}

/** @param {import("./input.js").State} next */
function applyState(next) {
  const hadFocus = document.activeElement === stage || document.activeElement === field;
  state = next;
  game.classList.toggle("playing", Boolean(next.playing));
  const lacks = next.lacks?.split(" ") ?? [];
  for (const button of game.querySelectorAll("button")) {
    if (button.dataset.control) button.hidden = lacks.includes(button.dataset.control);
  }
  field.hidden = !next.typing;
  if (hadFocus) takeFocus();
}

function takeFocus() {
  (state?.typing ? field : stage).focus({ preventScroll: true });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard over plain HTTP, and some browsers refuse it without a click.
    const area = element("copy-text", HTMLTextAreaElement);
    area.value = text;
    copyDialog.showModal();
    area.select();
  }
}

/** @param {Frame} frame */
function receive(frame) {
  expectMessage();
  if (frame.size) {
    screen.reset(frame.size);
    notice.hidden = shown = true;
    retryDelay = FIRST_RETRY_MS;
    if (String(frame.size) !== String(screen.bestSize())) sendSize();
  }
  if (frame.runs) screen.paint(frame.runs);
  if (frame.state) applyState(frame.state);
  if (frame.sound) playSound(frame.sound);
  if (frame.title !== undefined) document.title = frame.title || pageTitle;
  if (frame.copy) void copy(frame.copy);
  if (frame.end) finish(frame.end);
}

listenToKeyboard(stage, field, () => state ?? {}, send);
listenToButtons(game, send);
stage.addEventListener("click", (event) => {
  if (getSelection()?.isCollapsed === false) return;
  takeFocus();
  send({ type: "tap", ...screen.cellAt(event) });
});
element("mute", HTMLButtonElement).addEventListener("pointerup", () => setTimeout(takeFocus));
again.addEventListener("click", () => {
  again.hidden = true; // A double click must not open two sessions.
  state = {};
  connect("");
  takeFocus();
});
new ResizeObserver(sendSize).observe(stage);
game.hidden = false;
connect(firstCommand);
if ("focus" in game.dataset) takeFocus();
