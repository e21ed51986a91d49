// Measures the time from a key to its paint in Chromium, beside the round trip of
// the same key's messages. Run it with: node internal/test/browser/latency.js

import { browser, see, Server } from "./harness.js";

const KEYS = 200;

/** @type {(() => Promise<void>)[]} */
const cleanUps = [];
const server = await Server.start({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
const page = await server.visit("/");
await page.addInitScript(() => {
  window.samples = [];
  let pressed = 0;
  addEventListener("keydown", () => (pressed = performance.now()), { capture: true });
  const setter = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      setter.call(this, (event) => {
        const [from, arrived] = [pressed, performance.now()];
        pressed = 0;
        handler?.(event);
        const drawn = performance.now();
        // The browser shows the canvas in the frame that this callback belongs to.
        if (from) requestAnimationFrame(() => window.samples.push([arrived - from, drawn - arrived, performance.now() - arrived]));
      });
    },
  });
});
await page.goto("/play/zen");
await see(page, /NEXT/);
for (let i = 0; i < KEYS; i++) {
  await page.keyboard.press(i % 2 ? "ArrowLeft" : "ArrowRight");
  await page.waitForTimeout(60 + (i % 17));
}
const samples = await page.evaluate(() => window.samples);
for (const [i, name] of ["key to answer", "answer to canvas", "answer to display frame"].entries()) {
  const times = samples.map((sample) => sample[i]).sort((a, b) => a - b);
  const at = (fraction) => times[Math.floor(fraction * (times.length - 1))].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}
for (const cleanUp of cleanUps) await cleanUp();
await browser.close();
