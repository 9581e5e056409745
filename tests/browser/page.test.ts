import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import type { Page } from "playwright-core";
import type createModule from "../web/bestiary.js";
import {
  browserTest,
  download,
  drop,
  native,
  retype,
  scratch,
  shows,
  site,
  visit,
} from "./driver.js";

const WATCHMAN = readFileSync("maps/lessons/watchman.json", "utf8");
const REPAIRED = WATCHMAN.replace(`"name": "patrol"`, `"name": "patrol", "while": "not enemy"`);

/** Waits for the page to store its files, which it does four times a second. */
const stored = (page: Page): Promise<void> => page.waitForTimeout(1200);

async function editWatchman(page: Page): Promise<void> {
  await page.keyboard.press("e");
  await shows(page, /broken on purpose/, "#pane");
}

browserTest("a lesson is finished in the pane, and survives a reload", async (profile) => {
  const page = await visit(profile, "?lesson=3", /the watchman/);
  await page.keyboard.type(".w");
  await page.keyboard.press("Escape");
  await editWatchman(page);
  await retype(page, REPAIRED);
  await page.keyboard.press("ControlOrMeta+s");
  await shows(page, /Lesson complete/i);
  if (process.env.PICTURE) await page.screenshot({ path: process.env.PICTURE });
  await stored(page);

  await page.reload();
  await shows(page, /Continue 3-conditions-the-watchman/);
  await page.keyboard.press("c");
  await shows(page, /✗ patrol enemy is player/);
  await page.keyboard.press("e");
  await shows(page, /"while": "not enemy"/, "#pane");
});

browserTest("the pane has diagnostics and completion", async (profile) => {
  const page = await visit(profile, "?lesson=repair-the-watchman", /the watchman/);
  await editWatchman(page);
  await retype(page, `{"root": {"type": "wait", "if": "enmy"}}`);
  await shows(page, /^enmy$/, ".cm-lintRange-error");
  await page.hover(".cm-lintRange-error");
  await shows(page, /did you mean "enemy"/, ".cm-diagnostic");

  await retype(page, `{"root": {"type": "wait", "if": "`);
  await page.keyboard.type("last_en");
  await shows(page, /last_enemy/, ".cm-tooltip-autocomplete");
  await page.click(".cm-tooltip-autocomplete li");
  await shows(page, /"if": "last_enemy/, ".cm-content");
});

browserTest("a save goes from the terminal to the page, and back", async (profile) => {
  const save = join(scratch, "keep.json");
  native("run", "maps/keep.json", "--keys", "lllll", "--turns", "25", "--save", save);
  const page = await visit(profile, "", /Point at any creature/);
  await drop(page, "keep.json", readFileSync(save));
  await shows(page, /Turn 25/);
  await page.keyboard.type("[[");
  await shows(page, /Turn 23/);
  await page.keyboard.type("]]...S");
  await shows(page, /Turn 28.*Saved/);

  const hash = (text: string): string => /"hash": "\w+"/.exec(text)?.[0] ?? assert.fail(text);
  assert.equal(
    hash(native("run", "--load", await download(page, /saves/), "--turns", "0")),
    hash(native("run", "--load", save, "--keys", "...", "--turns", "3")),
  );
});

browserTest("a damaged save is refused by name", async (profile) => {
  const page = await visit(profile, "", /Point at any creature/);
  await drop(page, "cut.json", readFileSync("tests/saves/version-2.json").subarray(0, 900));
  await shows(page, /cut\.json.*damaged/, "#notice");
  await shows(page, /Point at any creature/);
});

browserTest(
  "a link names a lesson or a classic, and a click selects a creature",
  async (profile) => {
    const page = await visit(profile, "?classic=ghosts", /Point at any creature/);
    await shows(page, /no classic "ghosts"/, "#notice");
    const lesson = await visit(profile, "?lesson=3", /W!? watchman/);
    const neighbour = await lesson
      .locator(".xterm-rows span", { hasText: /^\s*W\s*$/ })
      .last()
      .boundingBox();
    assert(neighbour);
    await lesson.mouse.click(neighbour.x + 2, neighbour.y + 2);
    await shows(lesson, /W!? neighbour/);
    await visit(profile, "?classic=anthill", /anthill.*Turn [1-9]\d/i);
  },
);

browserTest("two tabs do not overwrite each other", async (profile) => {
  const tabs = [
    await visit(profile, "?lesson=3", /the watchman/),
    await visit(profile, "?lesson=3", /the watchman/),
  ];
  for (const [index, tab] of tabs.entries()) {
    await editWatchman(tab);
    await stored(tab);
    await retype(tab, `// tab ${String(index)}\n${WATCHMAN}`);
  }
  for (const tab of tabs) {
    await tab.click("#save");
    await stored(tab);
  }
  const page = await visit(profile, "", /Point at any creature/);
  assert.match(readFileSync(await download(page, /watchman\.json$/), "utf8"), /tab 1/);
  assert.match(readFileSync(await download(page, /watchman-2\.json$/), "utf8"), /tab 0/);
});

browserTest("tabs that store a file at the same moment keep both versions", async (profile) => {
  await profile.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  const tabs = [await visit(profile, "", /Point at any/), await visit(profile, "", /Point at any/)];
  for (const [index, tab] of tabs.entries()) {
    await drop(tab, "newt.json", `{"about": "tab ${String(index)}"}`);
    await stored(tab);
  }
  const page = await visit(profile, "", /Point at any creature/);
  assert.match(readFileSync(await download(page, /newt\.json$/), "utf8"), /tab 0/);
  assert.match(readFileSync(await download(page, /newt-2\.json$/), "utf8"), /tab 1/);
});

browserTest("it says when storage is full or refused, and plays on", async (profile) => {
  const full = await visit(profile, "?lesson=3", /the watchman/);
  await full.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await full.keyboard.type("..S");
  await shows(full, /storage is full/, "#warning");

  await profile.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await shows(await visit(profile, "?lesson=3", /the watchman/), /refuses to store/, "#warning");
});

browserTest("all the files move to another browser in one archive", async (profile) => {
  const page = await visit(profile, "?lesson=3", /the watchman/);
  await editWatchman(page);
  await retype(page, REPAIRED);
  await page.click("#save");
  const archive = readFileSync(await download(page));

  const otherProfile = await profile.browser()?.newContext();
  assert(otherProfile);
  const other = await visit(otherProfile, "?lesson=3", /the watchman/);
  await drop(other, "files.zip", archive);
  await shows(other, /while not enemy/);
  await drop(
    other,
    "bad.zip",
    Buffer.from(zipSync({ "../bestiary/trees/rat.json": strToU8("{}") })),
  );
  await shows(other, /leads out of the archive/, "#notice");
});

browserTest("a copy with a mistake is opened at it, and can be deleted", async (profile) => {
  let page = await visit(profile, "?lesson=3", /the watchman/);
  await editWatchman(page);
  await retype(page, WATCHMAN.replace(`"patrol" },`, `"patrol" }`));
  await page.click("#save");
  await stored(page);
  await page.close();

  page = await visit(profile, "?lesson=3", /Point at any creature/);
  await shows(page, /edits.*watchman\.json:7:\d+: error/, "#notice");
  await shows(page, /broken on purpose/, "#pane");
  await page.click("#close");
  await page.keyboard.press("c");
  await shows(page, /Your copy of watchman\.json has a mistake on line 7/);
  await page.keyboard.press("y");
  await shows(page, /broken on purpose/, "#pane:visible");

  page.on("dialog", (dialog) => void dialog.accept());
  await page.click("#show-files");
  await page.fill("#filter", "watchman.json");
  await page.locator("#file-list li", { hasText: "edits/" }).getByText("Delete").click();
  await stored(page);
  await visit(profile, "?lesson=3", /the watchman.*patrol/);
});

browserTest("a dropped map is refused, repaired or listed", async (profile) => {
  const map = `{"title": "Burrow", "rows": ["@.r"], "legend": {"r": {"creature": "rta"}}}`;
  const page = await visit(profile, "", /Point at any creature/);
  await drop(page, "burrow.json", map.replace(",", ""));
  await shows(page, /Could not add burrow\.json: line 1: a comma/, "#notice");
  await drop(page, "burrow.json", map);
  await shows(page, /"rta"/, "#pane");
  await retype(page, map.replace("rta", "rat"));
  await page.click("#save");
  assert.equal(await page.locator(".cm-content:focus").count(), 1);
  await page.click("#close");
  await page.keyboard.press("p");
  await shows(page, /Burrow/);
});

browserTest("text from a file stays text", async (profile) => {
  const markup = "<img id=injected src=x> **bold**";
  const page = await visit(profile, "?lesson=3", /the watchman/);
  await drop(
    page,
    "<img id=injected>.json",
    JSON.stringify({ about: markup, root: { type: "wait" } }),
  );
  await drop(page, "nap.json", JSON.stringify({ about: markup, root: { type: "wait" } }));
  await shows(page, /nap\.json/, "#notice");
  await page.click("#show-files");
  await shows(page, /<img id=injected>\.json/, "#file-list");
  await page
    .locator("#file-list li", { hasText: "<img" })
    .getByText("Edit", { exact: true })
    .click();
  await retype(page, `{"root": {"type": "subtree", "file": "nap.json"}}`);
  await page.getByText(`"nap.json"`).hover();
  await shows(page, /<img id=injected src=x> \*\*bold/, ".cm-lsp-hover-tooltip");
  assert.equal(await page.locator("#injected").count(), 0);
});

browserTest("the WebAssembly build plays the same games as the native one", async (profile) => {
  const release = "tests/releases/0.1";
  const goldenMaps = [
    "keep",
    "menagerie",
    "oddments",
    "arenas/wolves-and-goblins",
    "arenas/ogre-and-archers",
    "lessons/14-machine-or-tree",
  ];
  const classics = readdirSync("maps/classics").filter((name) => name.endsWith(".json"));
  const games = [
    ...goldenMaps.map((map) => [
      `${release}/maps/${map}.json`,
      "--turns",
      "80",
      "--keys",
      "tlllllt",
      "--trace",
    ]),
    ["tests/golden/dungeon.json", "--trees", `${release}/trees`, "--autopilot", "--turns", "700"],
    ...classics.map((name) => [`maps/classics/${name}`, "--turns", "150"]),
    ["--dungeon", "--autopilot", "--seed", "2", "--turns", "1500"],
    ["--horde", "1000", "--turns", "20"],
  ];
  const paths = [release, "maps", "trees"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  const files = [...paths, "tests/golden/dungeon.json"]
    .filter((path) => path.endsWith(".json"))
    .map((path) => [path, readFileSync(path, "utf8")] as const);

  const page = await visit(profile, "", /Point at any creature/);
  const outputs = await page.evaluate(
    async ({ games, files, url }) => {
      let output = "";
      const create = ((await import(url)) as { default: typeof createModule }).default;
      const module = await create({
        print: (line) => (output += `${line}\n`),
        printErr: () => undefined,
      });
      for (const [path, text] of files) {
        module.FS.mkdirTree(`/${path.replace(/[^/]*$/, "")}`);
        module.FS.writeFile(path, text);
      }
      return games.map((game) => {
        output = "";
        module.ccall("web_run", "number", ["string"], [JSON.stringify(["run", ...game])]);
        return output;
      });
    },
    { games, files, url: "/bestiary.js" },
  );
  for (const [index, game] of games.entries()) {
    assert.match(outputs[index] ?? "", /hash/);
    assert.equal(outputs[index], native("run", ...game));
  }
});

void test("the page is under 2 MB compressed", () => {
  const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
  assert(sizes.reduce((sum, size) => sum + size) < 2_000_000);
});
