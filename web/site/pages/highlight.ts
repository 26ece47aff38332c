// Colours the code that is not in an editor.

import { StreamLanguage } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { highlightCode } from "@lezer/highlight";
import { colours } from "../../playground/page/colours.ts";
import { make } from "../../playground/page/dom.ts";
import { glsl } from "../../playground/page/glsl.ts";

export function highlight(): void {
  for (const code of document.querySelectorAll<HTMLElement>("code[data-language=rust], code[data-language=glsl]")) {
    const { parser } = code.dataset.language === "rust" ? StreamLanguage.define(rust) : glsl;
    const source = code.textContent;
    code.replaceChildren();
    highlightCode(
      source,
      parser.parse(source),
      colours,
      (textContent, className) => code.append(make("span", { textContent, className })),
      () => code.append("\n"),
    );
  }
}
