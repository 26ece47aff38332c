// `trefoil render` in a browser, for the tool's tests. Each line of stdin is a job, and gets a line of stdout: `null`,
// or what went wrong as a JSON string.

import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { launchChosen } from "./chosen.ts";
import { type Content, SITE, serve } from "./server.ts";
import { complaintsOf, EMPTY_PAGE, watched } from "./watcher.ts";

interface Job {
  /** What the paths in `args` are relative to. They may reach two folders up. */
  folder: string;
  args: string[];
  picture: string;
}

/** The warnings that some cases call for. The native tests check which cases get them. */
const EXPECTED = /uNotInTheShader|is written out unencoded/;

declare global {
  var loadedTool: Promise<(args: string[]) => Uint8Array>;
}

/** The page loads the program itself. Imported by a driver's script, Firefox would make it anew for each case. */
const PAGE = `${EMPTY_PAGE}<script type="module">
  import start, { render } from "/site/test-programs.js";
  globalThis.loadedTool = start({ module_or_path: "/site/test-programs_bg.wasm" }).then(() => render);
</script>`;

const folders = new Map([["/site/", SITE]]);
const pages: Record<string, Content> = { "/empty.html": EMPTY_PAGE, "/cases.html": watched(PAGE) };
const origin = await serve(folders, (name, content) => pages[name] ?? content);
const browser = await launchChosen();
const open = () => browser.open(`${origin}/cases.html`, { width: 64, height: 64 });
let tab = await open();

/** Runs in the page, and gives a PNG in Base64. */
async function render(address: string, args: string[]): Promise<string> {
  const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  history.replaceState(null, "", address);
  // WebKit lets the address change 100 times in ten seconds.
  const mayChangeAgain = pause(110);
  const png = (await loadedTool)(args);
  // The console hears of GL errors a moment later.
  await Promise.all([pause(20), mayChangeAgain]);
  return btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""));
}

/** Gives what went wrong. */
async function draw({ folder, args, picture }: Job): Promise<string[]> {
  const root = path.resolve(folder, "../..");
  folders.set("/files/", root);
  try {
    const address = `/files/${path.relative(root, folder)}/`;
    fs.writeFileSync(picture, await tab.evaluate(render, address, args), "base64");
    return (await complaintsOf(tab)).filter((text) => !EXPECTED.test(text));
  } catch (error) {
    const complaints = [...(await complaintsOf(tab)), `${error}`];
    // After a panic the program cannot be used again.
    await tab.close();
    tab = await open();
    return complaints;
  }
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  console.log(JSON.stringify((await draw(JSON.parse(line))).join("\n") || null));
}
await browser.close();
