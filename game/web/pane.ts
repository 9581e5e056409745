// The text editor beside the game.
import { indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import {
  hoverTooltips,
  LSPClient,
  serverCompletion,
  serverDiagnostics,
} from "@codemirror/lsp-client";
import { lintGutter } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { type Files, HOME, nameOf, shortened } from "./files.js";
import { element, notify } from "./notices.js";
import type { Program } from "./program.js";

const POLL_MILLISECONDS = 250;

/** JSON with comments is a JavaScript expression. */
const language = javascriptLanguage.configure({ top: "SingleExpression" });

export class Pane {
  private readonly view = new EditorView({ parent: element("editor") });
  private readonly client: LSPClient;
  private path = "";
  private stamp = ""; // of the file, when it was last read or written here
  private savedText = this.view.state.doc;

  constructor(
    private readonly files: Files,
    private readonly program: Program,
  ) {
    const extensions = [serverCompletion({ override: true }), hoverTooltips(), serverDiagnostics()];
    this.client = new LSPClient({ extensions, timeout: 60_000 }).connect(program.transport);
    element("save").onclick = () => {
      this.save();
      this.view.focus();
    };
    element("close").onclick = () => this.close();
    setInterval(() => this.followFile(), POLL_MILLISECONDS);
  }

  get hasUnsavedText(): boolean {
    return this.path !== "" && !this.view.state.doc.eq(this.savedText);
  }

  open(name: string, lineNumber: number): void {
    const path = name.startsWith("/") ? name : `${HOME}/${name}`;
    if (path !== this.path && !(this.mayDiscard() && this.load(path))) return;
    this.followFile();
    element("pane").hidden = false;
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(lineNumber, 1), doc.lines));
    this.view.dispatch({
      selection: { anchor: line.from },
      effects: EditorView.scrollIntoView(line.from, { y: "center" }),
    });
    // Later, so that the key that opened the pane is not typed into it.
    setTimeout(() => this.view.focus());
  }

  private mayDiscard(): boolean {
    return !this.hasUnsavedText || confirm(`Discard your changes to ${nameOf(this.path)}?`);
  }

  private readText(path: string): string | undefined {
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(this.files.read(path));
    } catch {
      notify(`${nameOf(path)} cannot be edited here, because it is missing or is not in UTF-8.`);
      return undefined;
    }
  }

  private load(path: string): boolean {
    const doc = this.readText(path);
    if (doc === undefined) return false;
    const uri = `file://${path.split("/").map(encodeURIComponent).join("/")}`;
    const save = (): boolean => (this.save(), true);
    const leave = (): boolean => (this.program.focus(), true);
    const extensions = [
      basicSetup,
      language,
      oneDark,
      lintGutter(),
      EditorView.lineWrapping,
      this.client.plugin(uri, "json"),
      keymap.of([{ key: "Mod-s", run: save }, indentWithTab]),
      Prec.lowest(keymap.of([{ key: "Escape", run: leave }])),
      EditorView.updateListener.of(() => this.showName()),
    ];
    this.path = path;
    this.view.setState(EditorState.create({ doc, extensions }));
    this.noteSaved();
    return true;
  }

  /** The diagram, or another tab, may change the file. */
  private followFile(): void {
    if (this.path === "" || this.hasUnsavedText || this.files.stamp(this.path) === this.stamp)
      return;
    const insert = this.files.exists(this.path) ? this.readText(this.path) : undefined;
    if (insert === undefined) {
      this.close();
      return;
    }
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
    this.noteSaved();
  }

  private save(): void {
    const bytes = new TextEncoder().encode(this.view.state.doc.toString());
    if (this.files.stamp(this.path) === this.stamp) this.files.remove(this.path);
    const otherPath = this.files.writeKeepingOld(this.path, bytes);
    if (otherPath)
      notify(
        `The file had changed while you were editing it. That version is now ${nameOf(otherPath)}.`,
      );
    this.noteSaved();
  }

  private noteSaved(): void {
    this.stamp = this.files.stamp(this.path);
    this.savedText = this.view.state.doc;
    this.showName();
  }

  private showName(): void {
    element("file-name").textContent =
      nameOf(this.path) + (this.hasUnsavedText ? " (not saved)" : "");
    element("file-name").title = shortened(this.path);
  }

  private close(): void {
    if (!this.mayDiscard()) return;
    this.path = "";
    // A pending completion would throw an error if these extensions were gone.
    this.view.setState(EditorState.create({ extensions: [basicSetup, lintGutter()] }));
    element("pane").hidden = true;
    this.program.focus();
  }
}
