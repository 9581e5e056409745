// Serves the built page on this machine, and plays it in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFile, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { after, test } from "node:test";
import { type BrowserContext, chromium, type Page } from "playwright-core";

const build = process.env.BUILD ?? "build";
export const site = join(build, "web");
export const scratch = mkdtempSync(join(tmpdir(), "bestiary-browser-"));

// Like many hosts, it does not know the type of a .wasm file.
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};
const server = createServer((request, response) => {
  const name = basename(new URL(request.url ?? "", "http://localhost").pathname) || "index.html";
  readFile(join(site, name), (error, content) => {
    response.writeHead(error ? 404 : 200, {
      "Content-Type": types[extname(name)] ?? "application/octet-stream",
    });
    response.end(content);
  });
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
export const address = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/`;

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the terminal's program, and gives what it printed. */
export function native(...words: string[]): string {
  const env = { ...process.env, XDG_DATA_HOME: scratch, XDG_STATE_HOME: scratch };
  return execFileSync(join(build, "bestiary"), words, {
    encoding: "utf8",
    env,
    maxBuffer: 2 ** 28,
  });
}

/** A test with a browser profile of its own. It fails if a page throws, or asks another site for anything. */
export function browserTest(name: string, body: (profile: BrowserContext) => Promise<void>): void {
  void test(name, async () => {
    const profile = await browser.newContext({ viewport: { width: 1366, height: 768 } });
    const faults: string[] = [];
    profile.on("weberror", (error) => faults.push(error.error().message));
    profile.on("request", (request) => {
      if (request.method() !== "GET" || !request.url().startsWith(address))
        faults.push(request.url());
    });
    await body(profile).finally(() => profile.close());
    assert.deepEqual(faults, []);
  });
}

/** Waits until the element's text matches. Line breaks and runs of spaces count as one space. */
export async function shows(page: Page, wanted: RegExp, selector = ".xterm-rows"): Promise<void> {
  const deadline = Date.now() + 30_000;
  const text = async (): Promise<string> =>
    (await page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ");
  while (!wanted.test(await text()) && Date.now() < deadline) await page.waitForTimeout(50);
  assert.match(await text(), wanted);
}

export async function visit(profile: BrowserContext, query: string, wanted: RegExp): Promise<Page> {
  const page = await profile.newPage();
  await page.goto(address + query);
  await shows(page, wanted);
  return page;
}

export async function drop(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, bytes: Buffer.from(content).toString("base64") },
  );
}

/** Downloads the newest file whose path matches, or else all the files. Gives its path here. */
export async function download(page: Page, name?: RegExp): Promise<string> {
  await page.click("#show-files");
  const row = page
    .locator("#file-list li")
    .filter({ has: page.locator("span", { hasText: name }) });
  const button = name ? row.first().getByText("Download") : page.locator("#download-all");
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = join(mkdtempSync(join(scratch, "download-")), file.suggestedFilename());
  await file.saveAs(path);
  await page.keyboard.press("Escape");
  return path;
}

/** Replaces all the text in the editor's pane. */
export async function retype(page: Page, text: string): Promise<void> {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}
