// Headless Chromium, through Playwright.

import fs from "node:fs";
import path from "node:path";
import * as playwright from "playwright-core";
import type { Browser, Point, Screen, Tab } from "./browser.ts";

/** Chromium's advice about speed, and its note that a context was given up. */
const ADVICE = /GPU stall due to ReadPixels|Synchronous XMLHttpRequest|CONTEXT_LOST_WEBGL: loseContext/;

/** Chromium from `CHROMIUM` or the PATH, drawing with Mesa's software driver. */
export function launch(...flags: string[]): Promise<playwright.Browser> {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const installed = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? installed;
  if (!executablePath) throw new Error("Chromium is not on the PATH; install it, or name it in CHROMIUM");
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const mesa = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];
  return playwright.chromium.launch({
    executablePath,
    args: [...offline, ...mesa, ...flags],
    env: { ...process.env, EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
  });
}

export async function chromium(): Promise<Browser> {
  const browser = await launch();
  return {
    hasTouch: true,
    hasWholeMouse: true,
    swipesScroll: true,
    open: (address, screen) => open(browser, address, screen),
    close: () => browser.close(),
  };
}

async function open(browser: playwright.Browser, address: string, screen: Screen): Promise<Tab> {
  const { width, height, pixelRatio: deviceScaleFactor = 1, isPhone = false } = screen;
  const viewport = { width, height };
  const page = await browser.newPage({ viewport, deviceScaleFactor, hasTouch: isPhone, isMobile: isPhone });
  const log: string[] = [];
  page.on("console", (line) => ["error", "warning"].includes(line.type()) && log.push(line.text()));
  await page.goto(address);
  return {
    evaluate: (code, ...args) => page.evaluate(`(${code})(...${JSON.stringify(args)})`),
    screenshot: () => page.screenshot(),
    resize: (width, height) => page.setViewportSize({ width, height }),
    mouse: (action, button) =>
      typeof action === "string" ? page.mouse[action]({ button }) : page.mouse.move(action.x, action.y),
    async wheel({ x, y }, pixels) {
      await page.mouse.move(x, y);
      await page.mouse.wheel(0, pixels);
    },
    press: (...keys) => page.keyboard.press(keys.join("+")),
    async holding(key, work) {
      await page.keyboard.down(key);
      await work().finally(() => page.keyboard.up(key));
    },
    tap: ({ x, y }) => page.touchscreen.tap(x, y),
    async swipe(from, to) {
      const session = await page.context().newCDPSession(page);
      const fingers = (points: Point[]) => points.map((point, id) => ({ ...point, id }));
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(from) });
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(to) });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    },
    takeLog: () => log.splice(0).filter((line) => !ADVICE.test(line)),
    close: () => page.close(),
  };
}
