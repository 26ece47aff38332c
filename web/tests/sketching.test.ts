// Making something in the playground, and keeping it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { pack } from "../playground/page/link.ts";
import { until } from "./browser.ts";
import type { Picture } from "./page.ts";
import { DESKTOP, drop, GREEN, open, plain, square, type, VERTEX } from "./playground.ts";
import { PHONE, visit } from "./visit.ts";

const SAMPLING = "uniform sampler2D photo;\nvoid main() { gl_FragColor = texture2D(photo, vec2(0.1)); }";

/** The share of the pixels that are pure green. */
function green({ pixels }: Picture): number {
  return (
    new Uint32Array(Uint8Array.from(pixels).buffer).filter((pixel) => pixel === 0xff00ff00).length / (pixels.length / 4)
  );
}

test("a sampler gets a control, and the picture that is dropped", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await drop(page, "photo.png", plain(255, 0, 0));
  await page.text("#status", "uniform sampler2D");
  await type(page, "fragment", SAMPLING);
  await page.text("#sliders", "photoChoose a picture");
  await drop(page, "photo.png", plain(255, 128, 0));
  await page.centreIs([255, 128, 0]);
  await drop(page, "photo.png", plain(0, 128, 255));
  await page.centreIs([0, 128, 255]);
  await page.go();
  await page.centreIs([0, 128, 255]);
});

test("nothing is lost by a reload just after typing, or by leaving", async (t) => {
  const page = await open(t, GREEN, "knot");
  await page.lookUntil("the knot", (picture) => green(picture) > 0.05);
  await drop(page, "card.gltf", square(3));
  await page.text("#status", "Showing card.gltf");
  await type(page, "fragment", "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); } // the last words");
  for (const addresses of [[undefined], ["gallery.html", "playground.html"]]) {
    for (const address of addresses) await page.go(address);
    await page.text("#status", "Showing card.gltf");
    await page.centreIs([0, 0, 255]);
    await page.text("#fragment", "the last words");
  }
});

test("a link cannot be undone", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await page.click("#fragment .cm-line");
  await page.tab.press("Control", "z");
  assert.deepEqual(await page.texts("#fragment .cm-line"), GREEN.split("\n"));
});

test("pasted code from Shadertoy fills the picture, and a drag is its mouse", async (t) => {
  const page = await open(t, GREEN, "knot");
  await type(
    page,
    "fragment",
    "void mainImage(out vec4 o, vec2 p) { o = vec4(0.0, 1.0, step(300.0, iMouse.x), 0.0); }",
  );
  await page.lookUntil("green all over", (picture) => green(picture) === 1);
  for (const action of [{ x: 100, y: 100 }, "down", { x: 400, y: 150 }] as const) await page.tab.mouse(action);
  assert.equal((await page.centreIs([0, 255, 255])).colours, 1);
  await page.tab.mouse("up");
});

test("on a phone the picture and the message stay in view while editing", async (t) => {
  const fragment = `${"// more\n".repeat(60)}${GREEN}`;
  const link = await pack({ vertex: VERTEX, fragment, shape: "cube", uniforms: [] });
  const page = await visit(t, `playground.html#${link}`, PHONE);
  await page.centreIs([0, 255, 0]);
  await page.tab.evaluate(() => document.querySelector<HTMLElement>("#fragment .cm-content")?.focus());
  await page.tab.press("Control", "End");
  await page.tab.press("$");
  await page.text("#mistakes", "fragment:63");
  assert.ok((await page.tab.evaluate(() => scrollY)) > 700);
  for (const part of ["canvas", "#mistakes", "#fragment .cm-activeLine"]) assert.ok(await page.shows(part), part);
});

test("a model can be chosen twice, and a narrower range moves its value", async (t) => {
  const sliding = (range: string) => `uniform float g; // ${range}\nvoid main() { gl_FragColor = vec4(0, g, 0, 1); }`;
  const page = await open(t, sliding("0..1"), "torus");
  await page.fill("input[name=g]", "1");
  for (let time = 0; time < 2; time++) {
    await page.fill("#shape", "torus");
    await page.lookUntil("the hole", (picture) => green(picture) > 0.05 && picture.centre[1] !== 255);
    await drop(page, "card.gltf", square(1));
    await page.centreIs([0, 255, 0]);
    // A browser tells of a choice only if it differs from the last.
    assert.equal(await page.tab.evaluate(() => document.querySelector<HTMLInputElement>("#model")?.files?.length), 0);
  }
  await type(page, "fragment", sliding("0..0.4"));
  await page.centreIs([0, 102, 0]);
  assert.deepEqual(await page.texts("#sliders output"), ["0.4"]);
});

test("the starter ripples a model alike in any units", async (t) => {
  const vertex = fs.readFileSync(path.join(import.meta.dirname, "../playground/examples/starter.vert"), "utf8");
  const link = await pack({
    vertex: vertex.replace("2.0 * uTime", "1.0"),
    fragment: GREEN,
    shape: "cube",
    uniforms: [],
  });
  const page = await visit(t, `playground.html#${link}`, DESKTOP);
  const shares = [];
  for (const size of [0.01, 2, 500]) {
    await drop(page, `${size}.gltf`, square(size));
    await page.text("#status", `Showing ${size}.gltf`);
    await page.afterFrames(3);
    shares.push(green(await page.look()));
  }
  assert.ok(Math.min(...shares) > 0.1 && Math.max(...shares) - Math.min(...shares) < 0.002, `${shares}`);
});

test("an endless loop is refused, and the last picture stays", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await type(
    page,
    "fragment",
    "void main() {\n  float sum = 0.0;\n  for (int i = 0; i < 9; ) sum += gl_FragCoord.x;\n  gl_FragColor = vec4(sum);\n}",
  );
  await page.text("#mistakes", "a loop does not end");
  assert.deepEqual((await page.look()).centre, [0, 255, 0]);
  await type(
    page,
    "fragment",
    "void mainImage(out vec4 o, vec2 p) { o = vec4(0); for (int i = 0; i < 4; i++) o.r += 0.25; }",
  );
  await page.centreIs([255, 0, 0]);
});

test("advice speaks of the playground, and alpha shows", async (t) => {
  const page = await open(t, "uniform float a = 1.0;\nvoid main() { gl_FragColor = vec4(a * speed); }", "plane");
  const advice = await page.text("#mistakes", "start its slider");
  assert.match(advice, /for a value on a slider/);
  assert.doesNotMatch(advice, /Rust|material/);
  await type(page, "fragment", "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 0.5); }");
  await page.lookUntil("half a red", ({ centre: [red = 0, green = 0] }) => red > 130 && red < 145 && green > 5);
});

test("names are completed and explained", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await type(page, "fragment", "uniform float glowing;\nvoid main() { gl_FragColor = vec4(1.0) * ");
  for (const key of "glow") await page.tab.press(key);
  await page.text(".cm-completionLabel", "glowing");
  for (const key of "*smo") await page.tab.press(key);
  await page.text(".cm-tooltip-autocomplete [aria-selected]", "smoothstep");
  await page.tab.press("Escape");
  await page.tab.mouse(await page.middleOf("#vertex .given:nth-of-type(4)"));
  await page.text(".cm-tooltip-hover", "uniform mat4 modelViewMatrix");
});

test("each of its own examples draws, and Back returns to the sketch", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  for (const [name, control] of [
    ["moss", "growth"],
    ["picture", "repeats"],
    ["bubble", "clearness"],
  ] as const) {
    await page.fill("#example", name);
    await page.text("#sliders", control);
    await page.lookUntil(name, ({ colours }) => colours > 500);
    assert.deepEqual(await page.texts("#mistakes, #warnings"), ["", ""]);
  }
  await page.text("#status", "Back");
  await page.tab.evaluate(() => history.back());
  await page.centreIs([0, 255, 0]);
});

test("a demo's shaders open on its model or a shape like its own, and say what they lack", async (t) => {
  const page = await visit(t, "playground.html?example=toon", DESKTOP);
  await page.text("#status", "Showing red_panda.glb");
  await page.fill("#example", "waves");
  await page.text("#status", "without the geometry");
  await page.lookUntil("a sea out to both sides", ({ at }) => [4, 440].every((x) => (at(x, 200)[2] ?? 0) > 70));
});

test("a picker shows the colour of its comment, and gives a linear shader linear light", async (t) => {
  const shader = (comment: string, ending: string) =>
    `uniform vec3 tint; ${comment}\nvoid main() {\n  gl_FragColor = vec4(tint, 1.0);\n  ${ending}\n}`;
  const page = await open(t, shader("// #804020", "#include <colorspace_fragment>"));
  await page.centreIs([128, 64, 32]);
  assert.equal(
    await page.tab.evaluate(() => document.querySelector<HTMLInputElement>("[name=tint]")?.value),
    "#804020",
  );
  await page.fill("[name=tint]", "#204080");
  await page.centreIs([32, 64, 128]);
  await type(page, "fragment", shader("", ""));
  await page.centreIs([255, 153, 51]);
  await page.fill("[name=tint]", "#408020");
  await page.centreIs([64, 128, 32]);
});

test("the crate that is downloaded builds, and draws the same", async (t) => {
  const prepare = () => {
    HTMLAnchorElement.prototype.click = async function () {
      const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
      document.body.append(
        Object.assign(document.createElement("output"), { id: "zip", value: bytes.join(), hidden: true }),
      );
    };
  };
  const vertex =
    "attribute float aLuck;\nvoid main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + 0.001 * aLuck, 1.0); }";
  const uniforms = "uniform float a;\nuniform vec2 b;\nuniform int c;\nuniform bool d;\nuniform ivec2 e;\n";
  const fragment = uniforms + SAMPLING.replace("vec2(0.1))", "b) * vec4(a, float(c + e.x) / 20.0, d, 1.0)");
  const link = await pack({ vertex, fragment, shape: "sphere", uniforms: [["a", [0.2]]] });
  const page = await visit(t, `playground.html#${link}`, { ...DESKTOP, prepare });
  await page.text("#sliders", "photo");
  await drop(page, 'a "white" one.png', plain(255, 255, 255));
  await page.centreIs([51, 128, 255]);
  await page.click("#crate");
  const zip = await until("the crate", async () => (await page.texts("#zip"))[0]);

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "sketch-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, bytes] of Object.entries(unzipSync(Uint8Array.from(zip.split(","), Number)))) {
    if (name.endsWith("/")) continue;
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
  // With the checkout's versions and its target folder, little is built again.
  const [cwd, root] = [path.join(folder, "sketch"), path.join(import.meta.dirname, "../..")];
  fs.copyFileSync(path.join(root, "Cargo.lock"), path.join(cwd, "Cargo.lock"));
  const env = {
    CARGO_TARGET_DIR: path.join(root, "target"),
    ...process.env,
    CARGO_PROFILE_DEV_DEBUG: "false",
    TREFOIL_OUT: "out.png",
  };
  execFileSync("cargo", ["run", "--quiet"], { cwd, env });
  const { width, height, data } = PNG.sync.read(fs.readFileSync(path.join(cwd, "out.png")));
  const middle = 4 * (width * (height >> 1) + (width >> 1));
  assert.ok([51, 128, 255].every((level, channel) => Math.abs(level - (data[middle + channel] ?? 0)) <= 1));
});
