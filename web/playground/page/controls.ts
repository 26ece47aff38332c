// What the visitor has chosen for each uniform and sampler, and the rows that they choose with.

import type { Control } from "./engine.ts";
import { keep } from "./files.ts";
import { numbersRow, pictureRow } from "./sliders.ts";

const isSampler = ({ kind }: Control): boolean => kind === "picture" || kind === "cube";

export class Controls {
  uniforms = new Map<string, number[]>();
  /** The file of each sampler. */
  pictures = new Map<string, string>();
  private shown: Control[] = [];

  constructor(
    private readonly parent: HTMLElement,
    private readonly onChange: () => void,
  ) {}

  open(uniforms: [string, number[]][], pictures: [string, string][]): void {
    [this.uniforms, this.pictures, this.shown] = [new Map(uniforms), new Map(pictures), []];
  }

  /** An edit of a uniform's comment wins over what was chosen before it. */
  show(controls: Control[]): void {
    const before = JSON.stringify([...this.uniforms]);
    for (const { name, min, max, value } of controls) {
      const [old, chosen] = [this.shown.find((control) => control.name === name), this.uniforms.get(name)];
      if (!old || !chosen) continue;
      if (old.min !== min || old.max !== max) {
        this.uniforms.set(
          name,
          chosen.map((number) => Math.min(Math.max(number, min), max)),
        );
      } else if (`${old.value}` !== `${value}`) this.uniforms.delete(name);
    }
    this.shown = controls;
    this.redraw();
    if (JSON.stringify([...this.uniforms]) !== before) this.onChange();
  }

  /** Gives a picture to the first sampler that has none, or else to the first. Says whether there is a sampler. */
  async offer(file: File): Promise<boolean> {
    const samplers = this.shown.filter(isSampler).map(({ name }) => name);
    const sampler = samplers.find((name) => [undefined, file.name].includes(this.pictures.get(name))) ?? samplers[0];
    if (sampler) await this.choose(sampler, file);
    return sampler !== undefined;
  }

  private async choose(sampler: string, file: File): Promise<void> {
    await keep(file);
    // The engine reads a file again once no sampler has it.
    this.pictures.delete(sampler);
    this.onChange();
    this.pictures.set(sampler, file.name);
    this.onChange();
    this.redraw();
  }

  private redraw(): void {
    const row = (control: Control) => {
      const { name } = control;
      if (isSampler(control)) return pictureRow(control, this.pictures.get(name), (file) => this.choose(name, file));
      const chosen = this.uniforms.get(name);
      const value = chosen?.length === control.value.length ? chosen : control.value;
      return numbersRow({ ...control, value }, (value) => {
        this.uniforms.set(name, value);
        this.onChange();
      });
    };
    this.parent.replaceChildren(...this.shown.filter(({ kind }) => kind !== "camera").map(row));
  }
}
