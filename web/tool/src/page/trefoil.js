// Starts the program that its <script> names, once the files that the program declares have been fetched.

/**
 * Leaves a file where the engine looks first. If that fails, the engine asks again and says why.
 * @param {string} name
 * @param {Map<string, Uint8Array>} files
 */
async function preload(name, files) {
  const response = await fetch(name.split("/").map(encodeURIComponent).join("/")).catch(() => null);
  if (response?.ok) files.set(name, new Uint8Array(await response.arrayBuffer()));
}

/** @param {string} name */
async function fetchModule(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return response;
}

/** @param {DOMStringMap} settings */
async function start({ program, preload: names = "[]" }) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  Object.assign(globalThis, { trefoilFiles: files });
  const [bindings, module] = await Promise.all([
    import(`./${program}.js`),
    fetchModule(`${program}_bg.wasm`),
    ...JSON.parse(names).map((/** @type {string} */ name) => preload(name, files)),
  ]);
  await bindings.default({ module_or_path: module });
  bindings.trefoilMainReturned?.();
  return bindings;
}

/**
 * Lays a sentence over the canvas, which never covers what stands before that.
 * @param {string} className
 * @param {string} role
 * @param {string} textContent
 */
function say(className, role, textContent) {
  const note = Object.assign(document.createElement("pre"), { className, role, textContent });
  note.style.cssText =
    "position:absolute;z-index:1;margin:0;padding:1em;white-space:pre-wrap;background:#111;color:#eee";
  (document.querySelector("canvas") ?? script)?.before(note);
  return note;
}

/** @param {unknown} error */
function report(error) {
  console.error(error);
  // After a panic the engine has already said more than the browser can.
  if (!document.querySelector(".trefoil-notice"))
    say("trefoil-notice", "alert", `The program could not start.\n${error}`);
}

/** Settles when the canvas has had a whole frame, or never will. */
function firstFrame() {
  return new Promise((resolve) => {
    const check = () => {
      if (document.querySelector("canvas[aria-busy=true]") && !document.querySelector(".trefoil-notice")) return;
      observer.disconnect();
      resolve(null);
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });
}

const script = document.querySelector("script[data-program]");
const loading = say("trefoil-status", "status", "Loading…");
let loss = loading;
const lost = "The browser took the GPU away. If the picture stays gone, reload.";
addEventListener("webglcontextlost", () => (loss = say("trefoil-status", "status", lost)), true);
addEventListener("webglcontextrestored", () => loss.remove(), true);
if (script instanceof HTMLElement) {
  const trefoilProgram = start(script.dataset).catch(report);
  Object.assign(globalThis, { trefoilProgram });
  trefoilProgram.then(firstFrame).then(() => loading.remove());
}
