import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browser, OTHER_HOST, PHONE, screenText, see, Server, tapText, until } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

after(() => browser.close());

/**
 * Returns the columns of the well that have a block in them, from 0 to 9.
 * @param {Page} page
 */
async function filledColumns(page) {
  const rows = (await screenText(page)).split("\n");
  const floor = rows.find((row) => row.includes("┗")) ?? "";
  const left = floor.indexOf("┗") + 1;
  const width = (floor.indexOf("┛") - left) / 10;
  return [...Array(10).keys()].filter((x) => rows.some((row) => row[left + x * width] === "█"));
}

/**
 * Drops pieces until the result is up, and returns the player's name.
 * @param {Page} page
 * @param {() => Promise<void>} drop
 */
async function lose(page, drop) {
  await until("the game to end", async () => {
    await drop();
    await page.waitForTimeout(250);
    return (await page.locator("#game.playing").count()) === 0;
  });
  return (await see(page, /Saved as (\S+)/))[1];
}

test("a key that is held moves a piece to the wall, on any layout", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/");
  await page.getByRole("link", { name: "Play now" }).click();
  await see(page, /UP NEXT/);
  await page.keyboard.press("Enter");
  await see(page, /SCORE/);

  await page.keyboard.down("ArrowLeft"); // One keydown, with no repeats.
  await until("the left wall", async () => (await filledColumns(page))[0] === 0);
  // Losing the focus releases the key, so the next piece stays in the middle.
  await page.evaluate(() => document.activeElement.blur());
  await page.locator("#stage").focus();
  // On a Russian layout, the key in the place of C holds.
  await page.locator("#stage").dispatchEvent("keydown", { code: "KeyC", key: "с" });
  await see(page, /│ *▓▓/);
  await page.waitForTimeout(600);
  assert.ok((await filledColumns(page))[0] >= 3, await screenText(page));

  const name = await lose(page, () => page.keyboard.press("Space"));
  assert.deepEqual(server.ask("ann", "scores marathon").map((row) => row.name), [name]);
  assert.equal(await page.evaluate(() => document.cookie), "", "a script must not see the secret");
});

test("a whole game is played on a phone, by touch", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/play", PHONE);
  await tapText(page, "Ultra");
  await see(page, /ULTRA[^]*┗/);
  await until("the right wall", async () => {
    await page.getByRole("button", { name: "Right", exact: true }).tap();
    return (await filledColumns(page)).includes(9);
  });
  const name = await lose(page, () => page.getByRole("button", { name: "Drop", exact: true }).tap({ timeout: 500 }).catch(() => {}));
  const [best] = server.ask("ann", "scores ultra");
  assert.equal(best.name, name);

  for (const path of ["/", "/scores/ultra", `/player/${name}`, `/replay/${best.replay}`, "/account", "/nothing"]) {
    await page.goto(path);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, `the width of ${path}`);
  }
});

test("a phone shows only the buttons that the mode has", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/play/nes", PHONE);
  await see(page, /SCORE/);
  assert.deepEqual(await page.locator(".for-play button:visible").allTextContents(), ["II", "←", "↓", "→", "↺", "↻"]);
});

test("blocks have no seams, on a display of any density", async (t) => {
  const server = await Server.start(t);
  for (const deviceScaleFactor of [1, 1.25, 3]) {
    const page = await server.visit("/play", { deviceScaleFactor });
    await see(page, /██/);
    const rows = (await screenText(page)).split("\n");
    const y = rows.findIndex((row, i) => row.includes("██") && rows[i + 1].startsWith("██", row.indexOf("██")));
    const { colours, density } = await page.evaluate(([column, row, height]) => {
      const canvas = document.querySelector("canvas");
      const size = canvas.height / height;
      const { data } = canvas.getContext("2d").getImageData((column * size) / 2, row * size, size, 2 * size);
      return { colours: new Set(new Uint32Array(data.buffer)).size, density: canvas.width / canvas.getBoundingClientRect().width };
    }, [rows[y].indexOf("██"), y, rows.length]);
    assert.equal(colours, 1);
    assert.ok(Math.abs(density - deviceScaleFactor) < 0.01, `${density} device pixels to a CSS pixel`);
  }
});

test("a browser and an SSH player share a room, and keep their seats through a restart", async (t) => {
  const server = await Server.start(t);
  server.ask("ann", "name ann");
  const annTypes = server.openSSH("ann", "room");
  const code = await until("the room", () => server.ask("ann", "me").room);
  const page = await server.visit(`/room/${code.toLowerCase()}`);
  assert.equal(await page.locator('meta[property="og:title"]').getAttribute("content"), `Room ${code}`);
  await see(page, /WELCOME TO ROOM/);
  await page.locator("#field:focus").waitFor();
  await page.keyboard.type("bea\n");
  await see(page, new RegExp(`${server.url}/room/${code}`));

  // Text from an input method and from the clipboard both reach the chat.
  await page.keyboard.press("c");
  await page.locator("#field:focus").waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await devtools.send("Input.insertText", { text: "日本" });
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", " <b>hi</b>");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.keyboard.type(" all\n");
  await see(page, /: 日本 <b>hi<\/b> all/);

  await page.keyboard.press("Enter");
  annTypes("\r");
  await see(page, /NEXT/);
  const browsersWins = () => server.ask("ann", `room ${code}`).players.find((player) => player.name !== "ann").wins;
  await until("ann to lose the round", async () => {
    annTypes(" ");
    await page.waitForTimeout(200);
    return browsersWins() === 1;
  });

  await server.stop();
  await page.getByText("Reconnecting").waitFor();
  await server.start();
  await page.locator("#notice").waitFor({ state: "hidden" });
  await see(page, new RegExp(code));
  assert.equal(browsersWins(), 1);
  await page.getByRole("link", { name: "Standings" }).click();
  await page.getByRole("heading", { name: "In the room" }).waitFor();
});

test("the page goes back to its game after a deploy", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/play/marathon");
  await see(page, /SCORE/);
  await page.keyboard.press("Space");
  const score = (await see(page, /SCORE.*\n\s*([1-9]\d*)/))[1];

  await server.stop();
  await page.getByText("Reconnecting").waitFor();
  await server.start();
  await page.locator("#notice").waitFor({ state: "hidden" });
  await see(page, new RegExp(`SCORE.*\\n\\s*${score}\\b`));
  const name = await lose(page, () => page.keyboard.press("Space"));
  assert.equal(server.ask("ann", `profile ${name}`).games, 1);

  await page.goto(`/replay/${server.ask("ann", "scores marathon")[0].replay}`);
  await see(page, /REPLAY/);
  await page.getByRole("button", { name: "Restart" }).click();
  await page.getByRole("button", { name: "Play / pause" }).click();
  await see(page, /paused|speed/);
  await page.getByRole("link", { name: "Race this" }).click();
  await see(page, /RACE/i);
});

test("a Daily goes on after a short drop, and ends when its tab closes", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/");
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.latestSocket = this;
      }
    };
  });
  await page.goto("/play/daily");
  await see(page, /SCORE/);
  await page.keyboard.press("Space");
  const score = (await see(page, /SCORE.*\n\s*([1-9]\d*)/))[1];

  const reconnected = page.waitForEvent("websocket");
  await page.evaluate(() => window.latestSocket.close());
  await reconnected;
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.keyboard.press("Space");
  const later = (await see(page, new RegExp(`SCORE.*\\n\\s*(?!${score}\\b)([1-9]\\d*)`)))[1];
  assert.deepEqual(server.ask("ann", "scores daily"), []);

  await page.close();
  const saved = await until("the Daily to be saved", () => server.ask("ann", "scores daily")[0]);
  assert.equal(saved.score, Number(later));
});

test("over plain HTTP people are guests, and another site cannot open a socket", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit(`http://${OTHER_HOST}:${server.webPort}/play`);
  await see(page, /Hello, guest/);
  await page.getByText("plain HTTP").waitFor();
  assert.deepEqual(await page.context().cookies(), []);

  const elsewhere = await server.visit(`http://${OTHER_HOST}:${server.webPort}/nothing`, { bypassCSP: true });
  await elsewhere.getByRole("heading", { name: "No such page" }).waitFor();
  const outcome = (url) => new Promise((resolve) => Object.assign(new WebSocket(url), { onopen: () => resolve("open"), onerror: () => resolve("refused") }));
  assert.equal(await elsewhere.evaluate(outcome, `ws://${OTHER_HOST}:${server.webPort}/socket`), "open");
  assert.equal(await elsewhere.evaluate(outcome, `ws://localhost:${server.webPort}/socket`), "refused");
});

test("a private arcade is closed until an invitation is taken, and a ban closes it again", async (t) => {
  const server = await Server.start(t, { members: true, flags: ["--name", "Blocks & <Co>"] });
  const page = await server.visit("/scores/sprint");
  await page.getByRole("heading", { name: "This arcade is private" }).waitFor();
  await page.getByLabel("Invitation code").fill("WRONG");
  await page.getByRole("button", { name: "Join" }).click();
  await page.getByRole("alert").waitFor();

  await page.goto(server.ask("admin", "admin invite").link);
  await page.getByRole("button", { name: "Join" }).click();
  await page.getByRole("heading", { name: "Blocks & <Co>" }).waitFor();
  await page.goto("/play");
  const name = (await see(page, /Hello, (\S+)/))[1];

  server.ask("admin", `admin ban ${name} be kind`);
  await page.getByText("banned").waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "Banned" }).waitFor();
});

test("a full server says so, and the page gets in when there is room", async (t) => {
  const server = await Server.start(t, { flags: ["--max-players", "2"] });
  const [first, second] = [await server.visit("/play"), await server.visit("/account")];
  await see(first, /UP NEXT/);
  const third = await server.visit("/play");
  await see(third, /UP NEXT/);
  await second.goto("/play");
  await second.getByText("The server is full").waitFor();

  await first.keyboard.press("q");
  await first.getByText("Thanks for playing").waitFor();
  await until("a place", async () => (await second.reload()).ok());
  await see(second, /UP NEXT/);
});

test("the page works with storage blocked, and a double click opens one session", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/");
  // A browser that blocks cookies does this.
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("denied", "SecurityError"); } }));
  await page.goto("/play");
  await see(page, /UP NEXT/);
  await page.keyboard.press("q");
  await page.getByText("Thanks for playing").waitFor();

  let sockets = 0;
  page.on("websocket", () => sockets++);
  await page.locator("#again").evaluate((button) => {
    button.click();
    if (button.checkVisibility()) button.click();
  });
  await page.locator("#notice").waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Mute", pressed: false }).click();
  await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  assert.equal(sockets, 1);
});

test("Ctrl goes with the letter on a key, and the settings can bind it", async (t) => {
  const server = await Server.start(t);
  const page = await server.visit("/play", { hasTouch: true });
  await see(page, /UP NEXT/);
  await page.keyboard.press("ArrowLeft");
  await tapText(page, "Settings");
  await see(page, /OPTIONS/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await see(page, /press a key/);
  await page.keyboard.press("Control+r");
  await see(page, /Move left +ctrl\+r/);

  const zen = await server.visit("/play/zen");
  await see(zen, /SCORE/);
  await zen.keyboard.press("Space");
  const score = (await see(zen, /SCORE[^]*?\b([1-9]\d*) [^]*LINES/))[1];
  // QWERTZ has z in the place of Y, and y in the place of Z.
  await zen.locator("#stage").dispatchEvent("keydown", { code: "KeyY", key: "z", ctrlKey: true });
  await see(zen, /SCORE[^]*?\b0 [^]*LINES/);
  await zen.locator("#stage").dispatchEvent("keydown", { code: "KeyZ", key: "y", ctrlKey: true });
  await see(zen, new RegExp(`SCORE[^]*?\\b${score} [^]*LINES`));
});
