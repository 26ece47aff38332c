// A control for each of the shaders' own uniforms.

import { make } from "./dom.ts";
import type { Control } from "./engine.ts";

type OnChange = (value: number[]) => void;

function row(control: Control, ...inputs: HTMLElement[]): HTMLElement {
  const row = make("div", { role: "group", ariaLabel: control.name });
  row.append(make("span", { textContent: control.name }), make("div", { className: "inputs" }, ...inputs));
  return row;
}

export function numbersRow(control: Control, onChange: OnChange): HTMLElement {
  if (control.kind === "colour") return row(control, colourPicker(control, onChange));
  if (control.kind === "switch") return row(control, checkbox(control, onChange));
  return row(control, ...sliders(control, onChange));
}

export function pictureRow(control: Control, file: string | undefined, onChoose: (file: File) => void): HTMLElement {
  const chooser = input(control, { type: "file", accept: "image/png,image/jpeg,image/webp" });
  chooser.onchange = () => {
    for (const chosen of chooser.files ?? []) onChoose(chosen);
    chooser.value = "";
  };
  return row(control, make("label", { className: "button" }, file ?? "Choose a picture…", chooser));
}

function input(control: Control, settings: Record<string, string | boolean>): HTMLInputElement {
  return make("input", { name: control.name, ariaLabel: control.name, ...settings });
}

function sliders(control: Control, onChange: OnChange): HTMLElement[] {
  const value = [...control.value];
  const range = { type: "range", min: `${control.min}`, max: `${control.max}` };
  return value.flatMap((start, index) => {
    const slider = input(control, { ...range, step: control.kind === "whole" ? "1" : "any", value: `${start}` });
    const shown = make("output", { ariaHidden: "true" });
    if (value.length > 1) slider.ariaLabel = `${control.name}.${"xyzw"[index]}`;
    const show = (number: number) => shown.replaceChildren(`${Number(number.toPrecision(3))}`);
    slider.oninput = () => {
      value[index] = slider.valueAsNumber;
      show(slider.valueAsNumber);
      onChange([...value]);
    };
    show(start);
    return [slider, shown];
  });
}

function checkbox(control: Control, onChange: OnChange): HTMLElement {
  const box = input(control, { type: "checkbox", checked: control.value[0] !== 0 });
  box.oninput = () => onChange([Number(box.checked)]);
  return box;
}

const encode = (light: number) => (light < 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const decode = (level: number) => (level < 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);

/** Unless it is linear, the shader gets the numbers that the picker shows, so a colour written straight out is right. */
function colourPicker(control: Control, onChange: OnChange): HTMLElement {
  const [shown, given] = control.is_linear ? [encode, decode] : [Number, Number];
  const toHex = (channel: number) =>
    Math.round(shown(Math.min(Math.max(channel, 0), 1)) * 255)
      .toString(16)
      .padStart(2, "0");
  const picker = input(control, { type: "color", value: `#${control.value.slice(0, 3).map(toHex).join("")}` });
  picker.oninput = () => {
    const rgb = [1, 3, 5].map((at) => given(Number.parseInt(picker.value.slice(at, at + 2), 16) / 255));
    onChange([...rgb, ...control.value.slice(3)]);
  };
  return picker;
}
