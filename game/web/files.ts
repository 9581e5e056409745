// The program's files. They are in memory; storage.ts makes them last.
import type { Module } from "./bestiary.js";

export const HOME = "/home";
export const SHIPPED = "/bestiary";
export const SAVES = `${HOME}/saves/bestiary`;
export const EDITS = `${HOME}/edits`;
export const EDITED_TREES = `${EDITS}/bestiary/edited/trees`;

const NOT_THE_USERS = [SHIPPED, "/dev", "/proc"];
const PROGRESS = `${SAVES}/progress.txt`;

export type Bytes = Uint8Array<ArrayBuffer>;

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The path as the game shows it. */
export function shortened(path: string): string {
  return path.replace(new RegExp(`^(${HOME})?/`), "");
}

export class Files {
  constructor(private readonly system: Module["FS"]) {}

  exists(path: string): boolean {
    return this.system.analyzePath(path).exists;
  }

  names(folder: string): string[] {
    return this.system.readdir(folder).filter((name) => name !== "." && name !== "..");
  }

  /** Every file that the user has made, in this folder or below it. */
  list(folder = ""): string[] {
    return this.names(folder || "/")
      .map((name) => `${folder}/${name}`)
      .filter((path) => !NOT_THE_USERS.includes(path))
      .flatMap((path) => (this.system.isDir(this.system.stat(path).mode) ? this.list(path) : path));
  }

  time(path: string): number {
    return this.system.stat(path).mtime.getTime();
  }

  /** A value that changes whenever the file does. It is empty if there is no file. */
  stamp(path: string): string {
    if (!this.exists(path)) return "";
    const { ino, size, mtime } = this.system.stat(path);
    return [ino, size, mtime.getTime()].join();
  }

  read(path: string): Bytes {
    return this.system.readFile(path) as Bytes;
  }

  holds(path: string, bytes: Bytes): boolean {
    const own = this.exists(path) ? this.read(path) : undefined;
    return own?.length === bytes.length && own.every((byte, index) => byte === bytes[index]);
  }

  remove(path: string): void {
    if (this.exists(path)) this.system.unlink(path);
  }

  write(path: string, bytes: Bytes, time = Date.now()): void {
    this.system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.remove(path); // so that the game sees a new file, even within the same second
    this.system.writeFile(path, bytes);
    this.system.utime(path, time, time);
  }

  /** Writes a file, and loses nothing that was there. Gives the old file's new path, if it was moved. */
  writeKeepingOld(path: string, bytes: Bytes, time?: number): string | undefined {
    const old = this.exists(path) && !this.holds(path, bytes) ? this.read(path) : undefined;
    if (old && path === PROGRESS) {
      // It is a log, so two of them can be joined.
      this.write(path, new Uint8Array([...old, ...bytes]));
      return undefined;
    }
    const oldPath = old && this.unusedPath(path);
    if (oldPath) this.system.rename(path, oldPath);
    this.write(path, bytes, time);
    return oldPath;
  }

  private unusedPath(path: string): string {
    for (let number = 2; ; number++) {
      const numbered = path.replace(/(\.json)?$/, `-${String(number)}$1`);
      if (!this.exists(numbered)) return numbered;
    }
  }
}
