// Headless Chromium, and a server of static files on 127.0.0.1 for it.

import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

/** What `cargo site --with-tests` wrote. */
export const SITE = path.resolve(
  process.env.TREFOIL_SITE ?? path.join(import.meta.dirname, "../../target/site/gallery"),
);

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** Chromium from `CHROMIUM` or the PATH, drawing with Mesa's software driver. */
export function launch(...flags: string[]): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const installed = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? installed;
  if (!executablePath) throw new Error("Chromium is not on the PATH; install it, or name it in CHROMIUM");
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const mesa = ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"];
  return chromium.launch({
    executablePath,
    args: [...offline, ...mesa, ...flags],
    env: { ...process.env, EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
  });
}

/** Serves each folder under its prefix, such as `/a/b/`, and returns the origin. The server keeps no process alive. */
export async function serve(folders: Map<string, string>): Promise<string> {
  const server = http.createServer((request, response) => {
    const name = path.posix.normalize(decodeURIComponent(new URL(request.url ?? "", "http://127.0.0.1").pathname));
    const [prefix, folder] = [...folders].find(([prefix]) => name.startsWith(prefix)) ?? [];
    const file = prefix && folder ? path.join(folder, name.slice(prefix.length)) : "";
    fs.readFile(file, (error, content) => {
      response.writeHead(error ? 404 : 200, {
        "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
      });
      response.end(content);
    });
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Whether a line of the console is only Chromium's advice about speed, or its note that a context was given up. */
export function isAdvice(text: string): boolean {
  return /GPU stall due to ReadPixels|Synchronous XMLHttpRequest|CONTEXT_LOST_WEBGL: loseContext/.test(text);
}
