// Keeps the data folder in IndexedDB, one record for each file.
//
// A tab writes only the files that it has changed, and tells the other tabs. The game reads a save
// again before it writes one, so two tabs keep each other's progress as two programs do.
// Emscripten's IDBFS stores a whole folder at once, and would delete what another tab had saved.
import { showNotice } from "./elements.js";
import { dataFolder, filesIn, writeFile } from "./file_system.js";

/** @typedef {{ path: string, modified: number, bytes?: Uint8Array }} FileRecord With no bytes, the file is gone. */

const name = "toroids";
const table = "files";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} cause */
function reportFailure(cause) {
  showNotice(`This browser is not keeping your saves (${cause}).`);
}

class FolderStorage {
  #fs;
  #database;
  #otherTabs = new BroadcastChannel(name);
  /** @type {Map<string, string>} The stamp that each file had when it was stored. */
  #stored = new Map();
  #hasFailed = false;

  /**
   * @param {MemoryFileSystem} fs
   * @param {IDBDatabase} database
   */
  constructor(fs, database) {
    this.#fs = fs;
    this.#database = database;
    this.#otherTabs.onmessage = (message) => this.load(message.data);
  }

  /** @param {string} path */
  #stampOf(path) {
    const { ino, size, mtime } = this.#fs.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** @param {FileRecord[]} records */
  load(records) {
    for (const { path, modified, bytes } of records) {
      if (bytes) {
        writeFile(this.#fs, path, bytes);
        this.#fs.utime(path, modified, modified);
        this.#stored.set(path, this.#stampOf(path));
      } else if (this.#stored.delete(path) && this.#fs.analyzePath(path).exists) {
        this.#fs.unlink(path);
      }
    }
  }

  storeChanges() {
    const before = this.#stored;
    const now = new Map(filesIn(this.#fs, dataFolder).map((path) => [path, this.#stampOf(path)]));
    /** @type {FileRecord[]} */
    const changes = [...new Set([...before.keys(), ...now.keys()])]
      .filter((path) => before.get(path) !== now.get(path))
      .map((path) =>
        now.has(path)
          ? { path, modified: this.#fs.stat(path).mtime.getTime(), bytes: this.#fs.readFile(path) }
          : { path, modified: Date.now() },
      );
    if (changes.length === 0) return;
    const transaction = this.#database.transaction(table, "readwrite", { durability: "strict" });
    for (const record of changes) {
      if (record.bytes) transaction.objectStore(table).put(record);
      else transaction.objectStore(table).delete(record.path);
    }
    transaction.oncomplete = () => {
      if (this.#hasFailed) showNotice("");
      this.#hasFailed = false;
    };
    transaction.onabort = () => {
      this.#hasFailed = true;
      reportFailure(transaction.error);
      // An empty stamp matches no file, so these are tried again.
      for (const { path } of changes) this.#stored.set(path, "");
    };
    // Without this, a page that is closing would drop the transaction.
    transaction.commit();
    this.#stored = now;
    this.#otherTabs.postMessage(changes);
  }
}

/**
 * Fills the data folder from the browser's storage. Returns a function that stores what has changed
 * since. If the browser refuses, the game still plays, and the toolbar says why nothing is kept.
 * @param {MemoryFileSystem} fs
 * @returns {Promise<() => void>}
 */
export async function openStorage(fs) {
  try {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(table, { keyPath: "path" });
    const database = await resultOf(opening);
    const storage = new FolderStorage(fs, database);
    storage.load(await resultOf(database.transaction(table).objectStore(table).getAll()));
    return () => {
      try {
        storage.storeChanges();
      } catch (error) {
        reportFailure(error);
      }
    };
  } catch (error) {
    reportFailure(error);
    return () => {};
  }
}
