// Where a sketch is kept: in the address, and for the moments that the address is behind, in the browser.

import { afterPause } from "./dom.ts";
import { example, pack, type Sketch, unpack } from "./link.ts";
import { store, stored } from "./storage.ts";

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
  async read(): Promise<Sketch | undefined> {
    const draft = stored<Draft>(KEY);
    const interrupted = this.isFirstRead && isReload() ? draft?.earlier : undefined;
    [this.isFirstRead, this.earlier] = [false, undefined];
    if (draft && [draft.address, interrupted, ""].includes(address())) return draft.sketch;
    if (location.hash.length > 1) return unpack(location.hash.slice(1));
    const name = new URLSearchParams(location.search).get("example");
    return name === null ? undefined : example(name);
  }

  get isAsOpened(): boolean {
    return this.opened !== "";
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

  private saveDraft(): void {
    store(KEY, { sketch: this.sketch(), address: address(), earlier: this.earlier });
  }
}
