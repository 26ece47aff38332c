// Where a sketch is kept: in the address, and for the moments that the address is behind, in the browser.

import { afterPause } from "./dom.ts";
import { pack, type Sketch, unpack } from "./link.ts";

const KEY = "trefoil playground";

/** The last sketch that was edited, and the address that the page had then. */
interface Draft {
  sketch: Sketch;
  address: string;
  /** The address before that, which is what a reload opens if it had begun already. */
  earlier?: string | undefined;
}

const address = (): string => location.search + location.hash;
const isReload = (): boolean =>
  performance.getEntriesByType("navigation").some((it) => (it as PerformanceNavigationTiming).type === "reload");

export class Memory {
  /** The sketch as it was opened. Until it changes, neither the address nor the draft does. */
  private opened = "";
  private earlier: string | undefined;
  private isFirstRead = true;
  private readonly linkSoon = afterPause(() => this.opened || this.link());

  constructor(private readonly sketch: () => Sketch) {}

  /** What the address stands for, if anything but the starter. It throws an error fit to show. */
  async read(example: (name: string) => Promise<Sketch>): Promise<Sketch | undefined> {
    const draft = this.draft();
    const interrupted = this.isFirstRead && isReload() ? draft?.earlier : undefined;
    [this.isFirstRead, this.earlier] = [false, undefined];
    if (draft && [draft.address, interrupted, ""].includes(address())) return draft.sketch;
    if (location.hash.length > 1) return unpack(location.hash.slice(1));
    const name = new URLSearchParams(location.search).get("example");
    return name === null ? undefined : example(name);
  }

  noteOpened(): void {
    this.opened = JSON.stringify(this.sketch());
  }

  save(): void {
    if (JSON.stringify(this.sketch()) === this.opened) return;
    this.opened = "";
    this.saveDraft();
    this.linkSoon();
  }

  /** Brings the address up to date. */
  async link(): Promise<void> {
    const before = address();
    const packed = await pack(this.sketch());
    if (address() !== before) return;
    history.replaceState(null, "", `${location.pathname}#${packed}`);
    this.earlier = before;
    if (!this.opened) this.saveDraft();
  }

  // A browser may refuse to store, or be full. The address still holds the sketch.
  private saveDraft(): void {
    try {
      localStorage.setItem(KEY, JSON.stringify({ sketch: this.sketch(), address: address(), earlier: this.earlier }));
    } catch {}
  }

  private draft(): Draft | null {
    try {
      return JSON.parse(localStorage.getItem(KEY) ?? "null");
    } catch {
      return null;
    }
  }
}
