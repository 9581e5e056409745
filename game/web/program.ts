// The C program, compiled to WebAssembly, and the terminal that it draws in.
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import type { Transport } from "@codemirror/lsp-client";
import createModule, { type Module, type Page } from "./bestiary.js";
import { EDITS, HOME } from "./files.js";

const ESCAPE = "\x1b";

export type FileKind = "save" | "map" | "tree";

/** Ctrl-U and Ctrl-W edit a line in the game. Other shortcuts, such as copy and paste, stay the browser's. */
function isForGame(event: KeyboardEvent): boolean {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  return isShortcut ? event.ctrlKey && "uw".includes(event.key) : !/^F\d+$/.test(event.key);
}

/** Fills `parent`, with the largest letters that leave room for 80 columns and 24 rows. */
function openTerminal(parent: HTMLElement): Terminal {
  const [smallestFont, largestFont] = [6, 18];
  const terminal = new Terminal({
    fontFamily: getComputedStyle(parent).fontFamily,
    scrollback: 0,
    theme: { background: "#080808" },
  });
  const fitter = new FitAddon();
  terminal.loadAddon(fitter);
  terminal.attachCustomKeyEventHandler(isForGame);
  terminal.open(parent);
  const fit = (): void => {
    for (let size = largestFont; size >= smallestFont; size--) {
      terminal.options.fontSize = size;
      const room = fitter.proposeDimensions();
      if (room && room.cols >= 80 && room.rows >= 24) break;
    }
    fitter.fit();
  };
  fit();
  new ResizeObserver(fit).observe(parent);
  return terminal;
}

export class Program implements Page {
  onEdit?: (path: string, line: number) => void;
  private module!: Module;
  private readonly inputs: string[] = [];
  private readonly messages: string[] = [];
  private readonly listeners = new Set<(message: string) => void>();
  private errors: string[] = [];
  private resizeCount = 1;
  private mustExit = false;
  private wake?: () => void;

  /** Connects the editor's pane to the language server. */
  readonly transport: Transport = {
    send: (message) => {
      this.messages.push(message);
      this.wake?.();
    },
    subscribe: (listener) => this.listeners.add(listener),
    unsubscribe: (listener) => this.listeners.delete(listener),
  };

  private constructor(private readonly terminal: Terminal) {
    terminal.onData((data) => {
      // An input method may send several letters at once.
      this.inputs.push(...(data.startsWith(ESCAPE) ? [data] : Array.from(data)));
      this.wake?.();
    });
    terminal.onResize(() => {
      this.resizeCount++;
      this.wake?.();
    });
  }

  static async load(parent: HTMLElement): Promise<Program> {
    const program = new Program(openTerminal(parent));
    program.module = await createModule({
      page: program,
      print: () => undefined,
      printErr: (line) => program.errors.push(line),
      preRun: [
        ({ ENV, FS }) => {
          Object.assign(ENV, {
            HOME,
            XDG_DATA_HOME: EDITS,
            XDG_STATE_HOME: `${HOME}/saves`,
          });
          FS.rmdir(`${HOME}/web_user`);
          FS.chdir(HOME);
        },
      ],
    });
    return program;
  }

  get fileSystem(): Module["FS"] {
    return this.module.FS;
  }

  focus(): void {
    this.terminal.focus();
  }

  kindOf(path: string): FileKind {
    return this.ask(this.module._web_kind_of, path) as FileKind;
  }

  /** Why the file is not JSON; or "". */
  syntaxError(path: string): string {
    return this.ask(this.module._web_syntax_error, path);
  }

  /** This avoids `ccall`, which would mistake the call for the one that is waiting for a key. */
  private ask(question: (text: number) => number, subject: string): string {
    const argument = this.module.allocateUTF8(subject);
    const result = question(argument);
    const answer = this.module.UTF8ToString(result);
    this.module._free(argument);
    this.module._free(result);
    return answer;
  }

  /** Plays until the user quits or `stop` is called. Gives the error message if there was one. */
  async play(options: string[]): Promise<string | undefined> {
    this.mustExit = false;
    this.errors = [];
    const words = JSON.stringify(["play", ...options]);
    const status = await this.module.ccall("web_run", "number", ["string"], [words], {
      async: true,
    });
    return status === 0 ? undefined : this.errors.join("\n");
  }

  /** The game saves itself before it ends. */
  stop(): void {
    this.mustExit = true;
    this.wake?.();
  }

  // --- What the program calls. See page.h.

  columns(): number {
    return this.terminal.cols;
  }

  rows(): number {
    return this.terminal.rows;
  }

  resizes(): number {
    return this.resizeCount;
  }

  write(text: string): void {
    this.terminal.write(text);
  }

  wait(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.inputs.length > 0 ? 0 : milliseconds);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  takeInput(): string | undefined {
    return this.inputs.shift();
  }

  takeEscape(): boolean {
    return this.inputs.splice(0, this.inputs.indexOf(ESCAPE) + 1).length > 0;
  }

  wantsExit(): boolean {
    return this.mustExit;
  }

  edit(path: string, line: number): void {
    this.onEdit?.(path, line);
  }

  takeMessage(): string | undefined {
    return this.messages.shift();
  }

  sendMessage(message: string): void {
    // Later, since the editor may be in the middle of the change that led to this message.
    queueMicrotask(() => {
      for (const listener of this.listeners) listener(message);
    });
  }
}
