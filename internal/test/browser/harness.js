// Starts the real server, real Chromium and real ssh clients for the tests.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} TestContext */
/** @typedef {import("playwright-core").Page} Page */

/** A wait this long means a failure, even on a slow machine. */
const TIMEOUT_MS = 60_000;
/** A name that Chromium is told is 127.0.0.1, so that the page is not on loopback. */
export const OTHER_HOST = "arcade.test";
export const PHONE = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(join(tmpdir(), "sshtris-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const binary = join(scratch, "sshtris");
execFileSync("go", ["build", "-o", binary, "."], { cwd: fileURLToPath(new URL("../../..", import.meta.url)) });

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: [`--host-resolver-rules=MAP ${OTHER_HOST} 127.0.0.1`, "--no-proxy-server", "--disable-gpu", "--disable-quic"],
});

/**
 * Waits until a check returns something truthy, and returns that.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function until(what, check) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`timed out waiting for ${what}`);
}

/** @param {Page} page */
export const screenText = (page) => page.locator("#text > div").allTextContents().then((rows) => rows.join("\n"));

/**
 * Waits until the arcade's screen has some text.
 * @param {Page} page
 * @param {RegExp} pattern
 */
export async function see(page, pattern) {
  try {
    return await until(String(pattern), async () => (await screenText(page)).match(pattern));
  } catch (error) {
    throw new Error(`the screen is\n${await screenText(page)}\n${await page.locator("#notice").textContent()}`, { cause: error });
  }
}

/**
 * Taps the first cell of some text on the arcade's screen.
 * @param {Page} page
 * @param {string} text
 */
export async function tapText(page, text) {
  await see(page, new RegExp(text));
  await sleep(200); // The server ignores a tap that closely follows another.
  const rows = (await screenText(page)).split("\n");
  const y = rows.findIndex((row) => row.includes(text));
  const box = await page.locator("#cells").boundingBox();
  const height = box.height / rows.length;
  await page.touchscreen.tap(box.x + ((rows[y].indexOf(text) + 0.5) * height) / 2, box.y + (y + 0.5) * height);
}

export class Server {
  /** @type {import("node:child_process").ChildProcess} */
  #process;
  #flags;
  #test;
  dir = mkdtempSync(join(scratch, "server-"));
  sshPort = "0";
  webPort = "0";

  /**
   * Starts a server whose admin is the key "admin", and stops it when the test ends.
   * @param {TestContext} test
   * @param {{members?: boolean, flags?: string[]}} options
   */
  static async start(test, { members = false, flags = [] } = {}) {
    const server = new Server();
    server.#test = test;
    server.#flags = ["--data", join(server.dir, "data"), "--admin-keys", `${server.#key("admin")}.pub`, ...flags];
    if (members) {
      writeFileSync(join(server.dir, "members"), "");
      server.#flags.push("--members", join(server.dir, "members"));
    }
    await server.start();
    test.after(() => server.stop());
    return server;
  }

  get url() {
    return `http://localhost:${this.webPort}`;
  }

  async start() {
    const flags = ["--listen", `127.0.0.1:${this.sshPort}`, "--web", `127.0.0.1:${this.webPort}`, ...this.#flags];
    this.#process = spawn(binary, flags, { stdio: ["ignore", "pipe", "pipe"] });
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    for await (const line of createInterface(this.#process.stdout)) {
      this.sshPort = line.match(/-p (\d+)/)?.[1] ?? this.sshPort;
      if (line.includes("http://")) return void (this.webPort = line.match(/:(\d+)$/)[1]);
    }
    assert.fail(`the server did not start:\n${log}`);
  }

  async stop() {
    if (this.#process.kill("SIGTERM")) await once(this.#process, "exit");
  }

  /** @param {string} name */
  #key(name) {
    const file = join(this.dir, name);
    try {
      readFileSync(file);
    } catch {
      execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", file]);
    }
    return file;
  }

  /** @param {string} key */
  #sshArguments(key) {
    const options = ["IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=error"];
    return ["-F", "/dev/null", "-i", this.#key(key), "-p", this.sshPort, ...options.flatMap((o) => ["-o", o]), "127.0.0.1"];
  }

  /**
   * Runs a command over ssh with a key, and returns its JSON.
   * @param {string} key
   * @param {string} command
   */
  ask(key, command) {
    const { status, stdout, stderr } = spawnSync("ssh", [...this.#sshArguments(key), command, "--json"], { encoding: "utf8" });
    assert.equal(status, 0, `${command}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /**
   * Opens a screen over ssh with a key, and returns the function that types on it.
   * @param {string} key
   * @param {string} command
   * @returns {(keys: string) => void}
   */
  openSSH(key, command) {
    const ssh = spawn("ssh", ["-tt", ...this.#sshArguments(key), command], { stdio: ["pipe", "ignore", "ignore"] });
    this.#test.after(() => ssh.kill());
    return (keys) => void ssh.stdin.write(keys);
  }

  /**
   * Opens a page in a browser with no cookies. The test fails if a script throws,
   * or anything breaks the content security policy.
   * @param {string} path
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  async visit(path, options = {}) {
    const context = await browser.newContext({ baseURL: this.url, viewport: { width: 1100, height: 700 }, ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = await context.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    this.#test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(path);
    return page;
  }
}
