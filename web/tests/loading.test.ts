// A page goes on responding while files arrive and shaders compile. The programs are in `programs/src/loading.rs`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { pack } from "../playground/page/link.ts";
import { until } from "./browser.ts";
import type { Page } from "./page.ts";
import { DESKTOP, GREEN as GREEN_SHADER, VERTEX } from "./playground.ts";
import { served, visit } from "./visit.ts";

declare global {
  /** Whether what is slow is kept from ending, how often it was asked for, and how often the page stood still for it. */
  var slow: { isHeld: boolean; asked: number; blocked: number };
}

const [GREEN, BLUE] = [
  [0, 255, 0],
  [0, 0, 255],
];

function slowModel(): void {
  globalThis.slow = { isHeld: true, asked: 0, blocked: 0 };
  const { fetch } = globalThis;
  globalThis.fetch = async (address) => {
    while (slow.isHeld && `${address}`.endsWith(".glb")) {
      slow.asked++;
      await new Promise(requestAnimationFrame);
    }
    return fetch(address);
  };
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function () {
    slow.blocked++;
    send.call(this);
  };
}

/** KHR_parallel_shader_compile, whether or not the driver has it. No program is ready when it is first asked about. */
function slowCompiler(): void {
  globalThis.slow = { isHeld: true, asked: 0, blocked: 0 };
  const [NAME, COMPLETION_STATUS_KHR] = ["KHR_parallel_shader_compile", 0x91b1];
  const [seen, ready] = [new Set<WebGLProgram>(), new Set<WebGLProgram>()];
  const { getSupportedExtensions, getProgramParameter, LINK_STATUS } = WebGL2RenderingContext.prototype;
  const getExtension: (name: string) => unknown = WebGL2RenderingContext.prototype.getExtension;
  Object.assign(WebGL2RenderingContext.prototype, {
    getSupportedExtensions(this: WebGL2RenderingContext) {
      return [...(getSupportedExtensions.call(this) ?? []), NAME];
    },
    getExtension(this: WebGL2RenderingContext, name: string) {
      return name === NAME ? { COMPLETION_STATUS_KHR } : getExtension.call(this, name);
    },
    getProgramParameter(this: WebGL2RenderingContext, program: WebGLProgram, name: number) {
      if (name === LINK_STATUS && !ready.has(program)) slow.blocked++;
      if (name !== COMPLETION_STATUS_KHR) return getProgramParameter.call(this, program, name);
      slow.asked++;
      if (seen.has(program) && !slow.isHeld) ready.add(program);
      seen.add(program);
      return ready.has(program);
    },
  });
  HTMLAnchorElement.prototype.click = function () {
    document.body.append(Object.assign(document.createElement("output"), { value: this.href, hidden: true }));
  };
}

function plainCompiler(): void {
  const { getSupportedExtensions } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this)?.filter((name) => name !== "KHR_parallel_shader_compile") ?? null;
  };
}

const hold = (page: Page, isHeld: boolean) =>
  page.tab.evaluate((isHeld) => void Object.assign(slow, { isHeld, asked: 0 }), isHeld);
const seeItWait = (page: Page) => until("a wait", () => page.tab.evaluate(() => slow.asked > 5));
const blocked = (page: Page) => page.tab.evaluate(() => slow.blocked);
const loaded = (page: Page) => until("the end of loading", async () => !(await page.texts(".trefoil-status")).length);
const assets = () => [...served.keys()].filter((name) => name.includes("assets/")).sort();

test("a page fetches the files that its program declares, and no other program's", async (t) => {
  await loaded(await visit(t, "test-programs.html#handled-error"));
  const folder = "web/tests/programs/assets";
  assert.deepEqual(assets(), ["assets/red_panda.glb", `${folder}/tint.glsl`, `${folder}/tinted.frag`]);
  await loaded(await visit(t, "cube.html"));
  assert.deepEqual(assets(), []);
});

test("the page says that it is loading until a file has come, and no read holds it up", async (t) => {
  const page = await visit(t, "test-programs.html#files", { prepare: slowModel });
  await seeItWait(page);
  assert.deepEqual(await page.texts(".trefoil-status"), ["Loading…"]);
  await hold(page, false);
  await page.centreIs([255, 255, 0]);
  assert.equal(await page.text("title", "bytes"), `${served.get("assets/red_panda.glb")?.length} bytes`);
  assert.equal(await blocked(page), 0);
});

test("a lit scene never waits on the compiler, and its first picture is the whole one", async (t) => {
  const plain = await visit(t, "test-programs.html#lit", { prepare: plainCompiler });
  await loaded(plain);
  const whole = await plain.lookUntil("the scene", ({ colours }) => colours > 500);

  const page = await visit(t, "test-programs.html#lit", { prepare: slowCompiler });
  await seeItWait(page);
  assert.deepEqual(await page.texts(".trefoil-status"), ["Loading…"]);
  await hold(page, false);
  await loaded(page);
  assert.ok((await page.look()).pixels.equals(whole.pixels));
  assert.equal(await blocked(page), 0);
});

test("a target, a probe, a screenshot and keys all outlast a wait for the compiler", async (t) => {
  const page = await visit(t, "test-programs.html#once", { prepare: slowCompiler });
  await seeItWait(page);
  await page.tab.press("a");
  await page.afterFrames(3);
  assert.deepEqual(await page.texts("title, output"), ["frame 0, typed , read []"]);
  await hold(page, false);
  await page.text("title", "typed a, read [0.0, 1.0, 0.0, 1.0]");
  await page.centreIs(GREEN);
  const shots = (await page.texts("output")).map((url) =>
    PNG.sync.read(Buffer.from(url.split(",")[1] ?? "", "base64")),
  );
  assert.deepEqual(
    shots.map(({ data }) => [...data.subarray(0, 3)]),
    [GREEN],
  );
});

test("the last picture stays while a later shader compiles, and then the program rests", async (t) => {
  const page = await visit(t, "test-programs.html#once", { prepare: slowCompiler });
  await hold(page, false);
  await loaded(page);
  await hold(page, true);
  await page.tab.press("b");
  await seeItWait(page);
  assert.deepEqual((await page.look()).centre, GREEN);
  await hold(page, false);
  await page.centreIs(BLUE);
  await page.afterFrames(3);
  const title = await page.text("title");
  await page.afterFrames(5);
  assert.equal(await page.text("title"), title);
});

test("a shader that fails in the background is explained, and drawn in magenta", async (t) => {
  const page = await visit(t, "test-programs.html#broken-shader", { prepare: slowCompiler, complaint: /tnit/ });
  await seeItWait(page);
  await hold(page, false);
  assert.match(await page.notice(), /`tnit`[\s\S]*:3:/);
  await loaded(page);
  await page.tab.evaluate(() => document.querySelector(".trefoil-notice")?.remove());
  await page.centreIs([255, 0, 255]);
});

test("an edit that is made while the last one compiles gets its own message", async (t) => {
  const page = await visit(t, "cube.html", { width: 900, height: 560, prepare: slowCompiler, complaint: /tnit/ });
  const editor = ".editable[data-file$='cube.frag']";
  await hold(page, false);
  await loaded(page);
  await hold(page, true);
  await page.retype(editor, "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
  await seeItWait(page);
  await page.retype(editor, "void main() {\n  gl_FragColor = tnit;\n}");
  await hold(page, false);
  await page.text(".message", "cube.frag:2:");
});

test("a context that is lost during a wait comes back with a picture", async (t) => {
  const page = await visit(t, "test-programs.html#handled-error", { prepare: slowCompiler });
  await seeItWait(page);
  await page.tab.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const extension = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    canvas?.addEventListener("webglcontextlost", () => setTimeout(() => extension?.restoreContext()));
    extension?.loseContext();
  });
  await hold(page, false);
  await page.centreIs(GREEN);
  await loaded(page);
});

test("the playground tries each edit without holding the page up", async (t) => {
  const link = await pack({ vertex: VERTEX, fragment: GREEN_SHADER, shape: "cube", uniforms: [] });
  const page = await visit(t, `playground.html#${link}`, { ...DESKTOP, prepare: slowCompiler });
  await hold(page, false);
  await page.centreIs(GREEN);
  await hold(page, true);
  await page.retype("#fragment", "void main() { for (int i = 0; i < 2; i++) gl_FragColor = vec4(0, 0, i, 1); }");
  await seeItWait(page);
  assert.deepEqual((await page.look()).centre, GREEN);
  await hold(page, false);
  await page.centreIs(BLUE);
  assert.equal(await blocked(page), 0);
});
