// The two editors. While there is a shader from Shadertoy, the fragment shader's holds its tabs.

import { EditorView } from "@codemirror/view";
import { element } from "./dom.ts";
import { Editor } from "./editor.ts";
import type { Meaning, Mistake, Place } from "./engine.ts";
import { lookup } from "./lookup.ts";
import { Shadertoy } from "./shadertoy.ts";

interface Listener {
  onEdit(): void;
  /** The editor holds another text, or another tab is to be shown. */
  onTab(): void;
  lookUp(place: Place, isCompleting: boolean): Meaning[];
}

export class Sources {
  readonly editors: Record<Place["file"], Editor>;
  toy: Shadertoy | undefined;
  /** The fragment shader, to come back to after Shadertoy's. */
  fragment: string;
  private readonly tab = element<HTMLSelectElement>("tab");
  private readonly showsTab = element<HTMLInputElement>("show");

  constructor(private readonly listener: Listener) {
    // On a phone the picture stays at the top, and the cursor must not go under it.
    const picture = element("view");
    const margins = EditorView.scrollMargins.of(() => ({
      top: getComputedStyle(picture).position === "sticky" ? picture.offsetHeight : 0,
    }));
    const editor = (file: Place["file"]) =>
      new Editor(element(file), {
        label: `The ${file} shader`,
        onEdit: () => this.onEdit(),
        extensions: [margins, lookup(([line, column], all) => listener.lookUp(this.place(file, line, column), all))],
      });
    this.editors = { vertex: editor("vertex"), fragment: editor("fragment") };
    this.fragment = this.editors.fragment.text;
    this.tab.onchange = () => this.openTab();
    this.showsTab.onchange = () => listener.onTab();
  }

  get vertex(): string {
    return this.editors.vertex.text;
  }

  /** The stage or the tab that is in the second editor. */
  get edited(): string {
    return this.toy ? this.tab.value : "fragment";
  }

  /** The one that makes the picture. */
  get shown(): string {
    if (!this.toy) return "fragment";
    return this.showsTab.checked && !this.showsTab.disabled ? this.tab.value : "Image";
  }

  /** What that calls the colour which it writes. */
  get output(): string {
    const code = this.toy?.code(this.shown) ?? this.fragment;
    const own =
      /main(?:Image|Cubemap)\s*\(\s*out\s+vec4\s+(\w+)|^\s*(?:layout.*)?out\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;/m.exec(code);
    return own?.[1] ?? own?.[2] ?? "gl_FragColor";
  }

  open(vertex: string, fragment: string, toy: Shadertoy | undefined): void {
    this.editors.vertex.open(vertex);
    this.fragment = fragment;
    this.setToy(toy);
  }

  /** With none, the visitor's own fragment shader comes back. */
  setToy(toy: Shadertoy | undefined): void {
    this.toy = toy;
    this.tab.replaceChildren(...Array.from(toy?.tabs.keys() ?? [], (name) => new Option(name)));
    this.tab.value = "Image";
    this.showsTab.checked = false;
    this.tab.closest(".source")?.classList.toggle("shadertoy", toy !== undefined);
    this.openTab();
  }

  mark(mistakes: Mistake[]): void {
    this.editors.vertex.mark(mistakes.filter(({ file }) => file === "vertex"));
    this.editors.fragment.mark(mistakes.filter(({ file }) => file === this.edited));
  }

  /** Opens the mistake's tab if need be. */
  editorOf({ file }: Mistake): Editor {
    if (this.toy?.tabs.has(file) && file !== this.tab.value) {
      this.tab.value = file;
      this.openTab();
    }
    return this.editors[file === "vertex" ? "vertex" : "fragment"];
  }

  private openTab(): void {
    this.editors.fragment.open(this.toy?.code(this.tab.value) ?? this.fragment);
    this.showsTab.disabled = ["Image", "Common"].includes(this.tab.value);
    this.listener.onTab();
  }

  private onEdit(): void {
    const { text } = this.editors.fragment;
    const pasted = Shadertoy.parse(text);
    // The editor is still in the middle of this change.
    if (pasted) queueMicrotask(() => this.setToy(pasted));
    else if (this.toy) this.toy.setCode(this.tab.value, text);
    else this.fragment = text;
    queueMicrotask(() => this.listener.onEdit());
  }

  /** A tab is read after Common. */
  private place(file: Place["file"], line: number, column: number): Place {
    if (!this.toy) return { vertex: this.vertex, fragment: this.fragment, file, line, column };
    const common = this.edited === "Common" ? "" : this.toy.code("Common");
    const fragment = `${common}\n${this.editors.fragment.text}`;
    return { vertex: "void main() {}", fragment, file, line: line + common.split("\n").length, column };
  }
}
