import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { SITE } from "./chromium.ts";
import { lookUntil, PHONE, visit } from "./visit.ts";

const index = fs.readFileSync(path.join(SITE, "index.html"), "utf8");
const demos = [...index.matchAll(/class="card" href="([^"]+)\.html"/g)].map(([, name]) => name);

test("the cube turns", async (t) => {
  const page = await visit(t, "cube.html");
  const first = await lookUntil(page, "the cube", ({ colours }) => colours > 500);
  await lookUntil(page, "another picture", ({ png, colours }) => colours > 500 && !png.equals(first.png));
});

test("the gallery lists every demo, and fits a phone", async (t) => {
  const files = fs.readdirSync(path.join(import.meta.dirname, "../../demos/src/bin"), { withFileTypes: true });
  const sources = files.filter(
    (file) => file.name.endsWith(".rs") || fs.existsSync(path.join(file.path, file.name, "main.rs")),
  );
  assert.deepEqual(demos, sources.map((file) => path.basename(file.name, ".rs")).sort());

  const page = await visit(t, "index.html", PHONE);
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), PHONE.viewport.width);
  await page.locator('.card[href="cube.html"]').tap();
  await page.locator("code .keyword").first().waitFor();
  assert.match(await page.locator(".source").innerText(), /fn main\(\)[\s\S]*gl_FragColor/);
  assert.equal(await width(), PHONE.viewport.width);
});

for (const name of demos) {
  test(`the page of ${name} draws`, async (t) => {
    const page = await visit(t, `${name}.html`);
    await lookUntil(page, "a picture", ({ isBlack }) => !isBlack);
    assert.equal(await page.locator(".trefoil-notice").count(), 0);
  });
}
