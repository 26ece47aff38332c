import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { pack } from "../playground/page/link.ts";
import { centreIs, look, lookUntil, PHONE, visit } from "./visit.ts";

const DESKTOP = { viewport: { width: 900, height: 560 } };
const VERTEX = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
const GREEN = "void main() {\n  gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0);\n}";

async function open(t: TestContext, fragment: string, shape = "cube"): Promise<Page> {
  return visit(t, `playground.html#${await pack({ vertex: VERTEX, fragment, shape, uniforms: [] })}`, DESKTOP);
}

async function type(page: Page, stage: string, text: string): Promise<void> {
  await page.locator(`#${stage} .cm-content`).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The numbers of the lines that are underlined. */
async function markedLines(page: Page, stage: string): Promise<number[]> {
  await page
    .locator(`#${stage} .cm-lintRange-error, #${stage} .cm-lintPoint-error`)
    .first()
    .waitFor({ state: "attached" });
  return page
    .locator(`#${stage} .cm-line`)
    .evaluateAll((lines) =>
      lines.flatMap((line, index) => (line.querySelector("[class*=cm-lint]") ? [index + 1] : [])),
    );
}

function drop(page: Page, name: string, buffer: Buffer): Promise<void> {
  return page.locator("#model").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("the playground opens on a picture with sliders, and fits a phone", async (t) => {
  const page = await visit(t, "playground.html", PHONE);
  await lookUntil(page, "the first sketch", ({ colours }) => colours > 500);
  assert.deepEqual(await page.locator("#sliders span").allInnerTexts(), ["ripple", "bands"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("an edit is drawn, and a mistake is shown at its line while the last picture stays", async (t) => {
  const page = await open(t, GREEN);
  await centreIs(page, [0, 255, 0]);
  await type(page, "fragment", "void main() {\n  gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0);\n}");
  await centreIs(page, [0, 0, 255]);

  await type(page, "fragment", "void main() {\n  // 明るさ\n  float level = 1;\n  gl_FragColor = vec4(level);\n}");
  assert.deepEqual(await markedLines(page, "fragment"), [3]);
  assert.match(await page.locator("#mistakes").innerText(), /1\.0/);
  assert.deepEqual((await look(page)).centre, [0, 0, 255]);

  await type(page, "fragment", GREEN);
  await centreIs(page, [0, 255, 0]);
  assert.equal(await page.locator("#mistakes").innerText(), "");
  await type(page, "vertex", "void main() {\n  gl_Position = vec4(positon, 1.0);\n}");
  assert.deepEqual(await markedLines(page, "vertex"), [2]);
});

test("a link reopens the shaders, the shape and the sliders", async (t) => {
  const fragment = "uniform float red; // 0..1\n// é 色\nvoid main() { gl_FragColor = vec4(red, 0.0, 1.0, 1.0); }";
  const page = await open(t, GREEN);
  await type(page, "fragment", fragment);
  await page.locator("#shape").selectOption("sphere");
  await page.locator("input[name=red]").fill("0.2");
  const picture = await centreIs(page, [51, 0, 255]);
  await page.locator("#copy").click();
  await page.locator("#status:not(:empty)").waitFor();

  const reopened = await visit(t, await page.evaluate(() => location.href), DESKTOP);
  await lookUntil(reopened, "the same picture", ({ png }) => png.equals(picture.png));
  assert.deepEqual(await reopened.locator("#fragment .cm-line").allInnerTexts(), fragment.split("\n"));
});

test("a click probes the pixel under it", async (t) => {
  const page = await open(
    t,
    "void main() {\n  vec2 p = vec2(0.25, -0.5);\n  p *= 2.0;\n  gl_FragColor = vec4(1.0);\n}",
  );
  await centreIs(page, [255, 255, 255]);
  const probed = (text: string) => page.locator("#probed").filter({ hasText: text }).waitFor();
  await page.locator("canvas").click();
  await probed("gl_FragColor = vec4(1");
  await page.locator("#expression").fill("p");
  await page.locator("#line").fill("2");
  await page.locator("canvas").click();
  await probed("p = vec2(0.25, -0.5)");
});

test("a dropped model wears the shaders, and a broken one says why", async (t) => {
  const page = await open(t, GREEN);
  const cube = await centreIs(page, [0, 255, 0]);
  await drop(page, "<img src=x>.glb", Buffer.from("not a model"));
  await page.locator("#status").filter({ hasText: "<img src=x>.glb" }).waitFor();
  assert.ok((await look(page)).png.equals(cube.png));

  await drop(page, "panda.glb", fs.readFileSync(path.join(import.meta.dirname, "../../assets/red_panda.glb")));
  await lookUntil(page, "the model", ({ png, centre }) => !png.equals(cube.png) && `${centre}` === "0,255,0");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("text from a link stays text", async (t) => {
  const markup = '</pre></div><b id="injected">bold</b>';
  const page = await open(t, `${markup}\n${GREEN}`, markup);
  await page.locator("#mistakes").filter({ hasText: markup }).waitFor();
  assert.equal(await page.locator("#injected").count(), 0);
});

test("a damaged or oversized link says so", async (t) => {
  const damaged = await visit(t, "playground.html#eJyrVipLL", DESKTOP);
  await damaged.locator("#status").filter({ hasText: "damaged" }).waitFor();
  await damaged.close();
  const oversized = await open(t, " ".repeat(2_000_000));
  await oversized.locator("#status").filter({ hasText: "more than 1 MB" }).waitFor();
});
