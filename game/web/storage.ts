// Keeps the user's files in the browser's IndexedDB, and shares them between tabs.
//
// Each stored file has a version. A tab replaces only the version that it last saw. If another tab
// has been quicker, both files are kept.
import { type Bytes, type Files, nameOf } from "./files.js";
import { notify, warn } from "./notices.js";

const STORE = "files";
const SYNC_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 3000;

interface StoredFile {
  bytes: Bytes;
  time: number;
  version: number;
}

/** A file as it was when this tab and the store last agreed. */
interface Agreed {
  stamp: string;
  version: number;
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("no reason was given"));
  });
}

function completionOf(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("no reason was given"));
  });
}

export class Storage {
  private database?: IDBDatabase;
  private readonly agreed = new Map<string, Agreed>();
  private readonly changedElsewhere = new Set<string>();
  private readonly otherTabs = new BroadcastChannel("bestiary");
  private isSyncing = false;
  private retryAt = 0;

  constructor(private readonly files: Files) {
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => {
      for (const path of data) this.changedElsewhere.add(path);
      void this.sync();
    };
  }

  /** Loads the stored files, and from then on stores each change. */
  async start(): Promise<void> {
    await this.sync();
    setInterval(() => void this.sync(), SYNC_MILLISECONDS);
    document.addEventListener("visibilitychange", () => void this.sync());
  }

  /** Whether there are changes that the browser has refused to store. */
  get isFailing(): boolean {
    return this.retryAt > 0 && this.changedHere().length > 0;
  }

  async sync(): Promise<void> {
    if (this.isSyncing || Date.now() < this.retryAt) return;
    this.isSyncing = true;
    try {
      const database = (this.database ??= await this.open());
      const paths = new Set([...this.changedHere(), ...this.changedElsewhere]);
      this.changedElsewhere.clear();
      if (paths.size > 0) await this.syncPaths(database, [...paths]);
      this.retryAt = 0;
      warn("");
    } catch (error) {
      this.retryAt = Date.now() + RETRY_MILLISECONDS;
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = isFull ? "The browser's storage is full" : "The browser refuses to store files";
      warn(`${cause}, so new work lasts only while this page is open. Download it with Files.`);
    }
    this.isSyncing = false;
  }

  private async open(): Promise<IDBDatabase> {
    const request = indexedDB.open("bestiary");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await resultOf(request);
    const paths = await resultOf(database.transaction(STORE).objectStore(STORE).getAllKeys());
    for (const path of paths) this.changedElsewhere.add(path as string);
    return database;
  }

  private hasChangedHere(path: string): boolean {
    return this.files.stamp(path) !== (this.agreed.get(path)?.stamp ?? "");
  }

  private changedHere(): string[] {
    const paths = new Set([...this.files.list(), ...this.agreed.keys()]);
    return [...paths].filter((path) => this.hasChangedHere(path));
  }

  private async syncPaths(database: IDBDatabase, paths: string[]): Promise<void> {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    const written = new Map<string, Agreed | undefined>();
    const syncPath = async (path: string): Promise<void> => {
      const stored = (await resultOf(store.get(path))) as StoredFile | undefined;
      if (stored?.version !== this.agreed.get(path)?.version) this.takeStored(path, stored);
      if (this.hasChangedHere(path)) written.set(path, this.store(store, path));
    };
    await Promise.all([completionOf(transaction), ...paths.map(syncPath)]);
    for (const [path, agreed] of written) this.agree(path, agreed);
    if (written.size > 0) this.otherTabs.postMessage([...written.keys()]);
  }

  private agree(path: string, agreed: Agreed | undefined): void {
    if (agreed) this.agreed.set(path, agreed);
    else this.agreed.delete(path);
  }

  private store(store: IDBObjectStore, path: string): Agreed | undefined {
    if (!this.files.exists(path)) {
      store.delete(path);
      return undefined;
    }
    const version = Math.random();
    const file: StoredFile = { bytes: this.files.read(path), time: this.files.time(path), version };
    store.put(file, path);
    return { stamp: this.files.stamp(path), version };
  }

  /** Takes in what another tab, or an earlier visit, has done to the file. */
  private takeStored(path: string, stored: StoredFile | undefined): void {
    if (!this.hasChangedHere(path)) this.files.remove(path);
    const ownPath = stored && this.files.writeKeepingOld(path, stored.bytes, stored.time);
    if (ownPath)
      notify(
        `Another tab has also changed ${nameOf(path)}. This tab's version is now ${nameOf(ownPath)}.`,
      );
    const isSame = stored && this.files.holds(path, stored.bytes);
    this.agree(
      path,
      stored && { stamp: isSame ? this.files.stamp(path) : "", version: stored.version },
    );
  }
}
