// Keeps the log's file in IndexedDB. Each piece of work runs inside one transaction, which the
// browser lets only one tab hold at a time: take the latest file, work, put it back.

const CHANGE_COUNTER = 24; // where SQLite's header has it

// Work that was stored under one of Moodle's revisions goes on there, in the latest.
async function databaseName(sitePath) {
  const name = `blufflab ${withoutRevision(sitePath)}`;
  if (!REVISION.test(sitePath)) return name;
  const stored = await Promise.resolve().then(() => indexedDB.databases()).catch(() => []);
  const revisionOf = (other) => Number(other.match(REVISION)?.groups.revision ?? Infinity);
  const ours = stored.map((each) => each.name).filter((other) => withoutRevision(other) === name);
  return ours.sort((a, b) => revisionOf(b) - revisionOf(a))[0] ?? name;
}

class LogStorage {
  constructor(name, files, path) {
    Object.assign(this, { name, files, path, stamp: undefined, counter: null, database: null });
    this.others = new BroadcastChannel(name);
  }

  // Whether this tab has done something that is not stored.
  get isBehind() {
    return this.readCounter() !== this.counter;
  }

  readCounter() {
    if (!this.files.analyzePath(this.path).exists) return null;
    const [stream, bytes] = [this.files.open(this.path, "r"), new Uint8Array(4)];
    this.files.read(stream, bytes, 0, 4, CHANGE_COUNTER);
    this.files.close(stream);
    return bytes.join();
  }

  // The work is done exactly once, whether or not the browser will store it.
  async change(work) {
    let done = null;
    const once = () => (done ??= { result: work() });
    try {
      await this.transact(once);
    } catch {
      this.database?.close();
      this.database = null; // a phone drops the connection while it sleeps
    }
    return once().result;
  }

  open() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(this.name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("log");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
  }

  async transact(work) {
    this.database ??= await this.open();
    const transaction = this.database.transaction("log", "readwrite", { durability: "strict" });
    const store = transaction.objectStore("log");
    const read = (key, then) => (store.get(key).onsuccess = ({ target }) => then(target.result));
    let written = null;
    const workAndWrite = () => {
      work();
      if (!this.isBehind) return;
      written = { stamp: Math.random(), counter: this.readCounter() };
      store.put(this.files.readFile(this.path), "file");
      store.put(written.stamp, "stamp");
    };
    read("stamp", (stamp) => {
      if (stamp === undefined) this.counter = null; // cleared, so this tab's copy is the last
      if (stamp === undefined || stamp === this.stamp) workAndWrite();
      else if (this.isBehind) work(); // neither copy may replace the other
      else {
        read("file", (bytes) => {
          this.files.writeFile(this.path, bytes);
          Object.assign(this, { stamp, counter: this.readCounter() });
          workAndWrite();
        });
      }
    });
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    if (!written) return;
    Object.assign(this, written);
    this.others.postMessage("changed");
  }
}
