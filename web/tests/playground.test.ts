import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pack } from "../playground/page/link.ts";
import { DESKTOP, drop, GREEN, markedLines, open, plain, type, VERTEX } from "./playground.ts";
import { PHONE, visit } from "./visit.ts";

test("the playground opens on a picture with sliders, and fits a phone", async (t) => {
  const page = await visit(t, "playground.html", PHONE);
  await page.lookUntil("the first sketch", ({ colours }) => colours > 500);
  assert.deepEqual(await page.texts("#sliders span"), ["ripple", "bands"]);
  assert.ok(await page.fits(PHONE.width));
});

test("an edit is drawn, and a mistake is shown at its line while the last picture stays", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await type(page, "fragment", "void main() {\n  gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0);\n}");
  await page.centreIs([0, 0, 255]);

  await type(page, "fragment", "void main() {\n  // 明るさ\n  float level = 1;\n  gl_FragColor = vec4(level);\n}");
  assert.deepEqual(await markedLines(page, "fragment"), [3]);
  assert.match(await page.text("#mistakes"), /1\.0/);
  assert.deepEqual((await page.look()).centre, [0, 0, 255]);

  await type(page, "fragment", GREEN);
  await page.centreIs([0, 255, 0]);
  assert.deepEqual(await page.texts("#mistakes"), [""]);
  await type(page, "vertex", "void main() {\n  gl_Position = vec4(positon, 1.0);\n}");
  assert.deepEqual(await markedLines(page, "vertex"), [2]);
});

test("a link reopens the shaders, the shape and the sliders", async (t) => {
  const fragment = "uniform float red; // 0..1\n// é 色\nvoid main() { gl_FragColor = vec4(red, 0.0, 1.0, 1.0); }";
  const page = await open(t, GREEN);
  await type(page, "fragment", fragment);
  await page.fill("#shape", "sphere");
  await page.fill("input[name=red]", "0.2");
  const picture = await page.centreIs([51, 0, 255]);
  await page.click("#copy");
  await page.text("#status");

  const reopened = await visit(t, await page.tab.evaluate(() => location.href), DESKTOP);
  await reopened.lookUntil("the same picture", ({ pixels }) => pixels.equals(picture.pixels));
  assert.deepEqual(await reopened.texts("#fragment .cm-line"), fragment.split("\n"));
});

test("a click probes the pixel under it", async (t) => {
  const page = await open(
    t,
    "void main() {\n  vec2 p = vec2(0.25, -0.5);\n  p *= 2.0;\n  gl_FragColor = vec4(1.0);\n}",
  );
  await page.centreIs([255, 255, 255]);
  const probed = (text: string) => page.text("#probed", text);
  await page.click("canvas");
  await probed("gl_FragColor = vec4(1");
  await page.fill("#expression", "p");
  await page.fill("#line", "2");
  await page.click("canvas");
  await probed("p = vec2(0.25, -0.5)");
});

test("a click shows the values beside their lines, with a slider over the steps", async (t) => {
  const lines = [
    "void main() {",
    "  float sum = 0.0;",
    "  for (int i = 1; i <= 3; i++) sum += float(i);",
    "  float root = sqrt(sum - gl_FragCoord.x);",
    "  gl_FragColor = vec4(1.0);",
    "}",
  ];
  const page = await open(t, lines.join("\n"));
  await page.centreIs([255, 255, 255]);
  await page.click("canvas");
  await page.text("#trace [name=mark]", "the first NaN comes from `sqrt(sum - gl_FragCoord.x)`");
  assert.match(await page.text("#fragment .traced"), /float root.*root = NaN/);
  assert.deepEqual(await page.texts("#fragment .value"), ["sum = 0.0", "sum = 6.0", "i = 4", "root = NaN"]);

  await page.fill("#trace input", "5");
  assert.deepEqual(await page.texts("#fragment .value"), ["sum = 0.0", "i = 2", "sum = 3.0"]);
  await page.click("#trace [name=next]");
  await page.text("#trace output", "6 of 10");
  await page.text("#fragment .value", "i = 3");

  await type(page, "fragment", GREEN);
  assert.deepEqual(await page.texts("#fragment .value, #trace:not([hidden])"), []);
});

test("a dropped model wears the shaders, and a broken one says why", async (t) => {
  const page = await open(t, GREEN);
  const cube = await page.centreIs([0, 255, 0]);
  await drop(page, "<img src=x>.glb", Buffer.from("not a model"));
  await page.text("#status", "<img src=x>.glb");
  assert.ok((await page.look()).pixels.equals(cube.pixels));

  await drop(page, "panda.glb", fs.readFileSync(path.join(import.meta.dirname, "../../assets/red_panda.glb")));
  await page.lookUntil("the model", ({ pixels, centre }) => !pixels.equals(cube.pixels) && `${centre}` === "0,255,0");
  assert.deepEqual(await page.texts("img[src=x]"), []);
});

/** Buffer A counts up to `LIMIT` in its alpha, which the Image shows as red. Green is from `iChannel1`. */
function shadertoy(...media: object[]): string {
  const buffer = { channel: 0, type: "buffer", id: "4dXGR8" };
  const tab = (colour: string) => `void mainImage(out vec4 o, vec2 p) {\n  float a = LAST.a;\n  o = ${colour};\n}`;
  const renderpass = [
    { type: "image", code: tab("vec4(a / 1000.0, texture(iChannel1, p).g, 0, 0)"), inputs: [buffer, ...media] },
    { type: "common", code: "#define LAST texelFetch(iChannel0, ivec2(p), 0)\n#define LIMIT 400.0" },
    { type: "buffer", name: "Buf A", code: tab("vec4(0, 0, 1, min(a + 100.0, LIMIT))"), inputs: [buffer] },
  ];
  return JSON.stringify([{ info: { name: "counting" }, renderpass }]);
}

test("Shadertoy's JSON is dropped, edited by its tabs, looked into and linked", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await drop(page, "counting.json", Buffer.from(`\ufeff${shadertoy()}`));
  await page.centreIs([102, 0, 0]);
  assert.deepEqual(await page.texts("#tab option"), ["Image", "Common", "Buffer A"]);

  await page.fill("#tab", "Common");
  await type(page, "fragment", "#define LAST texelFetch(iChannel0, ivec2(p), 0)\nconst float LIMIT = 800;");
  await page.text("#mistakes", "Common:2:");
  assert.deepEqual([await markedLines(page, "fragment"), (await page.look()).centre], [[2], [102, 0, 0]]);
  await type(page, "fragment", "#define LAST texelFetch(iChannel0, ivec2(p), 0)\nconst float LIMIT = 800.0;");
  await page.centreIs([204, 0, 0]);

  await page.fill("#tab", "Buffer A");
  await page.click("#show");
  await page.centreIs([0, 0, 255]);
  await page.click("canvas");
  await page.text("#probed", "o = vec4(0.0, 0.0, 1.0, 800.0)");
  await page.text("#fragment .cm-content", "a = 800.0");

  await page.click("#copy");
  await page.text("#status", "cop");
  const reopened = await visit(t, await page.tab.evaluate(() => location.href), DESKTOP);
  await reopened.centreIs([204, 0, 0]);
  await reopened.fill("#shape", "cube");
  await reopened.centreIs([0, 255, 0]);
});

test("pasted JSON has a stand-in for the site's picture, until that is dropped", async (t) => {
  const link = await pack({ vertex: VERTEX, fragment: GREEN, shape: "cube", uniforms: [] });
  const page = await visit(t, `playground.html#${link}`, { ...DESKTOP, complaint: /stands in/ });
  await type(page, "fragment", shadertoy({ channel: 1, type: "texture", filepath: "/media/a/wood.png" }));
  await page.text("#notes", "stands in for /media/a/wood.png");
  await page.lookUntil("the stand-in", ({ centre: [red, green = 0] }) => red === 102 && green > 0 && green < 250);

  await drop(page, "wood.png", plain(255, 255, 255));
  await page.centreIs([102, 255, 0]);
});

test("text from a link stays text", async (t) => {
  const markup = '</pre></div><b id="injected">bold</b>';
  const page = await open(t, `${markup}\n${GREEN}`, markup);
  await page.text("#mistakes", markup);
  assert.deepEqual(await page.texts("#injected"), []);
});

test("a damaged or oversized link says so, until a good one is opened", async (t) => {
  const damaged = await visit(t, "playground.html#eJyrVipLL", DESKTOP);
  await damaged.text("#status", "damaged");
  await damaged.tab.evaluate(
    (link) => location.assign(`#${link}`),
    await pack({ vertex: VERTEX, fragment: GREEN, shape: "cube", uniforms: [] }),
  );
  await damaged.centreIs([0, 255, 0]);
  assert.deepEqual(await damaged.texts("#status"), [""]);
  const oversized = await open(t, " ".repeat(2_000_000));
  await oversized.text("#status", "more than 1 MB");
});

test("a link of the first release opens whole", async (t) => {
  const link = fs.readFileSync(path.join(import.meta.dirname, "../tests/playground-1.link"), "utf8").trim();
  const page = await visit(t, `playground.html#${link.replace(/.*#/, "")}`, DESKTOP);
  await page.text("#sliders", "invert");
  const read = () =>
    Array.from(document.querySelectorAll<HTMLInputElement>("#shape, #sliders input"), (it) => it.value);
  assert.deepEqual(await page.tab.evaluate(read), ["torus", "0.6", "7", "#2080c0", "on"]);
  await page.text("#vertex .cm-line", "Other scripts survive: é 色");
  const isBlue = (at: number, pixels: Buffer) => (pixels[at + 2] ?? 0) > 150 && (pixels[at] ?? 0) < 40;
  await page.lookUntil("the torus", ({ pixels }) => pixels.some((_, at) => at % 4 === 0 && isBlue(at, pixels)));
});
