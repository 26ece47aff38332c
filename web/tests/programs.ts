// Pages around the programs of `programs/src`, and what those programs tell.

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { until } from "./browser.ts";
import type { Page } from "./page.ts";

/** A page of a user's own, around this canvas. */
export function ownPage(canvas: string, program = "test-programs"): Record<string, string> {
  const script = `<script type="module" src="trefoil.js" data-program="${program}"></script>`;
  const head = '<!doctype html><link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">';
  return { "own.html": `${head}<body>${canvas}${script}` };
}

/** Waits until the JSON that a program has made the page's title has these values, and gives all of it. */
export function told<T extends object>(page: Page, wanted: Partial<T> = {}): Promise<T> {
  let last: T | undefined;
  const attempt = async () => {
    last = JSON.parse(await page.text("title", "{")) as T;
    return isDeepStrictEqual({ ...last, ...wanted }, last) && last;
  };
  return until(JSON.stringify(wanted), attempt).catch((error: Error) =>
    assert.fail(`${error.message}; the program says ${JSON.stringify(last)}`),
  );
}

export const [BLACK, WHITE] = [
  [0, 0, 0],
  [255, 255, 255],
];
export const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

/** Runs in the page. A lost context gives no extensions, so the canvas keeps this one. */
export function tellContext(order: "loseContext" | "restoreContext"): Promise<unknown> {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement & { lose?: WEBGL_lose_context | null };
  canvas.lose ??= canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
  const event = order === "loseContext" ? "webglcontextlost" : "webglcontextrestored";
  const heard = new Promise((resolve) => canvas.addEventListener(event, () => setTimeout(resolve), { once: true }));
  canvas.lose?.[order]();
  return heard;
}
