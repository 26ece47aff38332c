// The site as a whole, and the guide.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import type axeCore from "axe-core";
import { SITE } from "./server.ts";
import { PHONE, visit } from "./visit.ts";

const DESKTOP = { width: 900, height: 560 };
const read = (page: string): string => fs.readFileSync(path.join(SITE, page), "utf8");

function linksOf(page: string): string[] {
  const links = [...read(page).matchAll(/<\w[^<>]* (?:href|src|data-page)="([^"]*)"/g)].map(([, link = ""]) => link);
  return links.filter((link) => !/^\w+:/.test(link));
}

test("every link leads somewhere, from any sub-path, and each part is a click from the others", () => {
  const [seen, broken] = [new Set(["index.html"]), [] as string[]];
  for (const page of seen) {
    const reached = linksOf(page).map((link) => {
      const { pathname, hash } = new URL(link, `http://127.0.0.1/sub/${page}`);
      const file = decodeURIComponent(pathname).replace(/^\/sub\//, "");
      const isThere = !file.startsWith("/") && fs.existsSync(path.join(SITE, file));
      // Past its first page, the API's links are rustdoc's.
      const isOurs = file.endsWith(".html") && (!file.startsWith("api/") || !page.startsWith("api/"));
      if (!isThere || (isOurs && hash && !read(file).includes(`id="${hash.slice(1)}"`)))
        broken.push(`${page}: ${link}`);
      else if (isOurs) seen.add(file);
      return file;
    });
    for (const part of [
      "index.html",
      "docs/guide/start.html",
      "gallery.html",
      "playground.html",
      "api/trefoil/index.html",
    ]) {
      if (![page, ...reached].includes(part) && !page.endsWith(".live.html")) broken.push(`${page} lacks ${part}`);
    }
  }
  assert.deepEqual(broken, []);
  assert.ok(seen.has("docs/architecture.html") && seen.has("waves.html"));
});

test("no kind of page has a serious finding of axe-core's, or is wider than a phone", async (t) => {
  const axe = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const pages = ["index", "gallery", "cube", "playground", "docs/guide/2-glsl", "docs/demos", "docs/reference"];
  for (const name of pages) {
    const page = await visit(t, `${name}.html`, { ...DESKTOP, files: { "axe.js": axe } });
    if (name === "playground") await page.text("#sliders", "bands");
    const audit = async (src: string) => {
      await new Promise((onload) =>
        document.head.append(Object.assign(document.createElement("script"), { src, onload })),
      );
      const { violations } = await (globalThis as unknown as { axe: typeof axeCore }).axe.run({ iframes: false });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      return serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    };
    for (const width of [DESKTOP.width, PHONE.width]) {
      await page.tab.resize(width, DESKTOP.height);
      await page.afterFrames(2);
      assert.deepEqual(await page.tab.evaluate(audit, "/some/where/axe.js"), [], name);
      assert.ok(await page.fits(width), name);
    }
  }
});

test("the front page says what trefoil is, and an edit changes its picture, goes to the playground and lasts", async (t) => {
  const page = await visit(t, "index.html", DESKTOP);
  assert.match(await page.text("main"), /small 3D engine[\s\S]*cargo add trefoil[\s\S]*fn main\(\)/);
  await page.retype(".live .editable", "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
  await page.middleOf(".live figure");
  await page.centreIs([0, 255, 0], ".live figure > div");
  await page.go(await page.tab.evaluate(() => document.querySelector<HTMLAnchorElement>(".live a + a")?.href));
  await page.centreIs([0, 255, 0]);
  await page.go("index.html");
  await page.middleOf(".live figure");
  await page.centreIs([0, 255, 0], ".live figure > div");
  await page.click(".live [name=reset]");
  await page.middleOf(".live figure");
  await page.lookUntil("the cube again", ({ centre }) => `${centre}` !== "0,255,0", ".live figure > div");
});

test("an exercise says when the picture matches its target", async (t) => {
  // This chapter's exercises start from a black screen.
  const page = await visit(t, "docs/guide/6-debugging.html", { ...DESKTOP, complaint: /picture is empty/ });
  const exercises = await page.tab.evaluate(() => {
    const all = [...document.querySelectorAll<HTMLElement>("li .sketch")];
    return all.map((sketch, index) => [Object.assign(sketch, { id: `exercise${index}` }).id, sketch.dataset.answer]);
  });
  assert.equal(exercises.length, 3);
  for (const [id, answer = ""] of exercises) {
    await page.middleOf(`#${id}`);
    await page.text(`#${id} .verdict`, "Not yet");
    await page.retype(`#${id}`, "void main() { oops }");
    await page.text(`#${id} .message`, "oops");
    await page.retype(`#${id}`, `${answer}// mine`);
    await page.text(`#${id} .verdict`, "It matches");
  }
  await page.go();
  await page.middleOf("li .sketch");
  await page.text("li .sketch .verdict", "It matches");
});

test("a missing script, a slow one and a lost context each get a sentence, clear of the navigation", async (t) => {
  const missing = (name: string) => ({
    ...DESKTOP,
    files: { [name]: undefined },
    complaint: /404|fetch|import|wasm|WebAssembly/i,
  });
  for (const [address, name, sentence] of [
    ["cube.html", "trefoil.js", "could not be loaded"],
    ["cube.html", "cube.js", "could not start"],
    ["playground.html", "playground_bg.wasm", "could not start"],
    ["playground.html", "editor.js", "could not be loaded"],
  ] as const) {
    const page = await visit(t, address, missing(name));
    await page.text("#view, #unscripted:not([hidden])", sentence);
    assert.ok(await page.shows("nav .name"), name);
  }
  const slow = await visit(t, "cube.html", { files: { "cube.js": "export default () => new Promise(() => {})" } });
  await slow.text(".trefoil-status", "Loading");

  const page = await visit(t, "cube.html");
  await page.lookUntil("the cube", ({ colours }) => colours > 500);
  await page.tab.evaluate(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext(),
  );
  await page.text(".trefoil-status", "took the GPU away");
  assert.match(read("cube.html"), /<noscript><p>[^<]*JavaScript/);
});
