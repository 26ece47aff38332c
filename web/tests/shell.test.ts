// What a program asks of its page, gamepads, and widgets. The programs are in `programs/src/controls.rs`.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Point } from "./browser.ts";
import type { Page } from "./page.ts";
import { told } from "./programs.ts";
import { browser, PHONE, visit } from "./visit.ts";

interface Shell {
  isLocked: boolean;
  isFull: boolean;
  /** How far the mouse has gone since it was locked. */
  moved: number[];
  mouse: number[];
}

interface Widget {
  at: Point;
  checked: boolean;
  presses: number;
  camera: number[];
}

function cursor(page: Page): Promise<string | undefined> {
  return page.tab.evaluate(() => document.querySelector("canvas")?.style.cursor);
}

test("the cursor is chosen and hidden", async (t) => {
  const page = await visit(t, "test-programs.html#shell");
  await told(page);
  for (const [key, name] of Object.entries({ g: "grab", h: "none" })) {
    await page.tab.press(key);
    await page.afterFrames(2);
    assert.equal(await cursor(page), name);
  }
});

test("a locked pointer gives its moves, is freed by the user or the program, and a click locks it again", async (t) => {
  const page = await visit(t, "test-programs.html#shell");
  await told(page);
  await page.drag([{ x: 100, y: 100 }]);
  await page.tab.press("l");
  await told<Shell>(page, { isLocked: true });
  await page.tab.mouse({ x: 130, y: 110 });
  await page.afterFrames(3);
  const {
    moved: [x = 0, y = 0],
  } = await told<Shell>(page, { isLocked: true });
  if (browser.hasWholeMouse) assert.notEqual(x, 0);
  assert.equal(await page.tab.evaluate(() => document.pointerLockElement?.id), "trefoil");
  // How far a driver's mouse moves while it is locked differs with the browser.
  await page.tab.evaluate(() => {
    document.pointerLockElement?.dispatchEvent(new PointerEvent("pointermove", { movementX: 500, movementY: -20 }));
  });
  await told<Shell>(page, { moved: [x + 500, y - 20], mouse: [100, 100] });

  await page.tab.press("Escape");
  await told<Shell>(page, { isLocked: false });
  assert.equal(await cursor(page), "default");
  await page.drag([{ x: 100, y: 100 }]);
  await told<Shell>(page, { isLocked: true });
  await page.tab.press("u");
  await told<Shell>(page, { isLocked: false });
});

test("a lock that is asked for at the start comes with the first click", async (t) => {
  const page = await visit(t, "test-programs.html?lock#shell");
  await told(page);
  await page.drag([{ x: 100, y: 100 }]);
  await told<Shell>(page, { isLocked: true });
});

test("the canvas fills the screen, and the program learns when the user ends that", async (t) => {
  const page = await visit(t, "test-programs.html#shell");
  await page.centreIs([0, 0, 255]);
  for (const leave of [() => page.tab.press("f"), () => page.tab.evaluate(() => document.exitFullscreen())]) {
    await page.tab.press("f");
    await told<Shell>(page, { isFull: true });
    assert.equal(await page.tab.evaluate(() => document.fullscreenElement?.id), "trefoil");
    await page.centreIs([0, 255, 0]);
    await leave();
    await told<Shell>(page, { isFull: false });
  }
  await page.centreIs([0, 0, 255]);
});

test("a gamepad wakes a program, which reads its sticks, triggers and buttons until it is unplugged", async (t) => {
  const page = await visit(t, "test-programs.html#gamepad");
  const plug = (axes: number[] | null, values: Record<number, number>) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: values[index] ?? 0, pressed: index in values }));
    const pad = axes && { id: "pad", index: 0, connected: true, mapping: "standard", axes, buttons };
    if (!pad) Object.assign(navigator.getGamepads()[0] ?? {}, { connected: false });
    Object.assign(navigator, { getGamepads: () => [pad] });
  };
  await told(page, { connected: false });
  await page.afterFrames(3);
  await page.tab.evaluate(plug, [0, 0, 0, 0], {});
  await page.tab.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await told(page, { connected: true });
  await page.tab.evaluate(plug, [0, 0, 0, 0], { 0: 1 });
  await told(page, { held: [true, false], presses: 1 });
  await page.tab.evaluate(plug, [1, 0, 0, -1], { 7: 1, 14: 1 });
  const [tilted, still] = [
    [
      [1, 0],
      [0, 1],
    ],
    [
      [0, 0],
      [0, 0],
    ],
  ];
  await told(page, { sticks: tilted, triggers: [0, 1], held: [false, true], presses: 1 });
  await page.tab.evaluate(plug, null, {});
  await told(page, { connected: false, sticks: still, triggers: [0, 0], held: [false, false] });
});

test("a click, a drag or the wheel on a widget does not reach the scene", async (t) => {
  const page = await visit(t, "test-programs.html#widget");
  await told(page);
  await page.afterFrames(5);
  const [{ at }, beside] = [await told<Widget>(page), { x: 280, y: 200 }];
  await page.drag([at]);
  await told<Widget>(page, { checked: true, presses: 0 });
  await page.tab.wheel(at, 100);
  await page.drag([at, beside]);
  await page.afterFrames(5);
  await page.drag([beside]);
  await told<Widget>(page, { checked: true, presses: 1, camera: [0, 0, 4] });
});

test("nor does a tap", { skip: !browser.hasTouch && "its driver has no fingers" }, async (t) => {
  const page = await visit(t, "test-programs.html#widget", PHONE);
  await told(page);
  await page.afterFrames(5);
  await page.tab.tap((await told<Widget>(page)).at);
  await told<Widget>(page, { checked: true, presses: 0 });
  await page.tab.tap({ x: 280, y: 500 });
  await told<Widget>(page, { checked: true, presses: 1 });
});
