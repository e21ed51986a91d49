// The grid of cells: a canvas that shows it, and an invisible copy as text for
// selecting and for screen readers.

import { drawGlyph, FONT } from "./glyphs.js";

/**
 * Cells side by side in one style. A NUL follows each wide character, in its second column.
 * @typedef {[x: number, y: number, foreground: number, background: number, flags: number, text: string]} Run
 */

/** The sizes that the screens have layouts for, as columns and rows. */
const LAYOUTS = [[80, 24], [120, 36], [160, 45]];
const NARROW = [40, 24];
/** The range of a column's width, in CSS pixels, that is comfortable to read. */
const MIN_COLUMN = 7;
const MAX_COLUMN = 16;
/** The server's largest grid. */
const MAX_COLUMNS = 400;
const MAX_ROWS = 120;
const MAX_CACHED_GLYPHS = 2000;
const TEXT_DELAY_MS = 150;

/** @param {number} rgb */
const cssColour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;

export class Screen {
  /** @type {Map<string, HTMLCanvasElement>} */
  #glyphs = new Map();
  /** @type {string[][]} */
  #characters = [];
  /** The width of a column, in device pixels. */
  #column = 1;
  #textTimer = 0;
  #stage;
  #canvas;
  #text;
  #context;

  /**
   * @param {HTMLElement} stage the area to fill
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} text
   */
  constructor(stage, canvas, text) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.#text = text;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Returns the widest column, in whole device pixels, at which a grid fits the stage.
   * @param {number[]} size
   */
  #columnFor([columns, rows]) {
    const { width, height } = this.#stage.getBoundingClientRect();
    return Math.max(1, Math.floor(devicePixelRatio * Math.min(width / columns, height / rows / 2)));
  }

  /**
   * Returns the grid that suits the stage, as columns and rows.
   * @returns {[number, number]}
   */
  bestSize() {
    const { width, height } = this.#stage.getBoundingClientRect();
    const widths = LAYOUTS.map((layout) => this.#columnFor(layout));
    let column = widths.find((w) => w <= MAX_COLUMN * devicePixelRatio) ?? Math.min(...widths);
    if (width < LAYOUTS[0][0] * MIN_COLUMN) column = this.#columnFor(NARROW);
    const fitting = (/** @type {number} */ length) => Math.floor((length * devicePixelRatio) / column);
    return [Math.min(fitting(width), MAX_COLUMNS), Math.min(fitting(height / 2), MAX_ROWS)];
  }

  /**
   * Clears the screen and gives it a size.
   * @param {[number, number]} size
   */
  reset(size) {
    const [columns, rows] = size;
    this.#column = this.#columnFor(size);
    this.#glyphs.clear();
    this.#characters = Array.from({ length: rows }, () => Array(columns).fill(" "));
    this.#canvas.width = columns * this.#column;
    this.#canvas.height = rows * this.#column * 2;

    const column = this.#column / devicePixelRatio;
    this.#canvas.style.width = `${columns * column}px`;
    this.#context.font = `${column}px ${FONT}`;
    this.#text.style.font = `${column}px/${2 * column}px ${FONT}`;
    this.#text.style.letterSpacing = `${column - this.#context.measureText("0").width}px`;
    this.#text.replaceChildren(...this.#characters.map(() => document.createElement("div")));
  }

  /** @param {Run[]} runs */
  paint(runs) {
    for (const [x, y, foreground, background, flags, text] of runs) {
      const characters = text.match(/.[\p{Mn}\p{Me}]*/gsu) ?? []; // A combining mark shares a cell.
      characters.forEach((character, i) => {
        const continuation = character === "\0";
        this.#characters[y][x + i] = continuation ? "" : character;
        if (continuation) return;
        const glyph = this.#glyph(character, foreground, background, flags, characters[i + 1] === "\0" ? 2 : 1);
        this.#context.drawImage(glyph, (x + i) * this.#column, y * this.#column * 2);
      });
    }
    if (!this.#textTimer) this.#textTimer = window.setTimeout(() => this.#updateText(), TEXT_DELAY_MS);
  }

  /**
   * @param {string} character
   * @param {number} foreground
   * @param {number} background
   * @param {number} flags
   * @param {number} columns
   */
  #glyph(character, foreground, background, flags, columns) {
    const key = `${character} ${foreground} ${background} ${flags}`;
    let glyph = this.#glyphs.get(key);
    if (!glyph) {
      if (this.#glyphs.size === MAX_CACHED_GLYPHS) this.#glyphs.clear();
      const style = { foreground: cssColour(foreground), background: cssColour(background), flags };
      glyph = drawGlyph(character, style, this.#column, columns);
      this.#glyphs.set(key, glyph);
    }
    return glyph;
  }

  /** Rewrites only the rows that have changed, so that a selection in the others stays. */
  #updateText() {
    this.#textTimer = 0;
    this.#characters.forEach((characters, y) => {
      const line = characters.join("").trimEnd() || " ";
      const row = this.#text.children[y];
      if (row.textContent !== line) row.textContent = line;
    });
  }

  /**
   * Returns the cell under the pointer.
   * @param {MouseEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const column = this.#column / devicePixelRatio;
    return { x: Math.floor((clientX - left) / column), y: Math.floor((clientY - top) / column / 2) };
  }
}
