import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { until } from "./browser.ts";
import { SITE } from "./server.ts";
import { PHONE, visit } from "./visit.ts";

const gallery = fs.readFileSync(path.join(SITE, "gallery.html"), "utf8");
const cards = [...gallery.matchAll(/class="card" href="([^"]+)\.html"/g)].map(([, name]) => name);
/** `.ci/run` builds a sample of the demos, and names them here. */
const demos = new Set(process.env.TREFOIL_DEMOS?.split(" ") ?? cards);

test("the cube turns, and goes on when the page is resized", async (t) => {
  const page = await visit(t, "cube.html");
  const seeItTurn = async () => {
    const first = await page.lookUntil("the cube", ({ colours }) => colours > 500);
    await page.lookUntil("another picture", ({ pixels, colours }) => colours > 500 && !pixels.equals(first.pixels));
  };
  await seeItTurn();
  await page.tab.resize(240, 320);
  await page.afterFrames(3);
  await seeItTurn();
});

for (const name of demos) {
  test(`the page of ${name} draws`, async (t) => {
    const page = await visit(t, `${name}.html`);
    await until("the end of loading", async () => (await page.texts(".trefoil-status")).length === 0);
    await page.lookUntil("a picture", ({ colours, centre: [red = 0] }) => colours > 1 || red > 100);
    assert.deepEqual(await page.texts(".trefoil-notice"), []);
  });
}

test("the gallery lists every demo, and fits a phone", async (t) => {
  assert.deepEqual(cards.toSorted(), fs.readdirSync(path.join(import.meta.dirname, "../../demos/src/bin")).sort());
  assert.deepEqual(cards.slice(0, 3), ["point", "flat", "gradient"]);

  const page = await visit(t, "gallery.html", PHONE);
  assert.ok(await page.fits(PHONE.width));
  await page.click('.card[href="cube.html"]');
  // A page that is being left answers with an error.
  await until("the source", () => page.text("code .keyword").catch(() => null));
  assert.match(await page.text(".source"), /fn main\(\)[\s\S]*gl_FragColor/);
  assert.ok(await page.fits(PHONE.width));
});

test("a source has whole lines", async (t) => {
  const page = await visit(t, "materials.html", { width: 900, height: 560 });
  assert.doesNotMatch(await page.text(".source", "iridescence"), /ANCHOR/);
  const overflows = () =>
    [...document.querySelectorAll(".source, .source *")].some(
      (it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0,
    );
  assert.equal(await page.tab.evaluate(overflows), false);
});

test("a demo keeps the shape that it is framed for, in a narrow and in a wide window", async (t) => {
  const page = await visit(t, "cube.html");
  await page.lookUntil("the cube", ({ colours }) => colours > 500);
  for (const [width, height] of [
    [240, 700],
    [900, 800],
    [930, 300],
    [700, 300],
  ] as const) {
    await page.tab.resize(width, height);
    await page.afterFrames(3);
    const aspect = await page.tab.evaluate(() =>
      [...document.querySelectorAll("canvas")].map((it) => it.width / it.height),
    );
    assert.ok(Math.abs((aspect[0] ?? 0) - 1.5) < 0.02 && (await page.fits(width)), `${aspect} at ${width}x${height}`);
  }
});

test("a demo's shaders are edited where they stand, and open in the playground", async (t) => {
  const page = await visit(t, "cube.html", { width: 900, height: 560, complaint: /tnit|`n`/ });
  const editor = ".editable[data-file$='cube.frag']";
  await page.retype(editor, "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
  await page.centreIs([0, 255, 0]);
  await page.retype(editor, "void main() {\n  gl_FragColor = tnit;\n}");
  await page.text(".message", "cube.frag:2:");
  await page.centreIs([0, 255, 0]);
  await page.retype(
    editor,
    "uniform int n;\nvoid main() { int i = 0; while (i >= n) i += n; gl_FragColor = vec4(i); }",
  );
  await page.centreIs([254, 1, 253]);
  assert.deepEqual(await page.texts(".message"), ["", ""]);

  await page.go("playground.html?example=cube");
  await page.text("#fragment", "fromCentre");
  await page.lookUntil("the cube", ({ colours }) => colours > 500);
});
