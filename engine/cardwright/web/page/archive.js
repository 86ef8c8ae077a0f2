// Finished matches. Local storage takes each at once, but has room for only some hundreds, so they move on to IndexedDB.
// Python can't wait for that, so they are all held in memory too.

const FOLDER = /\/history\/[^/]+$/;
const STORE = "files";

export class Archive {
  /** @type {Map<string, string>} */
  files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;

  /** Where a browser forbids IndexedDB, they stay in local storage. */
  async open() {
    addEventListener("storage", ({ key, newValue }) => {
      if (key && newValue && FOLDER.test(key)) this.files.set(key, newValue); // another tab's
    });
    const opening = indexedDB.open("cardwright");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    this.#database = await answerTo(opening);
    const store = this.#database.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
    keys.forEach((key, index) => this.files.set(String(key), values[index]));
    await Promise.all(Object.keys(localStorage).map((key) => this.take(key)));
  }

  /**
   * Move a file out of local storage, if it is a finished match. It leaves only once it is safely here.
   * @param {string} key
   */
  async take(key) {
    const value = this.#database && FOLDER.test(key) && localStorage.getItem(key);
    if (!value || !this.#database) return;
    const writing = this.#database.transaction(STORE, "readwrite", { durability: "strict" });
    writing.objectStore(STORE).put(value, key);
    writing.oncomplete = () => {
      this.files.set(key, value);
      if (localStorage.getItem(key) === value) localStorage.removeItem(key);
    };
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
