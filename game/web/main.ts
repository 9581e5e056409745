// Starts the page.
import "@xterm/xterm/css/xterm.css";
import "./style.css";
import { FilesDialog } from "./files_dialog.js";
import { Files, HOME, SHIPPED } from "./files.js";
import { Importer } from "./importer.js";
import { element, notify } from "./notices.js";
import { Pane } from "./pane.js";
import { Program } from "./program.js";
import { Storage } from "./storage.js";

/** The map that a link such as ?lesson=3 or ?classic=the-anthill names, as options for `play`. */
function optionsFromLink(files: Files): string[] {
  const query = new URLSearchParams(location.search);
  history.replaceState(null, "", location.pathname); // so that a reload offers Continue
  for (const kind of ["lesson", "classic"]) {
    const wanted = query.get(kind)?.toLowerCase();
    if (wanted === undefined) continue;
    const folder = `${SHIPPED}/maps/${kind}s`;
    for (const file of files.names(folder)) {
      const [, stem, number, name] = /^((\d+)-(.+))\.json$/.exec(file) ?? [];
      const spellings = name
        ? [stem, number, String(Number(number)), name, name.replace(/^the-/, "")]
        : [];
      if (spellings.includes(wanted)) return [`${folder}/${file}`];
    }
    notify(`There is no ${kind} "${wanted}". The menu lists them all.`);
  }
  return [];
}

async function start(): Promise<never> {
  const program = await Program.load(element("game"));
  const files = new Files(program.fileSystem);
  const storage = new Storage(files);
  await storage.start();
  let nextOptions = optionsFromLink(files);

  const pane = new Pane(files, program);
  program.onEdit = pane.open.bind(pane);
  const play = (path: string): void => {
    nextOptions = program.kindOf(path) === "save" ? ["--load", path] : [path];
    program.stop();
  };
  const dialog = new FilesDialog(files, program, { play, edit: (path) => pane.open(path, 1) });
  new Importer(files, program, (playable) => {
    dialog.close();
    if (playable) play(playable);
  });
  element("dismiss").onclick = () => {
    notify("");
    program.focus();
  };
  addEventListener("beforeunload", (event) => {
    if (pane.hasUnsavedText || storage.isFailing) event.preventDefault();
    void storage.sync();
  });

  // Quitting leads back to the title screen.
  element("loading").remove();
  for (;;) {
    const options = nextOptions;
    nextOptions = [];
    program.focus();
    const problem = await program.play(options);
    if (problem === undefined) continue;
    if (options.length === 0) throw new Error(problem);
    notify(problem);
    const [, path, line] = /^(.+?):(\d+):\d+: error/m.exec(problem) ?? [];
    if (path?.startsWith(HOME) && program.kindOf(path) !== "save") pane.open(path, Number(line));
  }
}

function reportCrash(error: unknown): void {
  element("crash").textContent =
    `Bestiary has stopped: ${String(error)}. Reload the page, and choose Continue.`;
  element("crash").hidden = false;
}

start().catch(reportCrash);
