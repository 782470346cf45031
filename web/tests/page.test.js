// The built page in real Chromium. $PAGE is its folder, and $HEADLONG is the desktop's program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { Tab, launch, serve } from "./browser.js";

const { PAGE, HEADLONG, SCREENSHOTS } = process.env;
const scratch = mkdtempSync(join(tmpdir(), "headlong-"));
after(() => rmSync(scratch, { recursive: true }));

const headlong = (...words) => JSON.parse(execFileSync(HEADLONG, [...words, "--json"]));
const picture = (tab, name) => SCREENSHOTS && tab.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });

// A designer's swap of one file: the first wave lasts three seconds.
const planets = readFileSync(join(PAGE, "assets/balance/planets.ron"), "utf8").replace(/duration: \d+/, "duration: 3");
const uploaded = { "assets/balance/planets.ron": planets };
const url = await serve(PAGE, uploaded);

async function open(context, options, before) {
  const browser = await launch(join(scratch, context.name), options);
  context.after(() => browser.close());
  return [await Tab.open(browser, url, before), browser];
}

async function downloadBy(tab, act) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), act()]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

async function paste(tab, text) {
  await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await tab.press("Control+v");
}

async function startRun(tab) {
  await tab.atTitle();
  await tab.press("Enter", "Enter");
  await tab.logged("wave 1 started");
}

test("a run outlasts a reload and a closed browser, and its download replays on the desktop", async (context) => {
  let [tab, browser] = await open(context);
  await startRun(tab);
  await tab.page.keyboard.down("d");
  await tab.logged("screen: Summary");
  await tab.page.keyboard.up("d");
  do await tab.press("Enter");
  while ((await tab.logged(/screen: (\w+)/))[1] !== "Shop");
  await picture(tab, "shop");

  await tab.page.reload();
  await tab.atTitle();
  await tab.press("Enter");
  await tab.logged(/continuing seed \d+ on wave 2/);
  await tab.logged("screen: Shop");
  await tab.press("n");
  await tab.logged("wave 2 started");
  await tab.frames(30);
  await tab.press("F8");
  await tab.logged("screen: Prompt");
  await tab.page.keyboard.type("too slow ", { delay: 100 });
  await tab.frames();
  await paste(tab, "größe");
  await tab.press("Control+a", "Control+c");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), "too slow größe");
  await tab.press("Enter");
  await tab.logged("note left");
  await browser.close();

  [tab] = await open(context);
  await tab.atTitle();
  await tab.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await tab.logged("screen: History");
  await picture(tab, "history");
  await tab.press("ArrowUp", "Enter");
  await tab.logged("screen: Prompt");
  const runs = await downloadBy(tab, () => tab.press("q", "a", "Enter"));
  await picture(tab, "sent");
  const [replay] = headlong("replay", runs).records;
  assert.deepEqual([replay.ok, replay.results_checked, replay.record.platform], [true, true, "wasm32-browser"]);
  assert.deepEqual([replay.waves.length, replay.notes.map((note) => note.text)], [1, ["too slow größe"]]);
  const page = join(scratch, "report.html");
  assert.match(JSON.stringify(headlong("report", runs, "--html", page).groups[0].player), /"qa"/);
  assert.match(readFileSync(page, "utf8"), /too slow größe/);
});

test("a pack opens and is remembered, and edits outlast a reload and download as a pack", async (context) => {
  const pack = join(scratch, "trial.zip");
  headlong("pack", pack, "--set", "rules.label=Trial 7");
  const [tab] = await open(context);
  await tab.atTitle();
  const [dialog] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("ArrowUp", "Enter")]);
  await dialog.setFiles(pack);
  await tab.logged('playing by "Trial 7"');
  await tab.press("Enter", "F2", "Control+f");
  await paste(tab, "base move speed");
  await tab.click(1245, 119);
  await tab.press("Control+a", "9", "Enter");
  await tab.frames(20);
  await picture(tab, "tuning");

  await tab.page.reload();
  await tab.logged("restored 1 unsaved edit");
  await tab.atTitle();
  const tuned = await downloadBy(tab, () => tab.press("F2", "Control+s"));
  const { changes } = headlong("compare", pack, tuned, "--runs=1", "--bot=idle");
  assert.deepEqual(changes, [{ path: "rules.base_move_speed", a: 7, b: 9 }]);

  uploaded["assets/balance/planets.ron"] = planets.replace("duration: 3", "duration: 4");
  await tab.page.reload();
  await tab.logged("This page has a new balance");
});

test("the files of a split balance are fetched by their list", async (context) => {
  const characters = readFileSync(join(PAGE, "assets/balance/characters.ron"), "utf8").replace('(id: "lance")', '(id: "anchor")');
  const anchor = `[(id: "anchor", name: "Anchor", form: Sweep(), tiers: [(damage: 9, cooldown: 1, range: 99)],
    look: (shape: Lines([[(0, 1), (0, -1)], [(-1, 0), (0, -1), (1, 0)]])))]`;
  const split = { "assets/balance/characters.ron": characters, "assets/balance/weapons/ships.ron": anchor, "assets/parts.txt": "# A note\r\nweapons\\ships.ron\r\n" };
  const browser = await launch(join(scratch, context.name));
  context.after(() => browser.close());
  const tab = await Tab.open(browser, await serve(PAGE, split));
  await tab.atTitle();
  await tab.press("Enter");
  await tab.frames(20);
  await picture(tab, "split");
  await tab.press("Enter");
  await tab.logged("wave 1 started");
});

test("a dropped record is stepped and sought in the debugger", async (context) => {
  headlong("sim", "--bot=idle", "--record", scratch);
  const [tab] = await open(context);
  await tab.atTitle();
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "theirs.hlrec"));
    document.getElementById("game").dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, readFileSync(join(scratch, "seed-1.hlrec"), "utf8"));
  await tab.logged("replaying");
  await tab.frames();
  await tab.click(1150, 74);
  const tick = Number((await tab.logged(/halted at tick (\d+)/))[1]);
  assert.ok(tick > 500, `the seek came to tick ${tick}`);
  await tab.press("Shift+F10");
  await tab.logged(`halted at tick ${tick - 1},`);
  await picture(tab, "debugger");
});

test("there is sound after the first key, and a hidden page pauses", async (context) => {
  const listen = () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...words) {
      window.heard ||= this.context.state === "running" && this.buffer.getChannelData(0).some((sample) => sample !== 0);
      start.apply(this, words);
    };
  };
  const [tab] = await open(context, { args: ["--autoplay-policy=document-user-activation-required"] }, listen);
  await startRun(tab);
  await tab.page.waitForFunction(() => window.heard);
  // A browser without a screen never hides a tab, so the page is told that it has.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.visibilityState;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.logged("paused at tick");
});

test("a second tab waits for the first", async (context) => {
  const [first, browser] = await open(context);
  await first.atTitle();
  const second = await Tab.open(browser, url);
  await second.page.getByText("open in another tab").waitFor();
  await first.page.close();
  await second.atTitle();
});

test("without WebGL2 the page says so", async (context) => {
  const [tab] = await open(context, { args: ["--disable-webgl2"] });
  await tab.page.getByText("needs WebGL2").waitFor();
  await picture(tab, "no-webgl");
});

test("opened straight from a disk, the page says what it needs", async (context) => {
  const [tab] = await open(context);
  await tab.page.goto(`file://${join(PAGE, "index.html")}`);
  await tab.page.waitForFunction(() => getComputedStyle(document.getElementById("status")).opacity === "1");
  assert.match(await tab.page.locator("#status").innerText(), /must come from a web server/);
});

test("without storage the page says so, and plays", async (context) => {
  const refuse = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  };
  const [tab] = await open(context, {}, refuse);
  await startRun(tab);
  await tab.page.getByText("not storing the game's files").waitFor();
  await picture(tab, "no-storage");
});
