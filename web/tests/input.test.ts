// Fingers, keys, buttons and the wheel, and the shape of the window: in the programs of `programs/src/controls.rs`,
// and in the demos that have been built.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { until } from "./browser.ts";
import { isNear, type Page, type Picture } from "./page.ts";
import { ownPage, told } from "./programs.ts";
import { browser, PHONE, visit } from "./visit.ts";

/** What `#pointer` tells. */
interface Pointer {
  mouse: number[];
  camera: number[];
  /** With the left button, and with the right. */
  clicks: number[];
  spaces: number;
}

const FINGERS = { skip: !browser.hasTouch && "its driver has no fingers" };
const WHOLE_MOUSE = { skip: !browser.hasWholeMouse && "its driver has no working wheel or right button" };
const MIDDLE = { x: 160, y: 120 };
/** A quarter of the picture's height from the middle, which pans `#pointer` by 2. */
const RIGHT = { x: 220, y: 120 };
const CANVAS = '<canvas id="trefoil" style="display: block; width: 100%; height: 400px"></canvas>';
const ARTICLE = '<div style="height: 3000px"></div>';
const NARROW = { width: 240, height: 600 };
const WIDE = { width: 900, height: 120 };

/** `.ci/run` builds a sample of the demos, and names them. */
function withDemo(name: string, { skip }: { skip: string | false } = { skip: false }) {
  const isBuilt = process.env.TREFOIL_DEMOS?.split(" ").includes(name) ?? true;
  return { skip: skip || (!isBuilt && `${name} was not built`) };
}

/** A demo that fills its page, as `cargo web` shows it. */
function visitDemo(t: TestContext, name: string, options = {}): Promise<Page> {
  return visit(t, "own.html", { ...options, files: ownPage("", name) });
}

function scrolled(page: Page): Promise<number> {
  return page.tab.evaluate(() => scrollY);
}

/** The first and the last column and row in which something differs from the corner. */
function extent({ at }: Picture, { width, height }: typeof NARROW): number[] {
  let [left, right, top, bottom] = [width, 0, height, 0];
  for (let y = 2; y < height - 2; y++) {
    for (let x = 2; x < width - 2; x++) {
      if (isNear(at(x, y), at(2, 2), 30)) continue;
      [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), Math.max(bottom, y)];
    }
  }
  return [left, right, top, bottom];
}

test("a tap is a click at its place, for shaders too, and a swipe or a pinch is none", FINGERS, async (t) => {
  const page = await visit(t, "test-programs.html#pointer", PHONE);
  await told(page);
  await page.tab.swipe([{ x: 50, y: 50 }], [{ x: 50, y: 100 }]);
  await page.tab.swipe([MIDDLE, RIGHT], [MIDDLE, { x: 280, y: 120 }]);
  await page.afterFrames(2);
  for (const [index, at] of [RIGHT, { x: 60, y: 500 }].entries()) {
    await page.tab.tap(at);
    await told<Pointer>(page, { mouse: [2 * at.x, 2 * at.y], clicks: [index + 1, 0] });
    await page.lookUntil("the spot", (picture) => isNear(picture.at(at.x, at.y), [255, 255, 255]));
  }
});

test("keys work on a fresh page", async (t) => {
  const page = await visit(t, "own.html#pointer", { files: ownPage(CANVAS + ARTICLE) });
  await told(page);
  await page.tab.press(" ");
  await told<Pointer>(page, { spaces: 1 });
  await page.afterFrames(5);
  assert.equal(await scrolled(page), 0);
});

test("Shift pans, even if it went down in a field, and the click does not scroll the page", async (t) => {
  const canvas = '<canvas id="trefoil" style="position: absolute; left: 0; top: 60px; width: 320px; height: 240px">';
  const field = '<input><script>document.querySelector("input").focus()</script>';
  const page = await visit(t, "own.html#pointer", { files: ownPage(`${field}${canvas}</canvas>`) });
  await told(page);
  await page.tab.press("a");
  assert.equal(await page.tab.evaluate(() => document.querySelector("input")?.value), "a");
  await page.tab.holding("Shift", async () => {
    await page.drag([MIDDLE, RIGHT]);
    await told<Pointer>(page, { camera: [-2, 0, 4], clicks: [0, 0] });
  });
  assert.equal(await scrolled(page), 0);
});

test("a canvas that is out of sight leaves the keys to the page", async (t) => {
  const page = await visit(t, "own.html#pointer", { files: ownPage(ARTICLE + CANVAS) });
  await told(page);
  await page.afterFrames(2);
  assert.equal(await scrolled(page), 0);
  await page.tab.press(" ");
  await until("the page scroll", () => scrolled(page));
  await told<Pointer>(page, { spaces: 0 });
});

test("a canvas in a frame takes no keys from the page around it until it is clicked", async (t) => {
  const frame = '<iframe src="test-programs.html#pointer" width="280" height="150"></iframe>';
  const field = '<textarea></textarea><script>document.querySelector("textarea").focus()</script>';
  const tells = (page: Page, text: string) =>
    until(text, () => page.tab.evaluate((text) => window[0]?.document.title.includes(text), text));
  for (const [more, focused] of [
    ["", "BODY"],
    [field, "TEXTAREA"],
  ]) {
    const files = { "outer.html": `<!doctype html><link rel="icon" href="data:,">${frame}${more}` };
    const page = await visit(t, "outer.html", { files });
    await tells(page, '"spaces":0');
    assert.equal(await page.tab.evaluate(() => document.activeElement?.tagName), focused);
    await page.click("iframe");
    await page.tab.press(" ");
    await tells(page, '"spaces":1');
  }
});

test("three notches with Control zoom as three without do, and three more go back", WHOLE_MOUSE, async (t) => {
  // With the focus elsewhere, the program cannot tell the key from a trackpad's pinch.
  for (const hasKeys of [true, false]) {
    const page = await visit(t, "test-programs.html#pointer");
    await told(page);
    if (!hasKeys) await page.tab.evaluate(() => document.querySelector("canvas")?.blur());
    for (const [pixels, distance] of [
      [100, 5.5],
      [-100, 4],
    ] as const) {
      await page.tab.holding("Control", async () => {
        for (let notch = 0; notch < 3; notch++) await page.tab.wheel(MIDDLE, pixels);
      });
      await told<Pointer>(page, { camera: [0, 0, distance] });
    }
    assert.equal(await page.tab.evaluate(() => devicePixelRatio), 1);
  }
});

test("a drag with the right button pans, and no drag is a click", WHOLE_MOUSE, async (t) => {
  const page = await visit(t, "test-programs.html#pointer");
  await told(page);
  await page.drag([MIDDLE, RIGHT], "right");
  await told<Pointer>(page, { camera: [-2, 0, 4], clicks: [0, 0] });
  await page.drag([MIDDLE, RIGHT]);
  await told<Pointer>(page, { camera: [-6, 0, 0], clicks: [0, 0] });
  await page.drag([MIDDLE], "right");
  await told<Pointer>(page, { clicks: [0, 1] });
  await page.drag([MIDDLE]);
  await told<Pointer>(page, { clicks: [1, 1] });
});

test("a swipe scrolls the page over a program that reads no input, and over no other", FINGERS, async (t) => {
  const swipe = (page: Page) => page.tab.swipe([{ x: 180, y: 380 }], [{ x: 180, y: 30 }]);
  const touchAction = (page: Page) =>
    page.tab.evaluate(() => getComputedStyle(document.querySelector("canvas") as Element).touchAction);
  const options = { ...PHONE, files: ownPage(CANVAS + ARTICLE) };
  const deaf = await visit(t, "own.html#deaf", options);
  await deaf.centreIs([0, 255, 0]);
  assert.equal(await touchAction(deaf), "pan-y pinch-zoom");
  await swipe(deaf);
  if (browser.swipesScroll) await until("the page scroll", () => scrolled(deaf));

  const listening = await visit(t, "own.html#pointer", options);
  await told(listening);
  await listening.afterFrames(2);
  assert.equal(await touchAction(listening), "none");
  await swipe(listening);
  await told<Pointer>(listening, { camera: [0, -4, 0] });
  assert.equal(await scrolled(listening), 0);
});

test("the wheel scrolls the page over a program that reads no input", WHOLE_MOUSE, async (t) => {
  const page = await visit(t, "own.html#deaf", { files: ownPage(CANVAS + ARTICLE) });
  await page.lookUntil("the cube", ({ at }) => isNear(at(150, 200), [0, 255, 0]));
  await page.tab.wheel(MIDDLE, 100);
  await until("the page scroll", () => scrolled(page));
});

test("a framed camera keeps its subject whole as the window changes", async (t) => {
  const page = await visit(t, "test-programs.html#framed", NARROW);
  for (const [size, wanted] of [
    [NARROW, [12, 227, 228, 371]],
    [WIDE, [369, 530, 6, 113]],
    [NARROW, [12, 227, 228, 371]],
  ] as const) {
    await page.tab.resize(size.width, size.height);
    await page.lookUntil(`the sheet at ${wanted}`, (picture) => isNear(extent(picture, size), [...wanted]));
  }
});

for (const name of ["cube", "picking", "materials", "toon", "spikes", "still"]) {
  test(`${name} is whole in a narrow and in a very wide window`, withDemo(name), async (t) => {
    for (const size of [NARROW, { ...WIDE, height: 200 }]) {
      const page = await visitDemo(t, name, size);
      const edges = extent(await page.lookUntil("the subject", ({ colours }) => colours > 300), size);
      const [left = 0, right = 0, top = 0] = edges;
      assert.ok(left > 2 && right < size.width - 3 && top > 2 && right - left > 80, `it spans ${edges}`);
    }
  });
}

test("the sliders leave the cube in view on a phone", async (t) => {
  const page = await visit(t, "test-programs.html#sliders", PHONE);
  await page.centreIs([0, 0, 255]);
  // Folded, they draw no widget of the program's.
  await page.lookUntil("the sliders' title", ({ at }) => !isNear(at(300, 20), [0, 0, 0]));
  assert.deepEqual(await page.texts("title"), ["sliders"]);
});

test("a tap lights a shape in picking", withDemo("picking", FINGERS), async (t) => {
  const page = await visitDemo(t, "picking", PHONE);
  const isLit = ([red = 0, , blue = 0]: number[]) => red > 240 && red > blue;
  await page.lookUntil("the shapes", ({ colours }) => colours > 500);
  await page.tab.tap({ x: 180, y: 350 });
  await page.lookUntil("the middle one lit", ({ at }) => isLit(at(174, 356)));
  await page.tab.tap({ x: 52, y: 350 });
  await page.lookUntil("the other lit", ({ at }) => isLit(at(47, 356)) && !isLit(at(174, 356)));
});

test("a tap moves the rings in ripple", withDemo("ripple", FINGERS), async (t) => {
  // Its time stands still, so only input changes it.
  const prepare = () => {
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (draw) => request(() => draw(0));
  };
  const page = await visitDemo(t, "ripple", { ...PHONE, prepare });
  const before = await page.lookUntil("the picture", ({ colours }) => colours > 500);
  await page.tab.tap({ x: 60, y: 60 });
  const near = ({ at }: Picture) => [65, 75, 85, 95].flatMap((place) => at(place, place));
  await page.lookUntil("rings at the finger", (picture) => !isNear(near(picture), near(before), 15));
});

test(
  "Space and a click glaze the showroom's vase, and a pan does not",
  withDemo("showroom", WHOLE_MOUSE),
  async (t) => {
    const page = await visitDemo(t, "showroom");
    const seeGlaze = (name: string, x: number, isSo: (red: number, green: number) => boolean) =>
      page.lookUntil(`a ${name} vase at ${x}`, ({ at }) => {
        const samples = [110, 120, 130, 140, 150].map((y) => at(x, y));
        return samples.filter(([red = 0, green = 0]) => isSo(red, green)).length >= 3;
      });
    const isRed = (red: number, green: number) => red > 2 * green + 20;
    await seeGlaze("blue", 160, (red, green) => green > red + 20);
    await page.tab.press(" ");
    await seeGlaze("red", 160, isRed);
    await page.drag([MIDDLE, { x: 260, y: 120 }], "right");
    await seeGlaze("red", 260, isRed);
    await page.tab.holding("Shift", async () => {
      await page.drag([{ x: 260, y: 120 }, MIDDLE]);
      await seeGlaze("red", 160, isRed);
    });
    await page.drag([MIDDLE]);
    await seeGlaze("white", 160, (red, green) => green > 120 && red < green + 25);
  },
);
