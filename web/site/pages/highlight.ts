// Colours the source beside a demo. The page is whole without it.

import { StreamLanguage } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { highlightCode } from "@lezer/highlight";
import { colours } from "../../playground/page/colours.ts";
import { glsl } from "../../playground/page/glsl.ts";

for (const code of document.querySelectorAll<HTMLElement>("code[data-language]")) {
  const { parser } = code.dataset.language === "rust" ? StreamLanguage.define(rust) : glsl;
  const source = code.textContent;
  code.replaceChildren();
  highlightCode(
    source,
    parser.parse(source),
    colours,
    (textContent, className) => code.append(Object.assign(document.createElement("span"), { textContent, className })),
    () => code.append("\n"),
  );
}
