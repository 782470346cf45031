// Loads the program, the balance and the player's files, and starts the game, or says why it cannot.

import "./sound.js";

import * as files from "./files.js";
import init, { play } from "./headlong.js";
import { element, listen, showFailure, showStatus } from "./page.js";

const BALANCE_FOLDER = "assets/balance";
const PARTS_LIST = "assets/parts.txt";
const BALANCE_FILES = ["rules", "statuses", "weapons", "powers", "perks", "characters", "enemies", "planets"];

/** Downloads and compiles the program, and shows how much of it has come. */
async function loadProgram() {
  const response = await fetch("headlong_bg.wasm", { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`headlong_bg.wasm could not be fetched (${response.status})`);
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // The type is set here, so that the host need not know it.
  const headers = { "Content-Type": "application/wasm" };
  await init({ module_or_path: new Response(response.body.pipeThrough(counter), { headers }) });
}

/** @param {string} path Fetches a file past the browser's cache, to which a designer's new upload must not lose. */
function fetchAnew(path) {
  return fetch(path.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
}

/** @param {string} name Stores a file of the balance, and says whether the host has it. */
async function loadBalanceFile(name) {
  const path = `${BALANCE_FOLDER}/${name}`;
  const response = await fetchAnew(path);
  if (response.ok) files.write(path, 0, new Uint8Array(await response.arrayBuffer()));
  return response.ok;
}

/** Loads the files in the kinds' folders. A static host cannot list a folder, so they are named in a file. */
async function loadBalanceParts() {
  const response = await fetchAnew(PARTS_LIST);
  const lines = response.ok ? (await response.text()).split("\n") : [];
  const names = lines.map((line) => line.trim().replaceAll("\\", "/")).filter((line) => line && !line.startsWith("#"));
  const found = await Promise.all(names.map(loadBalanceFile));
  if (found.includes(false)) throw new Error(`${PARTS_LIST} names ${names[found.indexOf(false)]}, which is not in ${BALANCE_FOLDER}`);
}

/** Waits until no other tab has the game open, since two would overwrite each other's files. */
function becomeOnlyTab() {
  return new Promise((resolve) => {
    const waiting = setTimeout(showStatus, 1000, "Headlong is open in another tab. It starts here when that is closed.");
    const start = () => resolve(clearTimeout(waiting));
    // The lock is held for as long as the page lives. A page without HTTPS or storage has no locks.
    const hold = () => new Promise(start);
    if (navigator.locks) navigator.locks.request(files.DATABASE, hold).catch(start);
    else start();
  });
}

/** @param {unknown} [cause] */
function showStorage(cause) {
  element("warning").hidden = cause === undefined;
  element("warning").textContent =
    "This browser is not storing the game's files, so runs and settings last only until the page closes. Use Send my runs first.";
  if (cause !== undefined) console.warn("files are not being stored:", cause);
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return showFailure("Headlong needs WebGL2, which this browser lacks or has turned off.\nTurn on hardware acceleration, or try another browser.");
  }
  showStatus("Loading…");
  const stored = becomeOnlyTab().then(() => files.load(showStorage));
  // The game itself names any of the eight files that is missing.
  const balance = BALANCE_FILES.map((root) => loadBalanceFile(`${root}.ron`));
  await Promise.all([stored, loadProgram(), loadBalanceParts(), ...balance]);
  showStatus("Starting…");
  listen();
  setTimeout(play, 0, files.DATA_FOLDER, BALANCE_FOLDER);
}

start().catch((cause) => showFailure(`The game could not be loaded. Reload the page to try again.\n\n${cause}`));
