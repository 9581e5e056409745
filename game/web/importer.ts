// Takes in the files that the user drops onto the page, or chooses.
import { strFromU8, strToU8, unzipSync } from "fflate";
import {
  type Bytes,
  EDITED_TREES,
  EDITS,
  type Files,
  HOME,
  nameOf,
  SAVES,
  SHIPPED,
  shortened,
} from "./files.js";
import { element, notify } from "./notices.js";
import type { FileKind, Program } from "./program.js";

const WORKSHOP_NOTE = `${SAVES}/workshop.txt`;
const MOST_MEBIBYTES = 256;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;
const TOO_LARGE = `it is larger than ${String(MOST_MEBIBYTES)} MiB`;

/** The archive's files, by their paths in the home folder. */
function unzip(bytes: Bytes): [string, Bytes][] {
  let total = 0;
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      total += originalSize;
      if (total > MOST_BYTES) throw new Error(TOO_LARGE);
      if (name.split("/").includes("..")) throw new Error(`${name} leads out of the archive`);
      return !name.endsWith("/") && !name.startsWith("__MACOSX/");
    },
  });
  return Object.entries(entries).map(([name, content]) => [`${HOME}/${name}`, content]);
}

export class Importer {
  /** `onReceived` gets the last file that is a save or a map, if there was one. */
  constructor(
    private readonly files: Files,
    private readonly program: Program,
    private readonly onReceived: (playable?: string) => void,
  ) {
    const chooser = element("chooser") as HTMLInputElement;
    element("add-files").onclick = () => chooser.click();
    chooser.onchange = () => {
      void this.receive(Array.from(chooser.files ?? []));
      chooser.value = "";
    };
    // These come before the editor's own handler, which would insert a file's text.
    addEventListener("dragover", (event) => event.preventDefault(), true);
    addEventListener("drop", (event) => this.drop(event), true);
  }

  private drop(event: DragEvent): void {
    const dropped = Array.from(event.dataTransfer?.files ?? []);
    if (dropped.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void this.receive(dropped);
  }

  private async receive(received: File[]): Promise<void> {
    const report: string[] = [];
    let playable: string | undefined;
    for (const file of received) {
      try {
        if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
        if (!/\.(json|zip)$/i.test(file.name)) throw new Error("it is not a .json or .zip file");
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (/\.zip$/i.test(file.name)) this.addArchive(file.name, bytes, report);
        else playable = this.addJson(file.name, bytes, report) ?? playable;
      } catch (error) {
        report.push(`Could not add ${file.name}: ${(error as Error).message}.`);
      }
    }
    notify(report.join("\n"));
    this.onReceived(playable);
  }

  private addArchive(name: string, bytes: Bytes, report: string[]): void {
    const entries = unzip(bytes);
    report.push(`Added the ${String(entries.length)} files of ${name}.`);
    for (const [path, content] of entries) this.add(path, content, report);
    const folder = entries
      .map(([path]) => /^(.*)\/maps\//.exec(path)?.[1])
      .find((found) => found && !found.startsWith(`${EDITS}/`));
    if (folder) this.workingFolder(folder);
  }

  /** Gives the file's path if it can be played. */
  private addJson(name: string, bytes: Bytes, report: string[]): string | undefined {
    const kind = this.kindOf(bytes);
    const path = this.placeFor(name, kind);
    report.push(`Added ${shortened(path)}.`);
    this.add(path, bytes, report);
    if (kind !== "tree") return path;
    report.push(...this.describeRival(path));
    return undefined;
  }

  private add(path: string, bytes: Bytes, report: string[]): void {
    const oldPath = this.files.writeKeepingOld(path, bytes);
    if (oldPath) report.push(`Your earlier ${nameOf(path)} is now ${nameOf(oldPath)}.`);
  }

  /** The folder whose maps the game's menus list. If there is none yet, it becomes `fallback`. */
  private workingFolder(fallback: string): string {
    if (!this.files.exists(WORKSHOP_NOTE)) this.files.write(WORKSHOP_NOTE, strToU8(fallback));
    return strFromU8(this.files.read(WORKSHOP_NOTE)).replace(/\/$/, "");
  }

  /** A working folder's maps prefer its own trees to the edited copies, so the user is told of those. */
  private describeRival(copy: string): string[] {
    const ending = `/trees${copy.slice(EDITED_TREES.length)}`;
    return this.files
      .list()
      .filter((path) => path !== copy && path.endsWith(ending) && !path.startsWith(`${EDITS}/`))
      .map((path) => `The maps in its folder still use ${shortened(path)}.`);
  }

  /** Throws if a map or a tree is not JSON. A save is checked when it is opened. */
  private kindOf(bytes: Bytes): FileKind {
    const scratch = "/tmp/received.json";
    this.files.write(scratch, bytes);
    const kind = this.program.kindOf(scratch);
    const error = kind === "save" ? "" : this.program.syntaxError(scratch);
    this.files.remove(scratch);
    if (error) throw new Error(error);
    return kind;
  }

  /** A tree with the name of one of the game's own becomes the user's edited copy of that. */
  private placeFor(name: string, kind: FileKind): string {
    if (kind === "save") return `${SAVES}/${name}`;
    if (kind === "map") return `${this.workingFolder(`${HOME}/my-bestiary`)}/maps/${name}`;
    const namesake = [name, `lib/${name}`, `things/${name}`].find((each) =>
      this.files.exists(`${SHIPPED}/trees/${each}`),
    );
    return `${EDITED_TREES}/${namesake ?? name}`;
  }
}
