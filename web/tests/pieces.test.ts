// Text, lines, effects and lights in WebGL, which refuses much that other drivers allow. The scenes are in
// `programs/src/pieces.rs`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isNear, type Page, type Pixel } from "./page.ts";
import { BLACK, BLUE, GREEN, RED, tellContext, WHITE } from "./programs.ts";
import { visit } from "./visit.ts";

function paintPage(page: Page, colour: string): Promise<void> {
  return page.tab.evaluate((colour) => document.documentElement.style.setProperty("background", colour), colour);
}

function isBetween(level: number | undefined, least: number, most: number): boolean {
  return level !== undefined && level > least && level < most;
}

test("a page shows through a transparent canvas, and no edge has a dark fringe", async (t) => {
  for (const query of ["", "?passes"]) {
    const page = await visit(t, `test-programs.html${query}#transparent`);
    await paintPage(page, "blue");
    const onBlue = await page.pixelsAre([
      [10, 230, BLUE],
      [60, 60, WHITE],
      [160, 60, WHITE],
      [160, 180, [128, 0, 127]],
    ]);
    assert.ok(onBlue.colours > 20, "the edges are not smooth");
    await paintPage(page, "white");
    const { pixels } = await page.pixelsAre([
      [10, 230, WHITE],
      [160, 180, [255, 127, 127]],
    ]);
    const darkest = pixels.subarray(0, pixels.length / 2).reduce((least, level) => Math.min(least, level));
    assert.ok(darkest >= 253, `white on white has an edge of ${darkest}`);
  }
});

test("text is drawn on the screen, in the scene and solid", async (t) => {
  const page = await visit(t, "test-programs.html#text");
  const letter = (x: number, rgb: number[]): Pixel[] => [
    [x - 31, 90, rgb],
    [x + 31, 150, rgb],
    [x, 118, rgb],
    [x, 90, BLACK],
    [x, 150, BLACK],
  ];
  await page.pixelsAre([...letter(60, RED), ...letter(160, GREEN), ...letter(260, BLUE)]);
});

test("lines have their width, caps and dashes", async (t) => {
  const page = await visit(t, "test-programs.html#lines");
  await page.pixelsAre([
    [160, 32, RED],
    [160, 28, BLACK],
    [52, 40, RED],
    [51, 31, BLACK],
    [85, 120, RED],
    [135, 120, BLACK],
    [185, 120, RED],
    [57, 120, BLACK],
    [160, 218, RED],
    [160, 222, BLACK],
  ]);
});

test("crossing veils are blended in each pixel's own order", async (t) => {
  const page = await visit(t, "test-programs.html#crossing");
  await page.pixelsAre([
    [120, 120, [128, 0, 64]],
    [200, 120, [64, 0, 128]],
  ]);
});

test("occlusion darkens a crease, and nothing else", async (t) => {
  const page = await visit(t, "test-programs.html#occlusion");
  const { at } = await page.pixelsAre([
    [160, 20, WHITE],
    [160, 220, WHITE],
  ]);
  assert.ok(isBetween(at(160, 122)[0], 80, 235), `the crease is ${at(160, 122)}`);
});

test("depth of field blurs what is out of focus", async (t) => {
  const page = await visit(t, "test-programs.html#focus");
  const { at } = await page.pixelsAre([
    [80, 72, WHITE],
    [80, 67, BLACK],
    [240, 120, WHITE],
  ]);
  assert.ok(isBetween(at(240, 67)[0], 60, 220) && isBetween(at(240, 72)[0], 120, 245), `${at(240, 67)} ${at(240, 72)}`);
});

test("a lamp blooms on linear light, an outline is drawn, and a table inverts both", async (t) => {
  const page = await visit(t, "test-programs.html#passes");
  const { at } = await page.pixelsAre([
    [160, 120, BLACK],
    [60, 120, [0, 255, 255]],
    [284, 120, [255, 0, 255]],
  ]);
  assert.ok(isBetween(at(60, 94)[0], -1, 180), `beside the lamp it is ${at(60, 94)}`);
  assert.equal(at(160, 94)[1], 255);
});

test("a mirror shows what is behind the camera", async (t) => {
  const page = await visit(t, "test-programs.html#mirror");
  await page.pixelsAre([
    [116, 120, RED],
    [204, 120, GREEN],
    [160, 120, BLACK],
  ]);
});

test("a contact shadow falls on the page", async (t) => {
  const page = await visit(t, "test-programs.html#contact");
  await paintPage(page, "white");
  const { at } = await page.pixelsAre([
    [160, 100, RED],
    [20, 220, WHITE],
  ]);
  assert.ok(isBetween(at(160, 135)[0], 40, 180), `the shadow is ${at(160, 135)}`);
});

test("the sky is blue, and lights a ball from the sun's side and from all around", async (t) => {
  const page = await visit(t, "test-programs.html#sky");
  const { at } = await page.lookUntil("the sky", ({ colours }) => colours > 500);
  const [[red = 0, , blue = 0], [sunny = 0], [shady = 0]] = [at(160, 10), at(195, 105), at(115, 125)];
  assert.ok(blue > red + 30 && sunny > shady + 30 && shady > 40, `${[red, blue, sunny, shady]}`);
});

test("a softbox, a spot light's map and a probe each give their own colour", async (t) => {
  const page = await visit(t, "test-programs.html#lights");
  // A wall that sees little but a softbox of half a nit is half as bright as white.
  await page.pixelsAre(
    [
      [80, 120, [187, 0, 255]],
      [240, 120, [0, 255, 255]],
      [300, 20, BLUE],
    ],
    8,
  );
});

test("all the pieces draw together, and draw the same after the context is lost", async (t) => {
  const page = await visit(t, "test-programs.html#together");
  const { pixels, at } = await page.lookUntil("the scene", ({ colours }) => colours > 2000);
  const [red = 0, green = 0] = at(150, 120);
  assert.ok(green < red - 30 && !isNear(at(150, 120), [255, 0, 255]), `the inverted veil is ${at(150, 120)}`);
  await page.tab.evaluate(tellContext, "loseContext");
  await page.tab.resize(240, 240);
  await page.tab.evaluate(tellContext, "restoreContext");
  await page.afterFrames(2);
  await page.tab.resize(320, 240);
  await page.lookUntil("the same scene", (picture) => picture.pixels.equals(pixels));
});
