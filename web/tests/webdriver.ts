// Firefox and WebKit as a distribution builds them, through WebDriver: Playwright drives only builds of its own.
// They need an X display.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { type Browser, type Point, type Screen, type Tab, until } from "./browser.ts";

/** How to start a browser on a screen of some pixel ratio. */
interface Launch {
  driver: string;
  capabilities?: object;
  env?: Record<string, string>;
  windowClass?: string;
}

type Send = <T = void>(path: string, body?: object, method?: string) => Promise<T>;

interface Session {
  pixelRatio: number;
  send: Send;
  end(): Promise<void>;
}

const KEYS: Record<string, string> = {
  Control: "\ue009",
  Shift: "\ue008",
  Escape: "\ue00c",
  Tab: "\ue004",
  End: "\ue010",
  F2: "\ue032",
};
const BUTTONS = { left: 0, right: 2 };

export function firefox(): Browser {
  return drive({ hasTouch: true, hasWholeMouse: true }, (pixelRatio) => {
    const prefs = { "webgl.force-enabled": true, "layout.css.devPixelsPerPx": `${pixelRatio}` };
    return { driver: "geckodriver", capabilities: { "moz:firefoxOptions": { prefs } } };
  });
}

/** WebKitGTK, whose driver is built without fingers. */
export function webkit(): Browser {
  return drive({ hasTouch: false, hasWholeMouse: false }, (pixelRatio) => ({
    driver: "WebKitWebDriver",
    env: { GDK_SCALE: `${pixelRatio}` },
    windowClass: "MiniBrowser",
  }));
}

function drive(devices: Pick<Browser, "hasTouch" | "hasWholeMouse">, launch: (pixelRatio: number) => Launch): Browser {
  let session: Session | undefined;
  return {
    ...devices,
    swipesScroll: false,
    async open(address, screen) {
      const { pixelRatio = 1 } = screen;
      if (session?.pixelRatio !== pixelRatio) {
        await session?.end();
        session = await start(launch(pixelRatio), pixelRatio);
      }
      return open(session.send, address, screen);
    },
    close: async () => session?.end(),
  };
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function sender(address: string): Send {
  return async (path, body, method = body ? "POST" : "GET") => {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(address + path, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
}

async function start({ driver, capabilities, env, windowClass }: Launch, pixelRatio: number): Promise<Session> {
  const port = await freePort();
  const child = spawn(driver, [`--port=${port}`], {
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1", ...env },
    stdio: "ignore",
  });
  child.unref();
  process.on("exit", () => child.kill());
  const origin = `http://127.0.0.1:${port}`;
  await until(driver, () => fetch(`${origin}/status`).catch(() => null));
  const alwaysMatch = { ...capabilities, timeouts: { script: 280_000 } };
  const { sessionId } = await sender(origin)<{ sessionId: string }>("/session", { capabilities: { alwaysMatch } });
  const send = sender(`${origin}/session/${sessionId}`);
  // Room for the largest page of any test. Screenshots of more would be slow.
  await send("/window/rect", { x: 0, y: 0, width: pixelRatio > 1 ? 740 : 940, height: 860 });
  // There is no window manager to give the window the focus, without which a page has none.
  if (windowClass)
    execFileSync("xdotool", ["search", "--sync", "--onlyvisible", "--class", windowClass, "windowfocus"]);
  return { pixelRatio, send, end: () => send("", undefined, "DELETE").finally(() => child.kill()) };
}

/** A window cannot be as small as a phone, so the page lies in a frame of its screen's size. */
async function open(send: Send, address: string, { width, height }: Screen): Promise<Tab> {
  const evaluate: Tab["evaluate"] = (code, ...args) =>
    send("/execute/sync", { script: `return (${code})(...arguments)`, args });
  const act = (...actions: object[]) => send("/actions", { actions });
  const pointer = (id: string, pointerType: string, actions: object[]) => {
    return { type: "pointer", id, parameters: { pointerType }, actions };
  };
  const move = ({ x, y }: Point) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  const push = (way: "down" | "up", button = 0) => ({ type: way === "down" ? "pointerDown" : "pointerUp", button });
  const strokes = (type: string, keys: string[]) => keys.map((key) => ({ type, value: KEYS[key] ?? key }));
  const keyboard = (...actions: object[]) => act({ type: "key", id: "keys", actions });

  await send("/url", { url: new URL("/empty.html", address).href });
  await evaluate(
    (src, width, height) => {
      const frame = Object.assign(document.createElement("iframe"), { src, width, height });
      frame.style.cssText = "position:fixed;left:0;top:0;border:0;background:white";
      document.body.append(frame);
      return new Promise((resolve) => frame.addEventListener("load", () => resolve(frame.contentWindow?.focus())));
    },
    address,
    width,
    height,
  );
  await send("/frame", { id: 0 });
  return {
    evaluate,
    screenshot: async () => Buffer.from(await send<string>("/screenshot"), "base64"),
    resize: (width, height) => evaluate((size) => void Object.assign(frameElement ?? {}, size), { width, height }),
    mouse: (action, button = "left") =>
      act(pointer("mouse", "mouse", [typeof action === "string" ? push(action, BUTTONS[button]) : move(action)])),
    wheel: (at, deltaY) =>
      act({ type: "wheel", id: "wheel", actions: [{ ...move(at), type: "scroll", deltaX: 0, deltaY }] }),
    press: (...keys) => keyboard(...strokes("keyDown", keys), ...strokes("keyUp", keys).reverse()),
    async holding(key, work) {
      await keyboard(...strokes("keyDown", [key]));
      await work().finally(() => keyboard(...strokes("keyUp", [key])));
    },
    tap: (at) => act(pointer("finger 0", "touch", [move(at), push("down"), push("up")])),
    swipe(from, to) {
      const path = (start: Point, finger: number) => [move(start), push("down"), move(to[finger] ?? start), push("up")];
      return act(...from.map((start, finger) => pointer(`finger ${finger}`, "touch", path(start, finger))));
    },
    takeLog: () => [],
    close: () => send("/url", { url: "about:blank" }),
  };
}
