// The engine on a page. The programs are in `programs/src/scenes.rs`, chosen by what follows the `#`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import type { Page } from "./page.ts";
import { ownPage, tellContext } from "./programs.ts";
import { browser, PHONE, visit } from "./visit.ts";

/** What the `input` scene shows. */
const BACKGROUND = [51, 102, 153];

/** The size of the canvas in CSS pixels and then in its own. */
function sizes(page: Page): Promise<number[]> {
  return page.tab.evaluate(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    return [canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height];
  });
}

/** The `input` scene writes what it reads into the page's title. */
function titleHas(page: Page, text: string): Promise<string> {
  return page.text("title", text);
}

test("a given canvas with no CSS size does not grow, and the ratio is capped", async (t) => {
  const files = ownPage('<canvas id="trefoil" width="120" height="80"></canvas>');
  const page = await visit(t, "own.html#input", { pixelRatio: 3, files });
  await titleHas(page, "size 240x160");
  await page.afterFrames(10);
  assert.deepEqual(await sizes(page), [120, 80, 240, 160]);
  await page.centreIs(BACKGROUND);
});

test("the canvas keeps its size at a pixel ratio of 2, and follows the page with its picture", async (t) => {
  const page = await visit(t, "test-programs.html#input", { pixelRatio: 2 });
  const isFilledAt = async (size: string) => {
    await titleHas(page, `size ${size}`);
    await page.afterFrames(3);
    assert.equal((await page.centreIs(BACKGROUND)).colours, 1);
  };
  const display = (value: string) =>
    page.tab.evaluate((value) => document.querySelector("canvas")?.style.setProperty("display", value), value);
  await isFilledAt("640x480");
  await page.afterFrames(10);
  assert.deepEqual(await sizes(page), [320, 240, 640, 480]);
  await page.tab.resize(200, 100);
  await isFilledAt("400x200");
  await display("none");
  await page.afterFrames(3);
  await display("block");
  await page.tab.resize(100, 300);
  await isFilledAt("200x600");
});

test("a canvas stays within the driver's limit, and is stretched", async (t) => {
  const prepare = () => {
    const { getParameter, MAX_RENDERBUFFER_SIZE } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === MAX_RENDERBUFFER_SIZE ? 2048 : getParameter.call(this, name);
    };
  };
  const files = ownPage('<canvas id="trefoil" style="position:fixed;left:0;top:0;width:4096px;height:100px"></canvas>');
  const page = await visit(t, "own.html#input", { pixelRatio: 2, files, prepare });
  await titleHas(page, "size 2048x50");
  await page.tab.mouse({ x: 100, y: 40 });
  await titleHas(page, "mouse 50,20");
  assert.equal((await page.centreIs(BACKGROUND)).colours, 1);
});

test("keys and the mouse reach the program, in its pixels", async (t) => {
  const page = await visit(t, "test-programs.html#input", { pixelRatio: 2 });
  await titleHas(page, "size");
  await page.tab.mouse({ x: 30, y: 40 });
  await page.tab.mouse("down");
  await titleHas(page, "mouse 60,80 held");
  await page.tab.mouse("up");
  for (const key of "Hi") await page.tab.press(key);
  await titleHas(page, "mouse 60,80 free, typed Hi");
});

test("a finger turns the view, and two zoom it", {
  skip: !browser.hasTouch && "its driver has no fingers",
}, async (t) => {
  const page = await visit(t, "test-programs.html#input", PHONE);
  await titleHas(page, "camera 0.0,0.0,4.0");
  const at = (...places: number[]) => places.map((x) => ({ x, y: 300 }));
  await page.tab.swipe(at(130, 230), at(80, 280));
  await titleHas(page, "camera 0.0,0.0,2.0");
  // The height of the canvas is a whole turn.
  await page.tab.swipe(at(275), at(100));
  await titleHas(page, "camera 2.0,0.0,0.0");
});

test("a lit, animated scene is the same after its context is lost", async (t) => {
  const page = await visit(t, "test-programs.html#lit");
  // Each key moves the animation on by a step, and the fourth brings it round to the start.
  const poses = [await page.lookUntil("the scene", ({ colours }) => colours > 500)];
  while (poses.length < 4) {
    await page.tab.press(" ");
    poses.push(await page.lookUntil("a new pose", ({ pixels }) => poses.every((pose) => !pose.pixels.equals(pixels))));
  }

  for (const pose of poses.slice(0, 2)) {
    await page.tab.evaluate(tellContext, "loseContext");
    // WebKit goes on showing the last picture, so only another pose proves that it was drawn again.
    await page.tab.press(" ");
    await page.tab.evaluate(tellContext, "restoreContext");
    await page.lookUntil("the pose as it was before", ({ pixels }) => pixels.equals(pose.pixels));
  }
});

test("the engine's own sliders take a click", async (t) => {
  const page = await visit(t, "test-programs.html#sliders", { width: 800, height: 400 });
  await page.centreIs([0, 0, 255]);
  await page.afterFrames(5);
  for (const action of [JSON.parse(await titleHas(page, "{")), "down", "up"]) await page.tab.mouse(action);
  await page.centreIs([0, 255, 255]);
});

test("a screenshot is offered as a download", async (t) => {
  // Browsers share no way to take a download from a test, so the link is caught as it is clicked.
  const prepare = () => {
    HTMLAnchorElement.prototype.click = function () {
      document.body.append(Object.assign(document.createElement("output"), { value: `${this.download},${this.href}` }));
    };
  };
  const page = await visit(t, "test-programs.html#input", { prepare });
  await titleHas(page, "size");
  await page.tab.press("F2");
  const [name, , base64 = ""] = (await page.text("output")).split(",");
  const { width, height, data } = PNG.sync.read(Buffer.from(base64, "base64"));
  assert.deepEqual([name, width, height, [...data.subarray(0, 3)]], ["shot.png", 320, 240, BACKGROUND]);
});

test("a file that was not fetched ahead arrives intact, with or without a byte order mark", async (t) => {
  const files = {
    "bytes ü.bin": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
    "marked.frag": "\ufeff// 色\r\nvoid main() { gl_FragColor = vec4(0.0, 1.0, 1.0, 1.0); }\r\n",
  };
  const page = await visit(t, "test-programs.html#fetched", { files });
  await page.centreIs([0, 255, 255]);
});

test("the page says why when `main` fails, as when a fetch does", async (t) => {
  const page = await visit(t, "test-programs.html#missing-file", { complaint: /404/ });
  assert.match(await page.notice(), /nowhere\.png: the server answered 404/);
});

test("an error that the program prints for itself is not shown", async (t) => {
  const page = await visit(t, "test-programs.html#handled-error");
  await page.centreIs([0, 255, 0]);
  assert.deepEqual(await page.texts(".trefoil-notice"), []);
});

test("the page says why when the program itself is missing", async (t) => {
  const page = await visit(t, "test-programs.html", {
    files: { "test-programs_bg.wasm": undefined },
    complaint: /404/,
  });
  assert.match(await page.notice(), /test-programs_bg\.wasm: the server answered 404/);
});

test("the page says why when a shader fails, with advice, and draws magenta", async (t) => {
  const page = await visit(t, "test-programs.html#broken-shader", { complaint: /tnit/ });
  assert.match(await page.notice(), /`tnit`[\s\S]*:3:[\s\S]*<b>[\s\S]*`tint`/);
  await page.tab.evaluate(() => document.querySelector(".trefoil-notice")?.remove());
  await page.centreIs([255, 0, 255]);
});

test("the page says why when there is no WebGL2", async (t) => {
  const prepare = () => void Object.assign(HTMLCanvasElement.prototype, { getContext: () => null });
  const page = await visit(t, "cube.html", { prepare, complaint: /WebGL2/ });
  assert.match(await page.notice(), /needs WebGL2/);
});

test("the page says why when a frame fails or panics", async (t) => {
  const failed = await visit(t, "test-programs.html#failing-frame", { complaint: /removed/ });
  assert.match(await failed.notice(), /removed from its scene/);
  const panicked = await visit(t, "test-programs.html#panic", { complaint: /out of luck|unreachable/i });
  assert.match(await panicked.notice(), /scenes\.rs[\s\S]*out of luck/);
});
