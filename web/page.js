// What the game asks of the page, for `src/game/page.rs`, and the listeners that feed it.

import * as files from "./files.js";

/** The limit of the game's largest file, which is checked here so that a larger one is never read. */
const MOST_BYTES = 128 << 20;
/** The keys for which a browser would scroll, search, reload or move the focus, and which the game uses. */
const GAME_KEYS = /^(F([1-9]|1[01])|Arrow.*|Space|Tab|Backspace|Slash|Quote|Page.*|Home|End|Alt.*)$/;
/** The letters that the game uses with Ctrl or Cmd. Those of the clipboard must reach the browser. */
const GAME_CHORDS = /^[afsyz]$/i;

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {string | Error | undefined} */
let picked;
/** @type {string | undefined} */
let pasted;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {string} text */
export function showStatus(text) {
  element("status").className = "";
  element("status").textContent = text;
}

/** @param {string} text Why the game cannot go on. It covers the page. */
export function showFailure(text) {
  console.error(text);
  element("cover").hidden = false;
  element("progress").hidden = true;
  showStatus(text);
}

export function showGame() {
  element("cover").hidden = true;
  element("game").focus();
}

/** @param {string} message */
export function showCrash(message) {
  showFailure(`The game has crashed. Reload the page, then choose History and Send my runs.\n\n${message}`);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File[]} chosen One zip or record, or the files of a balance, which take the place of those picked before. */
async function takeIn(chosen) {
  if (chosen.length === 0) return;
  const folder = "opened";
  try {
    if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error("It is over the limit of 128 MiB.");
    if (chosen.length === 1 && /\.ron$/i.test(chosen[0].name)) throw new Error("Pick all the files of the balance together, or a zip of them.");
    const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
    files.children(folder).forEach(files.remove);
    chosen.forEach((file, index) => files.write(`${folder}/${file.name}`, 0, new Uint8Array(contents[index])));
    picked = `${folder}/${(chosen.find((file) => /\.ron$/i.test(file.name)) ?? chosen[0]).name}`;
  } catch (cause) {
    picked = cause instanceof DOMException ? new Error("It cannot be read. If it is a folder, zip it first.") : /** @type {Error} */ (cause);
  }
}

export function pickFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".zip,.hlrec,.ron", multiple: true });
  input.onchange = () => takeIn([...(input.files ?? [])]);
  input.click();
}

/** @returns {string | undefined} */
export function takePicked() {
  const taken = picked;
  picked = undefined;
  if (taken instanceof Error) throw taken;
  return taken;
}

/** @returns {string | undefined} */
export function takePasted() {
  const taken = pasted;
  pasted = undefined;
  return taken;
}

/** @param {boolean} isWanted An embedded page may be refused, which harms nothing else. */
export function keepAwake(isWanted) {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = isWanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** @returns {boolean} */
export function isFullscreen() {
  return Boolean(document.fullscreenElement);
}

/** Listens to the page. It must be called before the game starts. */
export function listen() {
  addEventListener("keydown", (event) => {
    const isChord = event.ctrlKey || event.metaKey;
    const isGames = isChord ? GAME_CHORDS.test(event.key) : GAME_KEYS.test(event.code);
    if (isGames && element("cover").hidden) event.preventDefault();
  });
  for (const type of ["contextmenu", "wheel", "dragover", "drop"]) {
    element("game").addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  element("game").addEventListener("drop", (event) => takeIn([...(event.dataTransfer?.files ?? [])]));
  addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text/plain")), true);
  addEventListener("focus", () => element("game").focus());
  element("game").addEventListener("webglcontextlost", () =>
    showFailure("The browser has taken the graphics away. Reload the page, and continue from the start of the wave."),
  );
}
