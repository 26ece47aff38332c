// The slider over a trace's steps.

import { make } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { Mark, Step } from "./engine.ts";

/** As in `site.css`. On a narrower screen, scrolling to a line would take the slider out of sight. */
const SIDE_BY_SIDE = matchMedia("(min-width: 56rem)");

function button(name: string, textContent: string, onclick: () => void): HTMLElement {
  return make("button", { type: "button", name, textContent, onclick });
}

export class Stepper {
  /** The one that is in the editor. */
  file = "fragment";
  private steps: Step[] = [];
  private readonly slider = document.createElement("input");
  private readonly count = document.createElement("output");
  private readonly controls = document.createElement("div");

  constructor(
    private readonly parent: HTMLElement,
    private readonly editor: Editor,
  ) {
    const move = (by: number) => () => this.goTo(this.slider.valueAsNumber + by);
    Object.assign(this.slider, { type: "range", min: "1", ariaLabel: "Step", oninput: move(0) });
    this.controls.append(button("back", "Back", move(-1)), button("next", "Next", move(1)), this.slider, this.count);
  }

  /** Starts at the first mark, or else at the end. */
  show(steps: Step[], marks: Mark[]): void {
    const buttons = marks.map(({ step, text }) => button("mark", text, () => this.goTo(step + 1)));
    this.steps = steps;
    this.slider.max = `${steps.length}`;
    this.parent.replaceChildren(...(steps.length > 0 ? [this.controls] : []), ...buttons);
    this.parent.hidden = !this.parent.hasChildNodes();
    this.goTo((marks[0]?.step ?? steps.length) + 1);
  }

  hide(): void {
    this.steps = [];
    this.parent.hidden = true;
  }

  /** Steps count from 1. Beside each line goes what it last stored in each variable. */
  private goTo(wanted: number): void {
    const number = Math.min(Math.max(wanted, 1), this.steps.length);
    const latest = new Map<string, Step>();
    const passed = this.steps.slice(0, number).filter(({ file }) => file === this.file);
    for (const step of passed) {
      const key = `${step.line} ${step.name}`;
      latest.delete(key);
      latest.set(key, step);
    }
    const labels = Array.from(latest.values(), ({ line, name, value }) => ({ line, text: `${name} = ${value}` }));
    const current = passed.at(-1)?.line;
    this.slider.valueAsNumber = number;
    this.count.value = `${number} of ${this.steps.length}`;
    this.editor.showValues(current ? { current, labels } : null, SIDE_BY_SIDE.matches);
  }
}
