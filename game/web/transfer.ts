// Takes files out of the browser, and brings them in.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import {
  type Bytes,
  EDITED_TREES,
  type Files,
  HOME,
  nameOf,
  SAVES,
  SHIPPED,
  shortened,
} from "./files.js";
import { button, element, notify } from "./notices.js";
import type { Program } from "./program.js";

const WORKSHOP_NOTE = `${SAVES}/workshop.txt`;
const MOST_MEBIBYTES = 256;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;
const TOO_LARGE = `it is larger than ${String(MOST_MEBIBYTES)} MiB`;

function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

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

export class Transfer {
  private readonly dialog = element("files") as HTMLDialogElement;

  constructor(
    private readonly files: Files,
    private readonly program: Program,
    private readonly openers: Record<"play" | "edit", (path: string) => void>,
  ) {
    const chooser = element("chooser") as HTMLInputElement;
    element("show-files").onclick = () => this.showList();
    element("filter").oninput = () => this.showList();
    element("add-files").onclick = () => chooser.click();
    element("download-all").onclick = () => this.downloadAll();
    this.dialog.onclose = () => program.focus();
    chooser.onchange = () => {
      void this.receive(Array.from(chooser.files ?? []));
      chooser.value = "";
    };
    // These come before the editor's own handler, which would insert a file's text.
    addEventListener("dragover", (event) => event.preventDefault(), true);
    addEventListener("drop", (event) => this.drop(event), true);
  }

  private showList(): void {
    const wanted = (element("filter") as HTMLInputElement).value.toLowerCase();
    const paths = this.files
      .list()
      .filter((path) => /(?<!\.schema)\.json$/i.test(path) && path.toLowerCase().includes(wanted));
    paths.sort((a, b) => this.files.time(b) - this.files.time(a) || a.localeCompare(b));
    element("file-list").replaceChildren(...paths.map((path) => this.row(path)));
    if (!this.dialog.open) this.dialog.showModal();
  }

  private row(path: string): HTMLElement {
    const name = document.createElement("span");
    name.textContent = shortened(path);
    const row = document.createElement("li");
    row.append(name);
    const addOpener = (label: string, open: (path: string) => void): void =>
      row.append(
        button(label, () => {
          this.dialog.close();
          open(path);
        }),
      );
    const kind = this.program.kindOf(path);
    if (kind !== "tree") addOpener("Play", this.openers.play);
    if (kind !== "save") addOpener("Edit", this.openers.edit);
    row.append(
      button("Download", () => download(nameOf(path), this.files.read(path))),
      button("Delete", () => this.delete(path)),
    );
    return row;
  }

  private delete(path: string): void {
    if (!confirm(`Delete ${shortened(path)} for good?`)) return;
    this.files.remove(path);
    this.files.remove(`${path}.original`);
    this.showList();
  }

  private downloadAll(): void {
    const entries = this.files
      .list()
      .map((path) => [shortened(path), this.files.read(path)] as const);
    download("bestiary-files.zip", zipSync(Object.fromEntries(entries)));
  }

  private drop(event: DragEvent): void {
    const dropped = Array.from(event.dataTransfer?.files ?? []);
    if (dropped.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void this.receive(dropped);
  }

  /** Adds the files, and opens the last one that is a save or a map. */
  private async receive(received: File[]): Promise<void> {
    this.dialog.close();
    const report: string[] = [];
    let playable: string | undefined;
    for (const file of received) {
      try {
        if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
        if (!/\.(json|zip)$/i.test(file.name)) throw new Error("it is not a .json or .zip file");
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (/\.zip$/i.test(file.name)) {
          const entries = unzip(bytes);
          report.push(`Added the ${String(entries.length)} files of ${file.name}.`);
          for (const [path, content] of entries) this.add(path, content, report);
          const folder = entries
            .map(([path]) => /^(.*)\/maps\//.exec(path)?.[1])
            .find((found) => found && !found.startsWith(`${HOME}/edits/`));
          if (folder) this.workingFolder(folder);
        } else {
          const path = this.placeFor(file.name, bytes);
          report.push(`Added ${shortened(path)}.`);
          this.add(path, bytes, report);
          if (this.program.kindOf(path) !== "tree") playable = path;
          else report.push(...this.describeRival(path));
        }
      } catch (error) {
        report.push(`Could not add ${file.name}: ${(error as Error).message}.`);
      }
    }
    notify(report.join("\n"));
    if (playable) this.openers.play(playable);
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

  /** A working folder's own trees come before the edited copies. */
  private describeRival(copy: string): string[] {
    const ending = `/trees${copy.slice(EDITED_TREES.length)}`;
    return this.files
      .list()
      .filter(
        (path) => path !== copy && path.endsWith(ending) && !path.startsWith(`${HOME}/edits/`),
      )
      .map((path) => `The maps in its folder still use ${shortened(path)}.`);
  }

  /** A tree with the name of one of the game's own becomes the user's edited copy of that. */
  private placeFor(name: string, bytes: Bytes): string {
    const scratch = "/tmp/received.json";
    this.files.write(scratch, bytes);
    const kind = this.program.kindOf(scratch);
    const error = kind === "save" ? "" : this.program.syntaxError(scratch);
    this.files.remove(scratch);
    if (error) throw new Error(error);
    if (kind === "save") return `${SAVES}/${name}`;
    if (kind === "map") return `${this.workingFolder(`${HOME}/my-bestiary`)}/maps/${name}`;
    const namesake = [name, `lib/${name}`, `things/${name}`].find((each) =>
      this.files.exists(`${SHIPPED}/trees/${each}`),
    );
    return `${EDITED_TREES}/${namesake ?? name}`;
  }
}
