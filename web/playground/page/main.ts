// The playground's page.

import { zipSync } from "fflate";
import { Controls } from "./controls.ts";
import { afterPause, element, make } from "./dom.ts";
import { type Command, Engine, type Mistake, type Report } from "./engine.ts";
import { keep, recall } from "./files.ts";
import type { Sketch } from "./link.ts";
import { Memory } from "./memory.ts";
import { Shadertoy } from "./shadertoy.ts";
import { Sources } from "./sources.ts";
import { Stepper } from "./stepper.ts";

/** A press that moves further than this, in CSS pixels, turns the view and is not a click. */
const CLICK_SLOP = 5;

/** The state of an entry in the history that the menu of examples made. */
const CHOSEN = "chosen";

const canvas = element<HTMLCanvasElement>("trefoil");
const examples = element<HTMLSelectElement>("example");
const shape = element<HTMLSelectElement>("shape");
const probeLine = element<HTMLInputElement>("line");
const probeExpression = element<HTMLInputElement>("expression");
const [status, probed, loading] = [element("status"), element("probed"), element("loading")];

let engine: Engine | undefined;
let mistakes: Mistake[] = [];
/** The last shape that was chosen. The menu shows none while a model or Shadertoy's shader is in view. */
let shapeName = shape.value;
/** The files of the model that is in view, its own first; and those that Shadertoy's shader may read. */
let model: string[] = [];
let media: string[] = [];
/** The picture is that of the text in the editors once no edit waits for its answer, and the last answer was good. */
let [isEdited, unanswered, isSound] = [false, 0, false];

const compileSoon = afterPause(() => isEdited && compile());
const memory = new Memory(sketch);
const controls = new Controls(element("sliders"), () => {
  sendValues();
  memory.save();
});
const sources = new Sources({ onEdit, onTab, lookUp: (...question) => engine?.lookUp(...question) ?? [] });
const stepper = new Stepper(element("trace"), sources.editors.fragment);
const starter = sketch();

function send(command: Command): void {
  engine?.send(command);
}

function sketch(): Sketch {
  const { vertex, fragment, toy } = sources;
  const values = { uniforms: [...controls.uniforms], pictures: [...controls.pictures] };
  return { vertex, fragment, shape: shapeName, ...values, shadertoy: toy?.json, model, media };
}

function sendValues(): void {
  send({ kind: "values", uniforms: [...controls.uniforms], pictures: [...controls.pictures] });
}

function compile(): void {
  const { vertex, fragment, toy } = sources;
  if (!engine) return;
  [isEdited, unanswered] = [false, unanswered + 1];
  send(toy ? { kind: "shadertoy", json: toy.json, media } : { kind: "shaders", vertex, fragment });
  shape.value = toy || model.length > 0 ? "" : shapeName;
}

function onEdit(): void {
  [isEdited, examples.value] = [true, ""];
  stepper.hide();
  probed.textContent = "";
  memory.save();
  compileSoon();
}

function onTab(): void {
  stepper.hide();
  stepper.file = sources.edited;
  sources.mark(mistakes);
  send({ kind: "tab", name: sources.shown });
}

async function openAddress(): Promise<void> {
  status.textContent = probed.textContent = "";
  examples.value = new URLSearchParams(location.search).get("example") ?? "";
  if (examples.querySelector("optgroup :checked")) {
    status.textContent = `These are the shaders of the demo ${examples.value}, without the geometry, blending and values that its program gives them.`;
  }
  if (examples.selectedIndex < 0) examples.value = "";
  const opened = await memory.read().catch((error: Error) => {
    status.textContent = error.message;
    // What is being edited is worth more than the starter.
    return sketch();
  });
  await open(opened ?? starter);
}

async function open(opened: Sketch): Promise<void> {
  const { pictures = [], model: modelFiles = [], media: mediaFiles = [] } = opened;
  const lost: string[] = [];
  for (const name of [...pictures.map(([, file]) => file), ...modelFiles, ...mediaFiles]) {
    if (!(await recall(name))) lost.push(name);
  }
  if (lost.length > 0) status.textContent = `A link holds no files. Drop these here: ${lost.join(", ")}`;
  const isHere = (name: string) => !lost.includes(name);
  [model, media, mistakes] = [modelFiles.every(isHere) ? modelFiles : [], mediaFiles.filter(isHere), []];
  shapeName = [...shape.options].some(({ value }) => value === opened.shape) ? opened.shape : starter.shape;
  controls.open(
    opened.uniforms,
    pictures.filter(([, file]) => isHere(file)),
  );
  sources.open(opened.vertex, opened.fragment, Shadertoy.parse(opened.shadertoy ?? ""));
  memory.noteOpened();
  showSketch();
}

function showSketch(): void {
  send({ kind: "shape", name: shapeName });
  if (model.length > 0) send({ kind: "model", files: model });
  sendValues();
  compile();
}

function showMistakes(): void {
  sources.mark(mistakes);
  const entry = (mistake: Mistake) => {
    const button = (name: string, textContent: string, onclick: () => void) =>
      make("button", { type: "button", name, textContent, onclick });
    const go = button("go", mistake.text, () => sources.editorOf(mistake).goTo(mistake));
    const fix = button("fix", "Fix", () => isEdited || sources.editorOf(mistake).fix(mistake));
    return make(
      "div",
      { className: mistake.is_warning ? "warning" : "error" },
      go,
      ...(mistake.fix.length ? [fix] : []),
    );
  };
  element("mistakes").replaceChildren(...mistakes.filter(({ is_warning }) => !is_warning).map(entry));
  element("warnings").replaceChildren(...mistakes.filter(({ is_warning }) => is_warning).map(entry));
}

function onReport(report: Report): void {
  if (report.kind === "compiled") {
    if (--unanswered > 0) return;
    loading.hidden = true;
    [mistakes, isSound] = [report.mistakes, report.controls !== null];
    showMistakes();
    const others = sources.toy && sources.toy.count > 1 ? [`This is the first of ${sources.toy.count} shaders.`] : [];
    element("notes").textContent = [...others, ...report.notes].join("\n");
    if (report.controls) controls.show(report.controls);
  } else if (report.kind === "probed") {
    if (!isEdited) probed.textContent = report.text;
  } else if (report.kind === "traced") {
    if (!isEdited) stepper.show(report.steps, report.marks);
  } else if (report.kind === "opened") {
    model = report.files;
    shape.value = "";
    status.textContent = [`Showing ${model[0]}.`, ...report.warnings].join("\n");
    if (sources.toy) leaveToy();
    memory.save();
  } else {
    status.textContent = report.error;
  }
}

function leaveToy(): void {
  sources.setToy(undefined);
  compile();
}

/** At a place on the canvas, in CSS pixels. */
function read(left: number, top: number): void {
  if (isEdited) compile();
  else if (unanswered === 0 && !isSound) {
    probed.textContent = "The picture is that of an earlier text. Mend the mistake, and click again.";
    return;
  }
  if (unanswered > 0) {
    requestAnimationFrame(() => read(left, top));
    return;
  }
  const { edited, shown, output } = sources;
  const x = Math.max(Math.floor((left * canvas.width) / canvas.clientWidth), 0);
  const y = Math.max(Math.floor((top * canvas.height) / canvas.clientHeight), 0);
  const line = Math.max(Math.trunc(probeLine.valueAsNumber) || 0, 0);
  const expression = probeExpression.value.trim() || (line > 0 ? output : "");
  const pointedAt = sources.editors.fragment.pointedAt;
  if (expression && ![shown, "Common"].includes(edited)) {
    probed.textContent = `To look into ${edited}, show it as the picture.`;
    return;
  }
  const asked = expression ? { file: line > 0 ? edited : shown, line, expression } : undefined;
  send({ kind: "click", x, y, file: shown, output, asked, pointed: pointedAt && { ...pointedAt, file: edited } });
}

/** Shadertoy's JSON, or a model, each with its other files; or pictures for the samplers. */
async function openFiles(files: File[]): Promise<void> {
  await started;
  status.textContent = "";
  const names = files.map(({ name }) => name);
  const jsons = await Promise.all(files.filter(({ name }) => /\.json$/i.test(name)).map((file) => file.text()));
  const toy = jsons.map(Shadertoy.parse).find(Boolean);
  const isMedium = ({ type, name }: File) =>
    /^(image|audio|video)\//.test(type) || /\.(png|jpe?g|webp|wav)$/i.test(name);
  if (!toy && !sources.toy && files.every(isMedium)) {
    for (const file of files) {
      if (!(await controls.offer(file))) status.textContent = "To use a picture, declare `uniform sampler2D picture;`.";
    }
    return;
  }
  await Promise.all(files.map(keep));
  if (toy || files.every(isMedium)) {
    if (toy) sources.setToy(toy);
    media = [...new Set([...(toy ? [] : media), ...files.filter(isMedium).map(({ name }) => name)])];
    compile();
    memory.save();
  } else {
    const isPart = (file: File) => Number(isMedium(file) || /\.(bin|mtl|ktx2)$/i.test(file.name));
    const likeliestFirst = files.toSorted((a, b) => isPart(a) - isPart(b)).map(({ name }) => name);
    status.textContent = `Opening ${names.join(", ")}…`;
    send({ kind: "model", files: likeliestFirst });
  }
}

function take(files: FileList | null | undefined): void {
  if (!files?.length) return;
  openFiles([...files]).catch(() => {
    status.textContent = "That could not be read. Drop files, not folders.";
  });
}

async function copyLink(): Promise<void> {
  await memory.link();
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "The link is copied.";
  } catch {
    status.textContent = "The browser refused to copy. The link is in the address bar.";
  }
}

function downloadCrate({ dataset }: HTMLElement): void {
  if (!engine || !isSound) {
    status.textContent = "There is no crate to make until the shaders work.";
    return;
  }
  const zip = zipSync({ sketch: engine.crateFiles(dataset.dependency ?? "") });
  const href = URL.createObjectURL(new Blob([new Uint8Array(zip)], { type: "application/zip" }));
  make("a", { href, download: "sketch.zip" }).click();
  status.textContent = "Unpack sketch.zip, and run `cargo run --release` in its folder.";
}

let press: PointerEvent | undefined;
canvas.onpointerdown = (event) => {
  press = event;
};
canvas.onpointerup = (event) => {
  const isClick = press?.button === 0 && Math.hypot(event.x - press.x, event.y - press.y) <= CLICK_SLOP;
  if (isClick) read(event.offsetX, event.offsetY);
};
element("read").onclick = () => read(canvas.clientWidth / 2, canvas.clientHeight / 2);
shape.onchange = () => {
  [status.textContent, shapeName, model] = ["", shape.value, []];
  send({ kind: "shape", name: shapeName });
  if (sources.toy) leaveToy();
  memory.save();
};
examples.onchange = async () => {
  const address = `?${new URLSearchParams({ example: examples.value })}`;
  // An arrow key chooses each example on its way. One step back leads past all of those.
  if (history.state === CHOSEN && memory.isAsOpened) history.replaceState(CHOSEN, "", address);
  else await memory.link().then(() => history.pushState(CHOSEN, "", address));
  await openAddress();
  status.append(" The browser's Back button returns to the sketch before.");
};
element("copy").onclick = copyLink;
element("crate").onclick = (event) => downloadCrate(event.target as HTMLElement);
element("model").onchange = (event) => {
  const chooser = event.target as HTMLInputElement;
  take(chooser.files);
  // Otherwise the same file cannot be chosen again.
  chooser.value = "";
};
// Files count wherever they land, and neither the engine nor an editor sees them.
for (const name of ["dragover", "drop"] as const) {
  const listener = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (name === "drop") take(event.dataTransfer.files);
  };
  addEventListener(name, listener, { capture: true });
}
addEventListener("popstate", openAddress);
canvas.addEventListener("webglcontextlost", () => {
  Object.assign(loading, {
    hidden: false,
    textContent: "The browser took the GPU away. If the picture stays gone, reload.",
  });
});
canvas.addEventListener("webglcontextrestored", () => Object.assign(loading, { hidden: true }));

async function start(): Promise<void> {
  await openAddress();
  try {
    engine = await Engine.load();
    engine.start(onReport);
    showSketch();
  } catch (error) {
    engine = undefined;
    loading.textContent = `The engine could not start. ${error}`;
  }
}

/** A file that is dropped while the page loads waits for this. */
const started = start();
