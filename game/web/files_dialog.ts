// The Files dialog, which lists the user's files and downloads them.
import { zipSync } from "fflate";
import { type Bytes, type Files, nameOf, shortened } from "./files.js";
import { button, element } from "./notices.js";
import type { Program } from "./program.js";

function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export class FilesDialog {
  private readonly dialog = element("files") as HTMLDialogElement;
  private readonly filter = element("filter") as HTMLInputElement;
  private rows = new Map<string, HTMLElement>();

  constructor(
    private readonly files: Files,
    private readonly program: Program,
    private readonly openers: Record<"play" | "edit", (path: string) => void>,
  ) {
    element("show-files").onclick = () => {
      this.fill();
      this.dialog.showModal();
    };
    element("download-all").onclick = () => this.downloadAll();
    this.filter.oninput = () => this.showMatches();
    this.dialog.onclose = () => program.focus();
  }

  close(): void {
    this.dialog.close();
  }

  private fill(): void {
    const paths = this.files.list().filter((path) => /(?<!\.schema)\.json$/i.test(path));
    paths.sort((a, b) => this.files.time(b) - this.files.time(a) || a.localeCompare(b));
    this.rows = new Map(paths.map((path) => [path, this.row(path)]));
    this.showMatches();
  }

  private showMatches(): void {
    const wanted = this.filter.value.toLowerCase();
    const matches = [...this.rows].filter(([path]) => path.toLowerCase().includes(wanted));
    element("file-list").replaceChildren(...matches.map(([, row]) => row));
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
    this.fill();
  }

  private downloadAll(): void {
    const entries = this.files
      .list()
      .map((path) => [shortened(path), this.files.read(path)] as const);
    download("bestiary-files.zip", zipSync(Object.fromEntries(entries)));
  }
}
