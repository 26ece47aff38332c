// The guide's exercises, and its shaders that are no demo's. The playground's program draws them.

import { make } from "../../playground/page/dom.ts";
import { type Command, Engine, STILL } from "../../playground/page/engine.ts";
import { Editable } from "./editable.ts";

/** Two pixels are alike if no channel is further apart than this, and two pictures if this share of their pixels is. */
const NEAR = 6;
const ENOUGH = 0.995;

let engine: Promise<Engine> | undefined;

/** A fragment shader fills the picture. A vertex shader is on a cube, and hooks are on a knot. */
function commands({ kind, partner = "" }: DOMStringMap, text: string): Command[] {
  const name = kind === "frag" ? "screen" : kind === "vert" ? "cube" : "knot";
  const stages = kind === "vert" ? { vertex: text, fragment: partner } : { vertex: "", fragment: text };
  return [
    { kind: "shape", name },
    { kind: "shaders", ...stages },
  ];
}

function shareAlike(ours: Uint8Array, theirs: Uint8Array): number {
  let alike = 0;
  for (let at = 0; at < ours.length; at += 4) {
    alike += Number([at, at + 1, at + 2].every((byte) => Math.abs((ours[byte] ?? 0) - (theirs[byte] ?? 0)) <= NEAR));
  }
  return (4 * alike) / ours.length;
}

function picture(parent: Element | null, caption: string): (pixels: Uint8Array) => void {
  const canvas = make("canvas", { ...STILL, role: "img", ariaLabel: caption });
  parent?.append(make("figure", {}, canvas, make("figcaption", {}, caption)));
  return (pixels) => {
    const first = new Uint8ClampedArray(pixels.subarray(0, pixels.length / 2));
    canvas.getContext("2d")?.putImageData(new ImageData(first, STILL.width), 0, 0);
  };
}

function startSketch(sketch: HTMLElement): void {
  const { answer = "" } = sketch.dataset;
  const pictures = sketch.querySelector(".pictures");
  const [showOurs, showTarget] = [picture(pictures, "Yours"), answer ? picture(pictures, "The target") : undefined];
  const verdict = make("p", { className: "verdict", role: "status" }, "Loading…");
  pictures?.append(verdict);
  let target: Uint8Array | undefined;

  async function draw(): Promise<void> {
    engine ??= Engine.load();
    const program = await engine;
    const ours = program.stills(commands(sketch.dataset, editable.editor.text));
    if (showTarget && !target) {
      target = program.stills(commands(sketch.dataset, answer)) as Uint8Array;
      showTarget(target);
    }
    const mistakes = Array.isArray(ours) ? ours.filter(({ is_warning }) => !is_warning) : [];
    editable.editor.mark(mistakes.filter(({ file }) => (file === "vertex") === (sketch.dataset.kind === "vert")));
    editable.message.textContent = mistakes.map(({ text }) => text).join("\n\n");
    if (!Array.isArray(ours)) showOurs(ours);
    const share = target && !Array.isArray(ours) ? shareAlike(ours, target) : 0;
    sketch.classList.toggle("solved", share >= ENOUGH);
    const notYet = Array.isArray(ours)
      ? "It does not compile."
      : `Not yet: ${Math.floor(100 * share)}% of the pixels match.`;
    verdict.textContent = !target ? "" : share >= ENOUGH ? "It matches." : notYet;
  }

  const redraw = () => draw().catch((error) => verdict.replaceChildren(`The picture cannot be drawn. ${error}`));
  const editable = new Editable(sketch.querySelector(".editable") ?? sketch, "Your shader", redraw);
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    redraw();
  });
  observer.observe(sketch);
}

export function startSketches(): void {
  document.querySelectorAll<HTMLElement>(".sketch").forEach(startSketch);
}
