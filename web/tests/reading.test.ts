// What a click on the playground's picture reads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "../playground/page/link.ts";
import { GREEN, open, type, VERTEX } from "./playground.ts";
import { visit } from "./visit.ts";

test("a click reads the colour, however the shader gives it out", async (t) => {
  const page = await open(t, GREEN);
  const shaders = [
    "float f();\nvoid main() { gl_FragColor = vec4(f(), 0, BLUE, 1); }\nfloat f() { return 1.0; }",
    "void main() {\n  gl_FragColor = vec4(1, 0, BLUE, 1);\n  if (gl_FragCoord.x > 0.0) return;\n  gl_FragColor = vec4(0);\n}",
    "out vec4 own;\nvoid main() { own = vec4(1, 0, BLUE, 1); }",
    "void mainImage(out vec4 o, vec2 p) { o = vec4(1, 0, BLUE, 1); }\nfloat unused() { return 1.0; }",
  ];
  for (const [index, name] of ["gl_FragColor", "gl_FragColor", "own", "o"].entries()) {
    const blue = `0.${2 * index + 2}`;
    await type(page, "fragment", shaders[index]?.replace("BLUE", blue) ?? "");
    await page.centreIs([255, 0, 255 * Number(blue)]);
    await page.click("canvas");
    assert.equal(await page.text("#probed", blue), `${name} = vec4(1.0, 0.0, ${blue}, 1.0)`);
  }
});

test("a click is refused while the editor holds a mistake", async (t) => {
  const page = await open(t, GREEN);
  await page.centreIs([0, 255, 0]);
  await type(page, "fragment", "void main() {\n  float a = 1;\n  gl_FragColor = vec4(a);\n}");
  await page.click("canvas");
  await page.text("#probed", "Mend the mistake");
  await page.click("#mistakes [name=fix]");
  await page.centreIs([255, 255, 255]);
});

test("wherever the cursor is, the reading makes sense and the fields stay", async (t) => {
  const page = await open(
    t,
    "uniform float level; // = 0.5\nvoid main() {\n  float twice = 2.0 * level;\n  gl_FragColor = vec4(twice);\n}",
  );
  await page.centreIs([255, 255, 255]);
  await page.fill("#expression", "twice + 1.0");
  const always = "gl_FragColor = vec4(1.0, 1.0, 1.0, 1.0)\ntwice + 1.0 = 2.0";
  const readsAfter = async (point: () => Promise<void>, more: string) => {
    await point();
    await page.tab.evaluate(() => document.getElementById("probed")?.replaceChildren());
    await page.click("canvas");
    assert.equal(await page.text("#probed", "="), always + more);
  };
  const clickWord = async (word: string) => {
    const find = (word: string) => {
      const walker = document.createTreeWalker(
        document.querySelector("#fragment .cm-content") as Node,
        NodeFilter.SHOW_TEXT,
      );
      while (walker.nextNode() && !walker.currentNode.textContent?.includes(word));
      const [range, start] = [new Range(), walker.currentNode.textContent?.indexOf(word) ?? 0];
      range.setStart(walker.currentNode, start);
      range.setEnd(walker.currentNode, start + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    for (const action of [await page.tab.evaluate(find, word), "down", "up"] as const) await page.tab.mouse(action);
  };
  await readsAfter(() => clickWord("level"), "\nlevel = 0.5");
  await readsAfter(() => clickWord("2.0"), "");
  await readsAfter(() => clickWord("twice"), "\ntwice = 1.0");
  await readsAfter(() => clickWord("uniform").then(() => page.tab.press("Control", "a")), "");
});

test("the reading is in view beside five uniforms in a low window, and Tab reaches everything", async (t) => {
  const fragment = "uniform vec3 a, b, c, d, e;\nvoid main() { gl_FragColor = vec4(0.4 * (a + b + c + d + e), 1.0); }";
  const link = await pack({ vertex: VERTEX, fragment, shape: "cube", uniforms: [] });
  const page = await visit(t, `playground.html#${link}`, { width: 900, height: 700 });
  await page.centreIs([255, 255, 255]);
  await page.click("canvas");
  await page.text("#probed", "gl_FragColor");
  assert.ok(await page.shows("#probed"));

  const reached = new Set<string>();
  while (!reached.has("vertex")) {
    await page.tab.press("Tab");
    const where = await page.tab.evaluate(() => document.activeElement?.closest("[id]")?.id ?? "");
    assert.ok(where !== "fragment" || !reached.has(where), "the editor keeps the Tab key");
    reached.add(where);
  }
  // Firefox also stops at a box that scrolls.
  reached.delete("");
  const wanted = [
    "example",
    "shape",
    "model",
    "copy",
    "crate",
    "probed",
    "trace",
    "sliders",
    "expression",
    "line",
    "read",
  ];
  assert.deepEqual([...reached], [...wanted, "fragment", "vertex"]);
});
