// The types of bestiary.js, which the linker writes.

/** The functions of page.h. */
export interface Page {
  columns(): number;
  rows(): number;
  resizes(): number;
  write(text: string): void;
  wait(milliseconds: number): Promise<void>;
  takeInput(): string | undefined;
  takeEscape(): boolean;
  wantsExit(): boolean;
  edit(path: string, line: number): void;
  takeMessage(): string | undefined;
  sendMessage(message: string): void;
}

export interface Module {
  FS: typeof FS & { mkdirTree(path: string): void };
  ENV: Record<string, string>;
  allocateUTF8(text: string): number;
  UTF8ToString(text: number): string;
  _free(text: number): void;
  _web_kind_of: (path: number) => number;
  _web_syntax_error: (path: number) => number;
  ccall(
    name: string,
    result: string,
    types: string[],
    values: string[],
    options?: { async: true },
  ): unknown;
}

export default function createModule(options: {
  page?: Page;
  print: (line: string) => void;
  printErr: (line: string) => void;
  preRun?: ((module: Module) => void)[];
}): Promise<Module>;
