// The editor of one stage.

import { closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { colours } from "./colours.ts";
import type { Mistake, Position } from "./engine.ts";
import { glsl } from "./glsl.ts";
import { setValues, type Values, values } from "./values.ts";

/** The longest selection that is taken for an expression. */
const LONGEST_EXPRESSION = 120;

interface Options {
  label: string;
  onEdit: () => void;
  /** The number of its first line, where it holds a part of a file. */
  firstLine?: number;
  extensions?: Extension;
}

/** Tab leaves it, as it leaves any field. Ctrl-] and Ctrl-[ indent. */
export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly skipped: number;
  /** Whether the visitor has put the cursor where it is, since the last edit. */
  private isPointing = false;

  /** It takes the place of `parent`'s text. */
  constructor(parent: HTMLElement, { label, onEdit, firstLine = 1, extensions = [] }: Options) {
    this.skipped = firstLine - 1;
    const doc = parent.textContent;
    parent.replaceChildren();
    this.extensions = [
      extensions,
      lineNumbers({ formatNumber: (number) => `${number + this.skipped}` }),
      lintGutter(),
      history(),
      highlightActiveLine(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      glsl,
      values,
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.selectionSet) this.isPointing = update.transactions.some((change) => change.isUserEvent("select"));
        if (update.docChanged) onEdit();
      }),
    ];
    this.view = new EditorView({ parent, doc, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Puts another text in, which is no edit and cannot be undone. */
  open(doc: string): void {
    this.isPointing = false;
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** The selected text or else the name at the cursor, and its line, if that could be an expression. */
  get pointedAt(): { line: number; expression: string } | undefined {
    const { state } = this.view;
    const range = state.selection.main.empty ? state.wordAt(state.selection.main.head) : state.selection.main;
    const line = state.doc.lineAt(state.selection.main.to).number;
    const expression = range ? state.sliceDoc(range.from, range.to).trim().replace(/\s+/g, " ") : "";
    const isLikely =
      expression.length <= LONGEST_EXPRESSION && /\b[a-z_]/i.test(expression) && !/[;{}#]/.test(expression);
    return this.isPointing && isLikely ? { line, expression } : undefined;
  }

  /** Underlines each mistake at its place. */
  mark(mistakes: Pick<Mistake, "line" | "column" | "message" | "is_warning">[]): void {
    const marks = mistakes
      .filter(({ line }) => line > 0)
      .map((mistake): Diagnostic => {
        const from = this.offset([mistake.line, mistake.column]);
        const to = this.view.state.wordAt(from)?.to ?? from;
        return { from, to, severity: mistake.is_warning ? "warning" : "error", message: mistake.message };
      });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Shows values beside their lines until the next edit. With `follow`, scrolls to the current line. */
  showValues(shown: Values | null, follow = false): void {
    const { doc } = this.view.state;
    const line = shown && follow ? doc.line(Math.min(shown.current, doc.lines)) : null;
    const scroll = line ? [EditorView.scrollIntoView(line.from, { yMargin: 40 })] : [];
    this.view.dispatch({ effects: [setValues.of(shown), ...scroll] });
  }

  goTo(mistake: Mistake): void {
    this.view.dispatch({ selection: { anchor: this.offset([mistake.line, mistake.column]) }, scrollIntoView: true });
    this.view.focus();
  }

  /** Makes the mistake's fix, as an edit that can be undone. */
  fix({ fix }: Mistake): void {
    const changes = fix.map(({ start, end, text }) => ({
      from: this.offset(start),
      to: this.offset(end),
      insert: text,
    }));
    this.view.dispatch({ changes });
  }

  /** The text may have changed since the mistake was found, so its place is clamped. */
  private offset([line, column]: Position): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(Math.max(line - this.skipped, 1), doc.lines));
    return from + [...text].slice(0, Math.max(column - 1, 0)).join("").length;
  }
}
