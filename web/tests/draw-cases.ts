// `trefoil render` in Chromium, for the tool's tests. Each line of stdin is a job, and gets a line of stdout: `null`,
// or what went wrong as a JSON string.

import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { isAdvice, launch, SITE, serve } from "./chromium.ts";

interface Job {
  /** What the paths in `args` are relative to. They may reach two folders up. */
  folder: string;
  args: string[];
  picture: string;
}

const folders = new Map([["/site/", SITE]]);
const origin = await serve(folders);
const browser = await launch();

const complaints: string[] = [];
const page = await browser.newPage();
// Chromium reports every GL error in the console, as a warning.
page.on("console", (line) => {
  const isGlError = /GL_|WebGL/.test(line.text()) && !isAdvice(line.text());
  if (line.type() === "error" || isGlError) complaints.push(line.text());
});
const blank = { contentType: "text/html", body: '<link rel="icon" href="data:,">' };
await page.route(`${origin}/`, (route) => route.fulfill(blank));
await page.goto(origin);

async function draw({ folder, args, picture }: Job): Promise<void> {
  const root = path.resolve(folder, "../..");
  folders.set("/files/", root);
  const job = { module: "/site/test-programs.js", address: `/files/${path.relative(root, folder)}/`, args };
  try {
    const png = await page.evaluate(async ({ module, address, args }) => {
      history.replaceState(null, "", address);
      const program = await import(module);
      await program.default({ module_or_path: module.replace(".js", "_bg.wasm") });
      const png: Uint8Array = program.render(args);
      // The console hears of GL errors a moment later.
      await new Promise((resolve) => setTimeout(resolve, 20));
      return btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""));
    }, job);
    fs.writeFileSync(picture, png, "base64");
  } catch (error) {
    complaints.push(`${error}`);
    // After a panic the program cannot be used again.
    await page.goto(origin);
  }
  if (complaints.length > 0) throw new Error(complaints.splice(0).join("\n"));
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  const failure = await draw(JSON.parse(line)).catch((error: Error) => error.message);
  console.log(JSON.stringify(failure ?? null));
}
await browser.close();
