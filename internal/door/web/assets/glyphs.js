// Draws one cell. Blocks and borders are drawn as shapes, because a font leaves
// seams between them.

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */

export const FONT = 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

const BOLD = 1;
const UNDERLINE = 2;

/** The opacity of each shaded block. @type {Record<string, number>} */
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };

/** The quarters of a cell that each of U+2596 to U+259F fills, in reading order from bit 0. */
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

/**
 * The arms of each border character: up, right, down and left. 1 is a light line and 2 a heavy one.
 * @type {Record<string, string>}
 */
const BORDERS = {
  "─": "0101", "│": "1010", "┌": "0110", "┐": "0011", "└": "1100", "┘": "1001",
  "├": "1110", "┤": "1011", "┬": "0111", "┴": "1101", "┼": "1111",
  "━": "0202", "┃": "2020", "┏": "0220", "┓": "0022", "┗": "2200", "┛": "2002",
  "┣": "2220", "┫": "2022", "┳": "0222", "┻": "2202",
};

/** The directions of each rounded corner's horizontal and vertical arms. @type {Record<string, [number, number]>} */
const CORNERS = { "╭": [1, 1], "╮": [-1, 1], "╰": [1, -1], "╯": [-1, -1] };

/**
 * Returns the parts of a cell that a block character fills, in eighths.
 * @param {number} code
 * @returns {Box[] | undefined}
 */
function blockBoxes(code) {
  if (code === 0x2580) return [[0, 0, 8, 4]];
  if (code >= 0x2581 && code <= 0x2588) return [[0, 0x2588 - code, 8, 8]];
  if (code >= 0x2589 && code <= 0x258f) return [[0, 0, 0x2590 - code, 8]];
  if (code === 0x2590) return [[4, 0, 8, 8]];
  if (code === 0x2594) return [[0, 0, 8, 1]];
  if (code === 0x2595) return [[7, 0, 8, 8]];
  if (code < 0x2596 || code > 0x259f) return undefined;
  /** @type {Box[]} */
  const quarters = [[0, 0, 4, 4], [4, 0, 8, 4], [0, 4, 4, 8], [4, 4, 8, 8]];
  return quarters.filter((_, bit) => QUADRANTS[code - 0x2596] & (1 << bit));
}

/**
 * @param {Context} context
 * @param {string} arms
 * @param {number} width
 * @param {number} height
 * @param {number} light the thickness of a light line
 */
function drawBorder(context, arms, width, height, light) {
  const thickness = light * Math.max(...Array.from(arms, Number));
  const x = Math.floor((width - thickness) / 2);
  const y = Math.floor((height - thickness) / 2);
  if (arms[0] !== "0") context.fillRect(x, 0, thickness, y + thickness);
  if (arms[1] !== "0") context.fillRect(x, y, width, thickness);
  if (arms[2] !== "0") context.fillRect(x, y, thickness, height);
  if (arms[3] !== "0") context.fillRect(0, y, x + thickness, thickness);
}

/**
 * @param {Context} context
 * @param {[number, number]} directions
 * @param {number} width
 * @param {number} height
 * @param {number} light
 */
function drawCorner(context, [across, down], width, height, light) {
  const x = Math.floor((width - light) / 2) + light / 2;
  const y = Math.floor((height - light) / 2) + light / 2;
  context.lineWidth = light;
  context.moveTo(x + across * width, y);
  context.arcTo(x, y, x, y + down * height, width / 2 - light / 2);
  context.lineTo(x, y + down * height);
  context.stroke();
}

/**
 * Returns a picture of one character, on its background.
 * @param {string} character
 * @param {{foreground: string, background: string, flags: number}} style
 * @param {number} width of one column, in device pixels; a cell is twice as tall
 * @param {number} columns 2 for a wide character
 * @returns {HTMLCanvasElement}
 */
export function drawGlyph(character, { foreground, background, flags }, width, columns) {
  const canvas = document.createElement("canvas");
  const height = 2 * width;
  canvas.width = width * columns;
  canvas.height = height;
  const context = /** @type {Context} */ (canvas.getContext("2d"));
  context.fillStyle = background;
  context.fillRect(0, 0, canvas.width, height);
  context.fillStyle = context.strokeStyle = foreground;

  const light = Math.max(1, Math.round(width / 8));
  const boxes = blockBoxes(character.charCodeAt(0));
  if (boxes) {
    for (const box of boxes) {
      const [left, top, right, bottom] = box.map((eighths, i) => Math.round((eighths * (i % 2 ? height : width)) / 8));
      context.fillRect(left, top, right - left, bottom - top);
    }
  } else if (character in SHADES) {
    context.globalAlpha = SHADES[character];
    context.fillRect(0, 0, width, height);
  } else if (character in BORDERS) {
    drawBorder(context, BORDERS[character], width, height, light);
  } else if (character in CORNERS) {
    drawCorner(context, CORNERS[character], width, height, light);
  } else {
    context.font = `${flags & BOLD ? "bold " : ""}${width * 1.62}px ${FONT}`;
    context.textAlign = "center";
    context.fillText(character, canvas.width / 2, Math.round(height * 0.77), canvas.width);
  }
  if (flags & UNDERLINE) context.fillRect(0, height - 2 * light, canvas.width, light);
  return canvas;
}
