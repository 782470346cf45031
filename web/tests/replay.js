// Replays records with a built page's program: `node replay.js PAGE RECORD…`. Prints a line of JSON for each.

import { readFile } from "node:fs/promises";

import { Tab, launch, serve } from "./browser.js";

const [folder, ...records] = process.argv.slice(2);
const replaced = { "index.html": "" };
for (const [index, record] of records.entries()) replaced[`${index}.hlrec`] = await readFile(record);
const browser = await launch("");
const { page } = await Tab.open(browser, await serve(folder, replaced));
for (const index of records.keys()) {
  const result = await page.evaluate(async (name) => {
    const [game, files] = await Promise.all([import("./headlong.js"), import("./files.js")]);
    await game.default();
    files.write(name, 0, new Uint8Array(await (await fetch(name)).arrayBuffer()));
    const start = performance.now();
    return { ...JSON.parse(game.replay(name)), ms: performance.now() - start };
  }, `${index}.hlrec`);
  console.log(JSON.stringify(result));
}
await browser.close();
