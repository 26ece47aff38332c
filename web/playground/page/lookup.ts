// Completion and hover.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { make } from "./dom.ts";
import type { Meaning, Position } from "./engine.ts";

export type LookUp = (position: Position, isCompleting: boolean) => Meaning[];

function position({ doc }: EditorState, offset: number): Position {
  const line = doc.lineAt(offset);
  return [line.number, [...doc.sliceString(line.from, offset)].length + 1];
}

function describe({ declaration, about }: Meaning): HTMLElement {
  // Every other piece stood in backticks.
  const words = about.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
  return make("div", { className: "meaning" }, make("pre", {}, declaration), make("p", {}, ...words));
}

export function lookup(lookUp: LookUp): Extension {
  function complete(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/[a-z_]\w*|(?<=[a-z_)\]]\w*\.|#include\s*<)/i);
    const isInNumber = context.matchBefore(/\b\d[\w.]*/);
    if (!context.explicit && (!typed || isInNumber || context.matchBefore(/\/\/.*/))) return null;
    const options = lookUp(position(context.state, context.pos), true).map((meaning, order) => ({
      label: meaning.name,
      type: meaning.kind,
      // Otherwise the shorter word wins, and `smo` becomes `smooth`.
      boost: meaning.kind === "keyword" ? -20 : 0,
      sortText: `${order}`.padStart(5, "0"),
      info: () => describe(meaning),
    }));
    return { from: typed?.from ?? context.pos, options, validFor: /^\w*$/ };
  }

  const hover = hoverTooltip(({ state }, offset) => {
    const word = state.wordAt(offset);
    const [meaning] = word ? lookUp(position(state, word.from), false) : [];
    return word && meaning ? { pos: word.from, end: word.to, create: () => ({ dom: describe(meaning) }) } : null;
  });
  return [autocompletion({ override: [complete] }), hover];
}
