// Starts `bestiary lsp` for JSON files. The server decides which of them are Bestiary's.
import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export async function activate(context: ExtensionContext): Promise<void> {
  const settings = workspace.getConfiguration("bestiary");
  const nodes = settings.get<string>("nodes");
  const client = new LanguageClient(
    "bestiary",
    "Bestiary",
    {
      command: settings.get("path", "bestiary"),
      args: nodes ? ["lsp", "--nodes", nodes] : ["lsp"],
    },
    {
      documentSelector: ["json", "jsonc"].map((language) => ({ scheme: "file", language })),
      synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.json") },
    },
  );
  context.subscriptions.push(client);
  await client.start();
}
