// The classes that `site.css` colours, in the editors and in the gallery alike.

import { tagHighlighter, tags } from "@lezer/highlight";

export const colours = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: tags.standard(tags.variableName), class: "builtin" },
  { tag: [tags.atom, tags.bool, tags.meta, tags.macroName], class: "given" },
  { tag: tags.number, class: "number" },
  { tag: tags.string, class: "string" },
  { tag: tags.comment, class: "comment" },
]);
