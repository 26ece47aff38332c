// Reading a page, working it, and seeing what its canvas shows.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { type Point, type Tab, until } from "./browser.ts";

export interface Picture {
  pixels: Buffer;
  /** The pixel in the middle. */
  centre: number[];
  /** The pixel so many CSS pixels from the left and the top. */
  at(x: number, y: number): number[];
  colours: number;
  isBlack: boolean;
}

export type Pixel = [x: number, y: number, rgb: number[]];

/** Whether two colours are the same, but for rounding. */
export function isNear(found: number[], wanted: number[], slack = 1): boolean {
  return found.every((level, channel) => Math.abs(level - (wanted[channel] ?? 0)) <= slack);
}

export class Page {
  constructor(readonly tab: Tab) {}

  /** The text of each element that matches. */
  texts(selector: string): Promise<string[]> {
    const read = (selector: string) => Array.from(document.querySelectorAll(selector), (it) => it.textContent ?? "");
    return this.tab.evaluate(read, selector);
  }

  /** Waits for an element that has `part` in its text, and gives all of that text. */
  async text(selector: string, part = ""): Promise<string> {
    const find = async () => (await this.texts(selector)).find((text) => text.includes(part));
    return until(`\`${part}\` in ${selector}`, find).catch(async (error: Error) => {
      assert.fail(`${error.message}; it has ${JSON.stringify(await this.texts(selector))}`);
    });
  }

  /** Waits for an element, scrolls to it, and gives its middle. */
  middleOf(selector: string): Promise<Point> {
    const find = (selector: string) => {
      const element = document.querySelector(selector);
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    return until(selector, () => this.tab.evaluate(find, selector));
  }

  async click(selector: string): Promise<void> {
    await this.drag([await this.middleOf(selector)]);
  }

  /** Presses a button at the first point, and lets it go at the last. */
  async drag(points: Point[], button?: "right"): Promise<void> {
    for (const action of [...points.slice(0, 1), "down", ...points.slice(1), "up"] as const) {
      await this.tab.mouse(action, button);
    }
  }

  /** Selects all the text of an editor, and pastes over it. */
  async retype(editor: string, text: string): Promise<void> {
    await this.click(`${editor} .cm-line`);
    await this.tab.press("Control", "a");
    const paste = (text: string) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      document.activeElement?.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
    };
    await this.tab.evaluate(paste, text);
  }

  /** Whether all of an element is on the screen, with nothing over its middle. */
  shows(selector: string): Promise<boolean> {
    const isShown = (selector: string) => {
      const element = document.querySelector(selector);
      const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
      const isOnTop = element?.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      return height > 0 && y >= -1 && y + height <= innerHeight + 1 && isOnTop === true;
    };
    return this.tab.evaluate(isShown, selector);
  }

  /** Loads another address in this tab, or with none this one again, and waits for that. */
  async go(address?: string): Promise<void> {
    const leave = (address: string | null) => {
      document.body.dataset.left = "";
      setTimeout(() => (address ? location.assign(address) : location.reload()));
    };
    await this.tab.evaluate(leave, address ?? null);
    const hasArrived = () => document.readyState === "complete" && !("left" in document.body.dataset);
    // A page that is being left answers with an error.
    await until("the next page", () => this.tab.evaluate(hasArrived).catch(() => false));
  }

  /** Gives a field or a menu a value, and tells the page. */
  async fill(selector: string, value: string): Promise<void> {
    await this.middleOf(selector);
    const set = (selector: string, value: string) => {
      const field = Object.assign(document.querySelector(selector) as Element, { value });
      for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
    };
    await this.tab.evaluate(set, selector, value);
  }

  async afterFrames(count: number): Promise<void> {
    for (let frame = 0; frame < count; frame++) {
      await this.tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
    }
  }

  /** What the screen shows where the canvas is, or another element. */
  async look(selector = "canvas"): Promise<Picture> {
    const measure = (selector: string) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      if (!box?.width) return null;
      const [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
      return [Math.max(box.x, 0), Math.max(box.y, 0), right, bottom, 1].map((edge) => edge * devicePixelRatio);
    };
    const edges = await until("a canvas", () => this.tab.evaluate(measure, selector));
    const [left = 0, top = 0, right = 0, bottom = 0] = edges.map(Math.round);
    // The rim may hold a part of a pixel of the page.
    const inside = new PNG({ width: right - left - 4, height: bottom - top - 4 });
    const { width, height, data: pixels } = inside;
    PNG.bitblt(PNG.sync.read(await this.tab.screenshot()), inside, left + 2, top + 2, width, height);
    const colours = new Set(new Uint32Array(Uint8Array.from(pixels).buffer)).size;
    const pixel = (x: number, y: number) => [...pixels.subarray(4 * (width * y + x)).subarray(0, 3)];
    const [centre, ratio] = [pixel(width >> 1, height >> 1), edges[4] ?? 1];
    const at = (x: number, y: number) => pixel(Math.floor(x * ratio) - 2, Math.floor(y * ratio) - 2);
    return { pixels, centre, at, colours, isBlack: colours === 1 && centre.every((level) => level === 0) };
  }

  /** Looks again and again until the picture is as wanted. */
  lookUntil(what: string, isSo: (picture: Picture) => boolean, selector?: string): Promise<Picture> {
    let last: Picture | undefined;
    const attempt = async () => {
      last = await this.look(selector);
      return isSo(last) && last;
    };
    return until(what, attempt).catch((error: Error) => assert.fail(`${error.message}; the centre is ${last?.centre}`));
  }

  centreIs(rgb: number[], selector?: string): Promise<Picture> {
    return this.lookUntil(`the colour ${rgb}`, ({ centre }) => isNear(centre, rgb), selector);
  }

  /** Waits until the canvas has each colour at its place. */
  async pixelsAre(wanted: Pixel[], slack = 2): Promise<Picture> {
    let wrong: string[] = [];
    const attempt = async () => {
      const picture = await this.look();
      const misses = wanted.filter(([x, y, rgb]) => !isNear(picture.at(x, y), rgb, slack));
      wrong = misses.map(([x, y, rgb]) => `${picture.at(x, y)} at ${x},${y}, not ${rgb}`);
      return wrong.length === 0 && picture;
    };
    return until("the pixels", attempt).catch((error: Error) => assert.fail(`${error.message}: ${wrong.join("; ")}`));
  }

  notice(): Promise<string> {
    return this.text(".trefoil-notice");
  }

  /** Whether it is no wider than its screen, which is `width` wide. */
  async fits(width: number): Promise<boolean> {
    return (await this.tab.evaluate(() => document.documentElement.scrollWidth)) <= width;
  }
}
