// Pictures, films and models on a page. The scenes are `picture` and `model`, in `programs/src/pieces.rs`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { type TestContext, test } from "node:test";
import { PNG } from "pngjs";
import type { Page, Pixel } from "./page.ts";
import { BLACK, BLUE, GREEN, RED, told, WHITE } from "./programs.ts";
import { visit } from "./visit.ts";

declare global {
  var compressedFormats: number[];
}

function showPicture(t: TestContext, name: string, prepare?: () => void): Promise<Page> {
  const files = { [name]: fs.readFileSync(path.join(import.meta.dirname, "../../tests/formats/pictures", name)) };
  return visit(t, `test-programs.html?${name}#picture`, { files, prepare });
}

/** The scene shows its picture twice, side by side. */
function twice(...pixels: Pixel[]): Pixel[] {
  return pixels.flatMap(([x, y, rgb]): Pixel[] => [
    [x, y, rgb],
    [x + 160, y, rgb],
  ]);
}

test("a GIF plays, and is held at a time", async (t) => {
  const page = await showPicture(t, "halves.gif");
  await told(page, { seconds: 1 });
  const halves = (left: number[], right: number[]) => page.pixelsAre(twice([20, 120, left], [140, 120, right]));
  await halves(RED, BLACK);
  await halves(RED, BLUE);
  await page.tab.press("1");
  await halves(GREEN, RED);
});

test("a video plays upright, starts again at its end, and is held at a time", async (t) => {
  // Red, green and blue for half a second each, under a white band.
  const page = await showPicture(t, "lights.webm");
  await told(page, { seconds: 1.5 });
  // Firefox turns its blue into 243.
  const shows = (rgb: number[]) => page.pixelsAre(twice([80, 20, WHITE], [80, 180, rgb]), 16);
  for (const rgb of [BLUE, RED, GREEN]) await shows(rgb);
  for (const [key, rgb] of [
    ["5", BLUE],
    ["1", RED],
    ["3", GREEN],
  ] as const) {
    await page.tab.press(key);
    await shows(rgb);
    await page.afterFrames(5);
  }
});

test("a file that the browser cannot play is named", async (t) => {
  const files = { "cut.mp4": Buffer.from("\0\0\0\x18ftypisom\0\0\0\0isommp41") };
  const page = await visit(t, "test-programs.html?cut.mp4#picture", { files, complaint: /cut\.mp4|is empty/ });
  assert.match(await page.notice(), /cut\.mp4: this browser cannot play it/);
});

test("KTX2 stays compressed in each format that the browser has, and is drawn with none", async (t) => {
  // Each visit hides more of them, best first.
  const families = ["bptc", "astc", "_etc", "s3tc"];
  const used = new Set<number>();
  for (const hidden of process.env.TREFOIL_ALL_CASES === "1" ? [0, 1, 2, 3, 4] : [0, 4]) {
    const hide = (hidden: string[]) => {
      const { getSupportedExtensions, compressedTexImage2D } = WebGL2RenderingContext.prototype;
      globalThis.compressedFormats = [];
      Object.assign(WebGL2RenderingContext.prototype, {
        getSupportedExtensions(this: WebGL2RenderingContext) {
          return getSupportedExtensions.call(this)?.filter((name) => !hidden.some((part) => name.includes(part)));
        },
        compressedTexImage2D(this: WebGL2RenderingContext, ...args: Parameters<typeof compressedTexImage2D>) {
          compressedFormats.push(args[2]);
          compressedTexImage2D.apply(this, args);
        },
      });
    };
    const prepare = new Function(`(${hide})(${JSON.stringify(families.slice(0, hidden))})`) as () => void;
    const page = await showPicture(t, "flag.ktx2", prepare);
    await page.pixelsAre(twice([80, 220, RED], [80, 20, BLUE]), 24);
    const [formats, offered] = await page.tab.evaluate(() => {
      const extensions = document.querySelector("canvas")?.getContext("webgl2")?.getSupportedExtensions() ?? [];
      return [compressedFormats, extensions.join()] as const;
    });
    assert.equal(
      formats.length > 0,
      families.some((family) => offered.includes(family)),
    );
    for (const format of formats) used.add(format);
  }
  t.diagnostic(`formats: ${[...used].map((format) => `0x${format.toString(16)}`).join(" ")}`);
});

test("an OBJ finds its MTL, and that its picture", async (t) => {
  const paint = new PNG({ width: 1, height: 1 });
  paint.data.set([0, 0, 255, 255]);
  const corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\n";
  const files = {
    "in/square.obj": `mtllib old paints.mtl\n${corners}usemtl red\nf 1 2 3\nusemtl blue\nf 1/1 3/1 4/1\n`,
    "in/old paints.mtl": "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 1 1 1\nmap_Kd maps/blue.png\n",
    "in/maps/blue.png": PNG.sync.write(paint),
  };
  const page = await visit(t, "test-programs.html?in/square.obj#model", { files });
  await page.pixelsAre(
    [
      [220, 180, RED],
      [100, 60, BLUE],
      [30, 120, BLACK],
    ],
    8,
  );
});

test("a vertex follows eight joints", async (t) => {
  const floats = (numbers: number[]) => Buffer.from(new Float32Array(numbers).buffer);
  const thrice = (numbers: number[]) => [numbers, numbers, numbers].flat();
  const attributes = {
    POSITION: floats([0, -1, 0, 1, -1, 0, 0, 1, 0]),
    JOINTS_0: Buffer.from(thrice([0, 1, 2, 3])),
    JOINTS_1: Buffer.from(thrice([4, 5, 6, 7])),
    WEIGHTS_0: floats(thrice([0.15, 0.15, 0.15, 0.15])),
    WEIGHTS_1: floats(thrice([0.1, 0.1, 0.1, 0.1])),
  };
  const [names, contents, joints] = [Object.keys(attributes), Object.values(attributes), [0, 1, 2, 3, 4, 5, 6, 7]];
  const model = {
    asset: { version: "2.0" },
    buffers: contents.map((bytes) => ({ byteLength: bytes.length, uri: `data:;base64,${bytes.toString("base64")}` })),
    bufferViews: contents.map((bytes, buffer) => ({ buffer, byteLength: bytes.length })),
    accessors: names.map((name, bufferView) => {
      const componentType = name.startsWith("JOINTS") ? 5121 : 5126;
      return { bufferView, componentType, count: 3, type: name === "POSITION" ? "VEC3" : "VEC4" };
    }),
    materials: [{ emissiveFactor: [1, 1, 1] }],
    meshes: [{ primitives: [{ attributes: Object.fromEntries(names.map((name, at) => [name, at])), material: 0 }] }],
    nodes: [...joints.map((joint) => ({ translation: [joint / 10, 0, 0] })), { mesh: 0, skin: 0 }],
    skins: [{ joints }],
    scenes: [{ nodes: [...joints, 8] }],
  };
  const page = await visit(t, "test-programs.html?eight.gltf#model", {
    files: { "eight.gltf": JSON.stringify(model) },
  });
  // All eight move its left edge by 31 pixels, and the strongest four alone by 15.
  await page.pixelsAre([
    [189, 150, BLACK],
    [192, 150, WHITE],
  ]);
});
