// What the tests need of a browser, whichever it is.

export interface Screen {
  width: number;
  height: number;
  pixelRatio?: number;
  /** With a touch screen, and a phone's way of laying out a page where the browser can imitate it. */
  isPhone?: boolean;
}

/** In CSS pixels, from the top left of the page. */
export interface Point {
  x: number;
  y: number;
}

export interface Tab {
  /** Runs a function in the page. It can use nothing but its arguments, and they and its result must be JSON. */
  evaluate<A extends unknown[], R>(code: (...args: A) => R, ...args: A): Promise<Awaited<R>>;
  /** A PNG of the screen, with the page at its top left. */
  screenshot(): Promise<Buffer>;
  resize(width: number, height: number): Promise<void>;
  mouse(action: Point | "down" | "up", button?: "left" | "right"): Promise<void>;
  /** Turns the wheel toward the user, by so many pixels. */
  wheel(at: Point, pixels: number): Promise<void>;
  /** Presses these keys together: characters, `Control` or `F2`. */
  press(...keys: string[]): Promise<void>;
  /** Holds a key down meanwhile. */
  holding(key: string, work: () => Promise<void>): Promise<void>;
  /** A finger that goes down and up, and does not move. */
  tap(at: Point): Promise<void>;
  /** Puts a finger down at each point of `from`, moves each to its point of `to`, and lifts them. */
  swipe(from: Point[], to: Point[]): Promise<void>;
  /** Takes the errors and warnings that the browser itself has logged, where a test can learn of them. */
  takeLog(): string[];
  close(): Promise<void>;
}

export interface Browser {
  hasTouch: boolean;
  /** Whether its driver can let go of the right button, turn the wheel twice, and move a locked pointer. */
  hasWholeMouse: boolean;
  /** Whether the browser sees a test's fingers, or only the page does. */
  swipesScroll: boolean;
  /** One tab is open at a time. */
  open(address: string, screen: Screen): Promise<Tab>;
  close(): Promise<void>;
}

/** Tries again and again until there is an answer. Only a test that fails waits long. */
export async function until<T>(what: string, attempt: () => Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + 90_000;
  for (;;) {
    const answer = await attempt();
    if (answer) return answer as NonNullable<Exclude<T, false>>;
    if (Date.now() > deadline) throw new Error(`never saw ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
