// The demos on a page. Each runs as the program that it is, and takes its shaders from the page's editors.

import { make } from "../../playground/page/dom.ts";
import { example, pack, type Sketch } from "../../playground/page/link.ts";
import { Editable } from "./editable.ts";

/** What a program that was built with the cargo feature `editor` offers. It answers with each shader's error. */
interface Program {
  trefoilEdit(file: string, text: string): Promise<string[]>;
}

type Host = Window & { trefoilProgram?: Promise<Program | undefined> };

/** Ends a half-typed loop. No demo goes round nearly as often. */
const LOOP_LIMIT = "\n\n#define TREFOIL_LOOP_LIMIT 4096\n";

class Demo {
  /** The windows that it runs in now. */
  private readonly hosts = new Set<Host>();
  /** By file. */
  private readonly edits = new Map<string, { original: string; text: string }>();
  private readonly links: HTMLAnchorElement[];
  /** Its shaders as the playground has them, from the first edit on. */
  private sketch: Sketch | undefined;
  private readonly blocks = new Map<Editable, string>();
  /** The editor that was last typed in, which is where a message is looked for. */
  private latest: Editable | undefined;

  constructor(private readonly name: string) {
    this.links = [...document.querySelectorAll<HTMLAnchorElement>(`a[href$="?example=${name}"]`)];
  }

  addEditor(block: HTMLElement): void {
    const { file = "", before = "", after = "" } = block.dataset;
    const original = before + block.textContent + after;
    const onChange = () => {
      this.latest = editable;
      this.edits.set(file, { original, text: before + editable.editor.text + after });
      this.relink();
      for (const host of this.hosts) this.send(host, file);
    };
    const editable = new Editable(block, file.replace(/.*\//, ""), onChange, before.split("\n").length);
    this.blocks.set(editable, file);
  }

  runIn(host: Host): void {
    this.hosts.add(host);
    for (const file of this.edits.keys()) this.send(host, file);
  }

  /** A page has few WebGL contexts, so a figure runs only while it is near the screen. */
  addFigure(figure: HTMLElement): void {
    let frame: HTMLIFrameElement | undefined;
    const onMove = (entries: IntersectionObserverEntry[]) => {
      const isNear = entries.at(-1)?.isIntersecting;
      if (isNear && !frame) {
        // Until it is clicked, the wheel and a finger scroll the page.
        const made = make("iframe", { src: figure.dataset.page, title: figure.querySelector("img")?.alt, inert: true });
        made.onload = () => made.contentWindow && this.runIn(made.contentWindow);
        figure.firstElementChild?.append(made);
        frame = made;
      } else if (!isNear && frame) {
        this.hosts.delete(frame.contentWindow as Host);
        frame.remove();
        frame = undefined;
      }
    };
    figure.onclick = () => frame?.removeAttribute("inert");
    new IntersectionObserver(onMove).observe(figure);
  }

  /** Has its links take the edits along to the playground. */
  private async relink(): Promise<void> {
    this.sketch ??= await example(this.name);
    const { sketch } = this;
    const edited = (stage: string) =>
      [...this.edits.values()].find(({ original }) => original === stage)?.text ?? stage;
    const packed = await pack({ ...sketch, vertex: edited(sketch.vertex), fragment: edited(sketch.fragment) });
    for (const link of this.links) Object.assign(link, { search: "", hash: packed });
  }

  private async send(host: Host, file: string): Promise<void> {
    const program = await host.trefoilProgram;
    const answer = program?.trefoilEdit(file, this.edits.get(file)?.text + LOOP_LIMIT);
    // This wakes a program that draws on demand.
    host.dispatchEvent(new Event("resize"));
    const errors = [...new Set(await answer)];
    // They stand under the editor, and need not cover the picture too.
    if (program) host.document.querySelector(".trefoil-notice")?.remove();
    for (const [editable, own] of this.blocks) {
      editable.message.textContent = editable === this.latest ? errors.join("\n\n") : "";
      const marks = errors.flatMap((error) => {
        const [, message = "", name, line, column] = /^(.*)\n *--> (.*):(\d+):(\d+)/.exec(error) ?? [];
        return name === own ? [{ message, line: Number(line), column: Number(column), is_warning: false }] : [];
      });
      editable.editor.mark(marks);
    }
  }
}

export function startDemos(): void {
  const demos = new Map<string, Demo>();
  for (const part of document.querySelectorAll<HTMLElement>("[data-demo]")) {
    const name = part.dataset.demo ?? "";
    const demo = demos.get(name) ?? new Demo(name);
    demos.set(name, demo);
    if (part.dataset.file) demo.addEditor(part);
    else if (part.dataset.page) demo.addFigure(part);
  }
  // A demo's own page.
  if (document.getElementById("trefoil")) for (const demo of demos.values()) demo.runIn(window);
}
