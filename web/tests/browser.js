// Serves a built page on loopback, and opens it in the Chromium that is on PATH or in $CHROMIUM.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

import { chromium } from "playwright-core";

// The program's type is left out on purpose, since some hosts do not know it.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE_MS = 120_000;

// The page is served from a subfolder, as itch.io does. `replaced` has files that take the place of the folder's.
export async function serve(folder, replaced = {}) {
  const server = createServer(async (request, response) => {
    const file = normalize(request.url).replace(/^\/html\/7\//, "") || "index.html";
    const body = replaced[file] ?? (await readFile(join(folder, file)).catch(() => undefined));
    response.writeHead(body === undefined || file.startsWith("/") ? 404 : 200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/html/7/`;
}

export function launch(profile, { args = [], ...options } = {}) {
  return chromium.launchPersistentContext(profile, {
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...args],
    viewport: { width: 1280, height: 720 },
    ...options,
  });
}

// One tab of the game, with its log.
export class Tab {
  lines = [];
  passed = 0;

  static async open(browser, url, before) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("console", (message) => tab.lines.push(message.text()));
    tab.page.on("pageerror", (error) => tab.lines.push(`page error: ${error.stack}`));
    if (before) await tab.page.addInitScript(before);
    await tab.page.goto(url);
    return tab;
  }

  // Waits for the next line of the log that matches.
  async logged(pattern) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 10))) {
      while (this.passed < this.lines.length) {
        const match = this.lines[this.passed++].match(pattern);
        if (match) return match;
      }
    }
    throw new Error(`the game never logged ${pattern}, only:\n${this.lines.join("\n")}`);
  }

  async atTitle() {
    await this.logged("screen: Title");
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.frames();
  }

  async frames(count = 3) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  // Presses keys or chords such as "Control+v". A chord's modifier is held for some frames, as a hand holds it.
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split("+");
      for (const [action, order] of [["down", keys], ["up", keys.toReversed()]]) {
        for (const key of order) {
          await this.page.keyboard[action](key);
          await this.frames(2);
        }
      }
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    for (const action of ["down", "up"]) {
      await this.frames();
      await this.page.mouse[action]();
    }
    await this.frames();
  }
}
