// The game's files, for `src/disk/browser.rs`. They are held in memory, since the game reads them without waiting.
// Those in the data folder are also copied to IndexedDB, at the end of the frame that changed them.

/** @typedef {{ bytes: Uint8Array, modified: number }} StoredFile */

export const DATA_FOLDER = "data";
/** Games on itch.io share one origin, so the name says whose this is. */
export const DATABASE = "headlong";
const STORE = "files";
const RETRY_MS = 2000;

/** @type {Map<string, StoredFile>} */
const files = new Map();
/** @type {Set<string>} The paths that have changed or gone since they were last stored. */
const unstored = new Set();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {(cause?: unknown) => void} */
let report = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Reads the stored files. If that fails, the game still plays from memory.
 * @param {(cause?: unknown) => void} onStored Is told why files are not being stored, or nothing once they are again.
 */
export async function load(onStored) {
  report = onStored;
  try {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await resultOf(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [paths, stored] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    paths.forEach((path, index) => files.set(String(path), stored[index]));
    database = opened;
  } catch (cause) {
    report(cause);
  }
}

/** Writes all that has changed in one transaction, so that a save and its record never disagree. */
function store() {
  const paths = [...unstored];
  if (!database || paths.length === 0) return;
  unstored.clear();
  /** @param {unknown} cause */
  const retry = (cause) => {
    report(cause ?? "the write was given up");
    setTimeout(() => paths.forEach(changed), RETRY_MS);
  };
  try {
    const transaction = database.transaction(STORE, "readwrite");
    for (const path of paths) {
      const file = files.get(path);
      if (file) transaction.objectStore(STORE).put(file, path);
      else transaction.objectStore(STORE).delete(path);
    }
    transaction.onabort = () => retry(transaction.error);
    transaction.oncomplete = () => report();
    // An explicit commit goes through even if the tab is closed before the answers come.
    transaction.commit();
  } catch (cause) {
    retry(cause);
  }
}

/** @param {string} path */
function changed(path) {
  if (!path.startsWith(`${DATA_FOLDER}/`)) return;
  unstored.add(path);
  queueMicrotask(store);
}

/**
 * @param {string} folder
 * @returns {string[]} The paths of the files and folders that are directly in it.
 */
export function children(folder) {
  const prefix = `${folder}/`;
  const within = [...files.keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(within.map((path) => prefix + path.slice(prefix.length).split("/")[0]))];
}

/** @type {(path: string) => Uint8Array | undefined} */
export const read = (path) => files.get(path)?.bytes;

/** @type {(path: string) => number | undefined} */
export const size = (path) => read(path)?.length;

/** @type {(path: string) => number} The ms from 1970 to the last write. */
export const modified = (path) => files.get(path)?.modified ?? 0;

/**
 * Keeps the file's first `offset` bytes, and puts a copy of `added` after them.
 * @param {string} path
 * @param {number} offset
 * @param {Uint8Array} added
 */
export function write(path, offset, added) {
  const bytes = new Uint8Array(offset + added.length);
  bytes.set(read(path)?.subarray(0, offset) ?? []);
  bytes.set(added, offset);
  files.set(path, { bytes, modified: Date.now() });
  changed(path);
}

/** @param {string} path */
export function remove(path) {
  files.delete(path);
  changed(path);
}
