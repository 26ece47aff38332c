// A control for each of the shaders' own uniforms.

import type { Control } from "./engine.ts";

type OnChange = (value: number[]) => void;

export function controlRow(control: Control, onChange: OnChange): HTMLElement {
  const row = document.createElement("label");
  const name = Object.assign(document.createElement("span"), { textContent: control.name });
  const inputs = document.createElement("div");
  if (control.kind === "colour") inputs.append(colourPicker(control, onChange));
  else if (control.kind === "switch") inputs.append(checkbox(control, onChange));
  else inputs.append(...sliders(control, onChange));
  row.append(name, inputs);
  return row;
}

function input(control: Control, settings: Record<string, string | boolean>): HTMLInputElement {
  return Object.assign(document.createElement("input"), { name: control.name }, settings);
}

function sliders(control: Control, onChange: OnChange): HTMLElement[] {
  const value = [...control.value];
  const range = { type: "range", min: `${control.min}`, max: `${control.max}` };
  return value.flatMap((start, index) => {
    const slider = input(control, { ...range, step: control.kind === "whole" ? "1" : "any", value: `${start}` });
    const shown = document.createElement("output");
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

/** The shader gets the numbers that the picker shows, so a colour written straight out is the one that was picked. */
function colourPicker(control: Control, onChange: OnChange): HTMLElement {
  const toHex = (channel: number) =>
    Math.round(Math.min(Math.max(channel, 0), 1) * 255)
      .toString(16)
      .padStart(2, "0");
  const picker = input(control, { type: "color", value: `#${control.value.slice(0, 3).map(toHex).join("")}` });
  picker.oninput = () => {
    const rgb = [1, 3, 5].map((at) => Number.parseInt(picker.value.slice(at, at + 2), 16) / 255);
    onChange([...rgb, ...control.value.slice(3)]);
  };
  return picker;
}
