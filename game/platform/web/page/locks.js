// Locks on files, which all the tabs of the site share. The editor takes a copy of unsaved work that
// nobody has locked to be abandoned.
//
// The game needs an answer at once, and the Web Locks API answers later. So each tab keeps a list of
// the others' locks, which is at most a second old. The API needs HTTPS or localhost; without it, a
// lock counts only in its own tab.

export class FileLocks {
  /** @type {Map<number, { path: string, release?: (value: unknown) => void }>} */
  #own = new Map();
  /** @type {(string | undefined)[]} */
  #others = [];
  #next = 0;
  #tab = `${Math.random()} `;

  /** Call it before the first lock. */
  async watchOtherTabs() {
    const held = (await navigator.locks?.query().catch(() => undefined))?.held ?? [];
    this.#others = held
      .filter(({ name }) => !name?.startsWith(this.#tab))
      .map(({ name }) => name?.slice(name.indexOf(" ") + 1));
    setTimeout(() => this.watchOtherTabs(), 1000);
  }

  /**
   * @param {string} path
   * @returns {number} The lock, or -1 if the path is locked already.
   */
  lock(path) {
    const isOwn = [...this.#own.values()].some((each) => each.path === path);
    if (isOwn || this.#others.includes(path)) return -1;
    const lock = this.#next++;
    this.#own.set(lock, { path });
    // The browser holds the lock until this promise settles, or the tab closes.
    const hold = () =>
      new Promise((release) =>
        this.#own.has(lock) ? this.#own.set(lock, { path, release }) : release(undefined),
      );
    // Most locks are released before the frame ends, and the browser is not told of those.
    queueMicrotask(() => {
      if (this.#own.has(lock)) navigator.locks?.request(this.#tab + path, hold).catch(() => {});
    });
    return lock;
  }

  /** @param {number} lock */
  unlock(lock) {
    this.#own.get(lock)?.release?.(undefined);
    this.#own.delete(lock);
  }
}
