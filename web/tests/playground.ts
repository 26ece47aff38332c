// Working the playground.

import type { TestContext } from "node:test";
import { PNG } from "pngjs";
import { pack } from "../playground/page/link.ts";
import { until } from "./browser.ts";
import type { Page } from "./page.ts";
import { visit } from "./visit.ts";

export const DESKTOP = { width: 900, height: 560 };
export const VERTEX = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";
export const GREEN = "void main() {\n  gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0);\n}";

export async function open(t: TestContext, fragment: string, shape = "cube"): Promise<Page> {
  return visit(t, `playground.html#${await pack({ vertex: VERTEX, fragment, shape, uniforms: [] })}`, DESKTOP);
}

export function type(page: Page, stage: string, text: string): Promise<void> {
  return page.retype(`#${stage}`, text);
}

/** The numbers of the lines that are underlined. */
export function markedLines(page: Page, stage: string): Promise<number[]> {
  const find = (stage: string) => {
    const lines = [...document.querySelectorAll(`#${stage} .cm-line`)];
    const marked = lines.flatMap((line, index) => (line.querySelector("[class*=cm-lint]") ? [index + 1] : []));
    return document.querySelector(`#${stage} :is(.cm-lintRange-error, .cm-lintPoint-error)`) && marked;
  };
  return until("a mistake", () => page.tab.evaluate(find, stage));
}

export function drop(page: Page, name: string, content: Buffer): Promise<void> {
  const choose = (name: string, base64: string) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    const input = Object.assign(document.querySelector("#model") as Element, { files: chosen.files });
    input.dispatchEvent(new Event("change"));
  };
  return page.tab.evaluate(choose, name, content.toString("base64"));
}

/** A PNG of one colour. */
export function plain(...rgb: number[]): Buffer {
  const picture = new PNG({ width: 1, height: 1 });
  picture.data.set([...rgb, 255]);
  return PNG.sync.write(picture);
}

/** A glTF of one flat square that faces the camera, in units of which it is `size` across. */
export function square(size: number): Buffer {
  const cells = Array.from({ length: 256 }, (_, cell) => [cell % 16, cell >> 4]);
  const corners = cells.flatMap(([x = 0, y = 0]) => [0, 1, 3, 0, 3, 2].map((at) => [x + (at % 2), y + (at >> 1), 0]));
  const bytes = Buffer.from(Float32Array.from(corners.flat(), (number) => (number * size) / 16).buffer);
  const accessor = { bufferView: 0, componentType: 5126, count: corners.length, type: "VEC3" };
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ ...accessor, min: [0, 0, 0], max: [size, size, 0] }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
  };
  return Buffer.from(JSON.stringify(gltf));
}
