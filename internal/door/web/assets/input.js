// Turns the keyboard, the text field and the on-screen buttons into messages.

/**
 * What the server says about the screen that is up.
 * @typedef {object} State
 * @property {boolean} [playing] a game has the keyboard
 * @property {boolean} [typing] a line of text has it
 * @property {string} [keys] the keys in use that are otherwise the browser's, such as "ctrl+z f1", or "any"
 * @property {string} [lacks] the controls that do nothing in this game, such as "hard-drop hold"
 * @property {string} [back] the command that returns to this screen after a reconnection
 */

/** @typedef {{type: string} & Record<string, string | number | boolean>} Input */

/** The keys that edit a line of text without typing a character. */
const EDITING_KEYS = ["Enter", "Backspace", "Escape", "Tab", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/**
 * Reports whether a key is meant for the arcade rather than the browser.
 * @param {KeyboardEvent} event
 * @param {State} state
 */
function isOurs(event, { playing, typing, keys: names = "" }) {
  const keys = names.split(" ");
  // Windows reports AltGr as Ctrl and Alt.
  const altGraph = event.getModifierState("AltGraph");
  if (event.metaKey || (event.altKey && !altGraph)) return false;
  if (keys.includes("any")) return true;
  // As in other programs, Ctrl goes with the letter on the key, or else with the key's position.
  const name = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key|^Arrow/, "").replace("Page", "pg")).toLowerCase();
  if (event.ctrlKey && !altGraph && event.key !== "Control") {
    return keys.includes(`ctrl+${name}`) || (Boolean(playing) && keys.includes("ctrl"));
  }
  if (/^F\d+$/.test(event.code)) return keys.includes(name);
  // Shift+Tab is the keyboard's way out of the game.
  if (event.key === "Tab" && event.shiftKey) return Boolean(playing);
  return !typing || (EDITING_KEYS.includes(event.key) && !event.isComposing);
}

/**
 * @param {HTMLElement} stage has the focus, unless text is being typed
 * @param {HTMLInputElement} field receives text, so that input methods and phones' keyboards work
 * @param {() => State} state
 * @param {(input: Input) => void} send
 */
export function listenToKeyboard(stage, field, state, send) {
  /** @type {(type: string, event: KeyboardEvent) => void} */
  const sendKey = (type, event) => {
    const ctrl = event.ctrlKey && !event.getModifierState("AltGraph");
    send({ type, code: event.code, key: event.key, ctrl, shift: event.shiftKey });
  };
  const sendText = () => {
    if (field.value) send({ type: "text", text: field.value });
    field.value = "";
  };
  for (const element of [stage, field]) {
    element.addEventListener("keydown", (event) => {
      if (!isOurs(event, state())) return;
      event.preventDefault();
      sendText();
      sendKey(event.repeat ? "repeat" : "down", event);
    });
    element.addEventListener("keyup", (event) => state().playing && sendKey("up", event));
  }
  field.addEventListener("input", (event) => event instanceof InputEvent && event.isComposing || sendText());
  field.addEventListener("compositionend", sendText);
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    send({ type: "paste", text: event.clipboardData?.getData("text") ?? "" });
  });
  // No keyup comes for a key that is released after the focus has gone.
  stage.addEventListener("blur", () => send({ type: "blur" }));
}

/**
 * Makes buttons work. One with data-control is held like the player's own key for
 * that control, and one with data-key presses that key once.
 * @param {ParentNode} root
 * @param {(input: Input) => void} send
 */
export function listenToButtons(root, send) {
  for (const button of root.querySelectorAll("button")) {
    const { control, key } = button.dataset;
    if (key) button.addEventListener("click", () => send({ type: "down", key }));
    if (!control) continue;
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      button.classList.add("pressed");
      send({ type: "press", key: control });
    });
    for (const type of ["pointerup", "pointercancel"]) {
      button.addEventListener(type, () => {
        button.classList.remove("pressed");
        send({ type: "release", key: control });
      });
    }
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
