// Times a built page from its opening to the title, on loopback and with an empty cache: `node loading.js PAGE`.

import { Tab, launch, serve } from "./browser.js";

const url = await serve(process.argv[2]);
const seconds = [];
for (let round = 0; round < 5; round++) {
  const browser = await launch("");
  const tab = await Tab.open(browser, url);
  await tab.atTitle();
  seconds.push((await tab.page.evaluate(() => performance.now())) / 1000);
  await browser.close();
}
console.log(`The title is drawn ${seconds.sort((a, b) => a - b)[2].toFixed(1)} s after the page is opened, at the median of 5.`);
