// Opening a page of the site, as a visitor does, and seeing what it shows.

import assert from "node:assert/strict";
import path from "node:path";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { isAdvice, launch, SITE, serve } from "./chromium.ts";

/** The site is served from a sub-path, so that an absolute address in it fails. */
const PREFIX = "/some/where/";
const folders = new Map([
  [`${PREFIX}release/`, path.join(SITE, "../cube")],
  [PREFIX, SITE],
]);
export const BASE = (await serve(folders)) + PREFIX;

const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

interface Options extends BrowserContextOptions {
  /** What the console may say. Anything else fails the test. */
  complaint?: RegExp;
  /** Runs before the page is opened. */
  prepare?: (page: Page) => Promise<unknown>;
}

export async function visit(test: TestContext, address: string, options: Options = {}): Promise<Page> {
  const { complaint, prepare, ...settings } = options;
  const context = await browser.newContext({ viewport: { width: 320, height: 240 }, ...settings });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(`${error}`));
  page.on("console", (line) => ["error", "warning"].includes(line.type()) && complaints.push(line.text()));
  await context.route(
    (url) => !url.href.startsWith(BASE),
    (route) => {
      complaints.push(`a request left the site: ${route.request().url()}`);
      return route.abort();
    },
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(
      complaints.filter((text) => !isAdvice(text) && !complaint?.test(text)),
      [],
    );
  });
  await prepare?.(page);
  await page.goto(new URL(address, BASE).href);
  return page;
}

export interface Picture {
  png: Buffer;
  /** The pixel in the middle. */
  centre: number[];
  colours: number;
  isBlack: boolean;
}

/** What the screen shows where the canvas is. */
export async function look(page: Page): Promise<Picture> {
  const clip = await page.locator("canvas").boundingBox();
  assert.ok(clip, "the canvas is not shown");
  const png = await page.screenshot({ clip });
  const measured = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("no 2D canvas");
    context.drawImage(image, 0, 0);
    // The rim may hold a part of a pixel of the page.
    const colours = new Set(new Uint32Array(context.getImageData(2, 2, width - 4, height - 4).data.buffer));
    const centre = [...context.getImageData(width >> 1, height >> 1, 1, 1).data.slice(0, 3)];
    return { centre, colours: colours.size, isBlack: colours.size === 1 && centre.every((level) => level === 0) };
  }, png.toString("base64"));
  return { png, ...measured };
}

/** Looks again and again until the picture is as wanted. */
export async function lookUntil(page: Page, what: string, isSo: (picture: Picture) => boolean): Promise<Picture> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const picture = await look(page);
    if (isSo(picture)) return picture;
    assert.ok(Date.now() < deadline, `never saw ${what}; the centre is ${picture.centre}`);
    await page.waitForTimeout(50);
  }
}

export function centreIs(page: Page, rgb: number[]): Promise<Picture> {
  const isNear = (level: number, channel: number) => Math.abs(level - (rgb[channel] ?? 0)) <= 1;
  return lookUntil(page, `the colour ${rgb}`, ({ centre }) => centre.every(isNear));
}

export function notice(page: Page): Promise<string> {
  return page.locator(".trefoil-notice").innerText();
}
