// Colours the code that is not in an editor.

import { StreamLanguage } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { highlightCode, tags } from "@lezer/highlight";
import { colours } from "../../playground/page/colours.ts";
import { make } from "../../playground/page/dom.ts";
import { glsl } from "../../playground/page/glsl.ts";

// The mode calls a character `string.special`, and no tag is named `special`.
const RUST = StreamLanguage.define({ ...rust, tokenTable: { special: tags.string } });

export function highlight(): void {
  for (const code of document.querySelectorAll<HTMLElement>("code[data-language=rust], code[data-language=glsl]")) {
    const { parser } = code.dataset.language === "rust" ? RUST : glsl;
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
