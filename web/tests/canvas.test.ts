// The engine on a page. The programs are in `programs/src/scenes.rs`, chosen by what follows the `#`.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { centreIs, lookUntil, notice, PHONE, visit } from "./visit.ts";

/** The size of the canvas in CSS pixels and then in its own. */
function sizes(page: Page): Promise<number[]> {
  const measure = (canvas: HTMLCanvasElement) => [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  return page.locator("canvas").evaluate(measure);
}

async function afterFrames(page: Page, count: number): Promise<void> {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** The `input` scene writes what it reads into the page's title. */
function titleHas(page: Page, text: string): Promise<unknown> {
  return page.waitForFunction((text) => document.title.includes(text), text);
}

test("the canvas keeps its size at a pixel ratio of 2, and follows the page", async (t) => {
  const page = await visit(t, "test-programs.html#input", { deviceScaleFactor: 2 });
  await titleHas(page, "size 640x480");
  await afterFrames(page, 10);
  assert.deepEqual(await sizes(page), [320, 240, 640, 480]);
  await page.setViewportSize({ width: 200, height: 100 });
  await titleHas(page, "size 400x200");
  await page.locator("canvas").evaluate((canvas) => canvas.style.setProperty("display", "none"));
  await afterFrames(page, 3);
  await page.locator("canvas").evaluate((canvas) => canvas.style.setProperty("display", "block"));
  await page.setViewportSize({ width: 100, height: 100 });
  await titleHas(page, "size 200x200");
});

test("a given canvas with no CSS size does not grow, and the ratio is capped", async (t) => {
  const body = `<!doctype html><link rel="icon" href="data:,"><canvas id="trefoil" width="120" height="80"></canvas>
    <script type="module" src="trefoil.js" data-program="test-programs"></script>`;
  const prepare = (page: Page) =>
    page.route("**/own.html", (route) => route.fulfill({ contentType: "text/html", body }));
  const page = await visit(t, "own.html#input", { deviceScaleFactor: 3, prepare });
  await titleHas(page, "size 240x160");
  await afterFrames(page, 10);
  assert.deepEqual(await sizes(page), [120, 80, 240, 160]);
});

test("keys and the mouse reach the program, in its pixels", async (t) => {
  const page = await visit(t, "test-programs.html#input", { deviceScaleFactor: 2 });
  await titleHas(page, "size");
  await page.mouse.move(30, 40);
  await page.mouse.down();
  await titleHas(page, "mouse 60,80 held");
  await page.mouse.up();
  await page.keyboard.type("Hi");
  await titleHas(page, "mouse 60,80 free, typed Hi");
});

test("a finger turns the view, and two zoom it", async (t) => {
  const page = await visit(t, "test-programs.html#input", PHONE);
  await titleHas(page, "camera 0.0,0.0,4.0");
  const session = await page.context().newCDPSession(page);
  const swipe = async (from: number[], to: number[]) => {
    const at = (places: number[]) => places.map((x, id) => ({ x, y: 300, id }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(from) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(to) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe([130, 230], [80, 280]);
  await titleHas(page, "camera 0.0,0.0,2.0");
  // The height of the canvas is a whole turn.
  await swipe([275], [100]);
  await titleHas(page, "camera 2.0,0.0,0.0");
});

test("a lit, animated scene is the same after its context is lost", async (t) => {
  const page = await visit(t, "test-programs.html#lit");
  const first = await lookUntil(page, "the scene", ({ colours }) => colours > 500);
  // Each key moves the animation on by a step, and the fourth brings it round to the start.
  await page.locator("canvas").press("Space");
  const second = await lookUntil(page, "the next pose", ({ png }) => !png.equals(first.png));

  const lose = await page.locator("canvas").evaluateHandle((canvas: HTMLCanvasElement) => {
    return canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
  });
  for (let loss = 0; loss < 2; loss++) {
    await lose.evaluate((extension) => extension?.loseContext());
    await lookUntil(page, "the canvas go blank", ({ png }) => !png.equals(second.png));
    await lose.evaluate((extension) => extension?.restoreContext());
    await lookUntil(page, "the same picture", ({ png }) => png.equals(second.png));
  }
  for (let step = 0; step < 3; step++) {
    await page.locator("canvas").press("Space");
    await afterFrames(page, 2);
  }
  await lookUntil(page, "the first pose again", ({ png }) => png.equals(first.png));
});

test("the engine's own sliders take a click", async (t) => {
  const page = await visit(t, "test-programs.html#sliders", { viewport: { width: 800, height: 400 } });
  await centreIs(page, [0, 0, 255]);
  await afterFrames(page, 5);
  const { x, y } = JSON.parse(await page.title());
  await page.mouse.click(x, y, { delay: 100 });
  await centreIs(page, [0, 255, 255]);
});

test("a screenshot is downloaded", async (t) => {
  const page = await visit(t, "test-programs.html#input");
  await titleHas(page, "size");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("F2")]);
  const png = fs.readFileSync(await download.path());
  assert.deepEqual([download.suggestedFilename(), png.readUInt32BE(16), png.readUInt32BE(20)], ["shot.png", 320, 240]);
});

test("a file that was not fetched ahead arrives intact, with or without a byte order mark", async (t) => {
  const files = {
    "bytes%20%C3%BC.bin": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
    "marked.frag": Buffer.from("\ufeff// 色\r\nvoid main() { gl_FragColor = vec4(0.0, 1.0, 1.0, 1.0); }\r\n"),
  };
  const prepare = (page: Page) =>
    Promise.all(
      Object.entries(files).map(([name, body]) => page.route(`**/${name}`, (route) => route.fulfill({ body }))),
    );
  await centreIs(await visit(t, "test-programs.html#fetched", { prepare }), [0, 255, 255]);
});

test("the page says why when a fetch fails", async (t) => {
  const page = await visit(t, "test-programs.html#missing-file", { complaint: /404/ });
  assert.match(await notice(page), /nowhere\.png: the server answered 404/);
});

test("the page says why when the program itself is missing", async (t) => {
  const prepare = (page: Page) => page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  const page = await visit(t, "test-programs.html", { prepare, complaint: /404/ });
  assert.match(await notice(page), /test-programs_bg\.wasm: the server answered 404/);
});

test("the page says why when a shader fails, and draws magenta", async (t) => {
  const page = await visit(t, "test-programs.html#broken-shader", { complaint: /tnit/ });
  assert.match(await notice(page), /`tnit`[\s\S]*:3:[\s\S]*<b>/);
  await page.locator(".trefoil-notice").evaluate((notice) => notice.remove());
  await centreIs(page, [255, 0, 255]);
});

test("the page says why when there is no WebGL2", async (t) => {
  const prepare = (page: Page) =>
    page.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  const page = await visit(t, "cube.html", { prepare, complaint: /WebGL2/ });
  assert.match(await notice(page), /needs WebGL2/);
});

test("the page says why when a frame fails or panics", async (t) => {
  const failed = await visit(t, "test-programs.html#failing-frame", { complaint: /removed/ });
  assert.match(await notice(failed), /removed from its scene/);
  const panicked = await visit(t, "test-programs.html#panic", { complaint: /out of luck|unreachable/ });
  assert.match(await notice(panicked), /scenes\.rs[\s\S]*out of luck/);
});
