// A script at the top of each page, which notes what goes wrong there. Not every browser shows a test its console.

import type { Tab } from "./browser.ts";
import type { Content } from "./server.ts";

declare global {
  function takeComplaints(): string[];
}

/** Where tests share a browser, each starts from here, with no sketch left by the last. */
export const EMPTY_PAGE = '<!doctype html><link rel="icon" href="data:,"><script>localStorage.clear()</script><body>';
const OWN_FILES_ONLY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

function watch(): void {
  const complaints: string[] = [];
  addEventListener("error", (event) => complaints.push(event.message));
  addEventListener("unhandledrejection", (event) => complaints.push(`${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => complaints.push(`it left the site: ${event.blockedURI}`));
  for (const level of ["error", "warn"] as const) {
    console[level] = (...parts: unknown[]) => complaints.push(parts.join(" "));
  }

  const contexts = new Set<WebGL2RenderingContext>();
  const noteError = (gl: WebGL2RenderingContext) => {
    const error = gl.isContextLost() ? 0 : gl.getError();
    if (error && error !== gl.CONTEXT_LOST_WEBGL) complaints.push(`GL error 0x${error.toString(16)}`);
  };
  // The engine asks for extensions when it takes a context, and again when it gives one up.
  const getExtension: (name: string) => unknown = WebGL2RenderingContext.prototype.getExtension;
  Object.assign(WebGL2RenderingContext.prototype, {
    getExtension(this: WebGL2RenderingContext, name: string) {
      contexts.add(this);
      if (name === "WEBGL_lose_context") noteError(this);
      return getExtension.call(this, name);
    },
  });
  globalThis.takeComplaints = () => {
    contexts.forEach(noteError);
    contexts.clear();
    return complaints.splice(0);
  };
}

/** The page with the watcher, and then `prepare`, before its own scripts. */
export function watched(page: Content, prepare = () => {}): Content {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${OWN_FILES_ONLY}">`;
  const head = `${policy}<script>(${watch})(); (${prepare})();</script>`;
  return page?.toString().replace(/^(<!doctype html>)?/i, (doctype) => doctype + head);
}

/** All that has gone wrong in a tab since the last call. */
export async function complaintsOf(tab: Tab): Promise<string[]> {
  return [...(await tab.evaluate(() => takeComplaints())), ...tab.takeLog()];
}
