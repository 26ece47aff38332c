// A block of GLSL as an editor, with room under it for what is wrong.

import { afterPause, make } from "../../playground/page/dom.ts";
import { Editor } from "../../playground/page/editor.ts";

export class Editable {
  readonly editor: Editor;
  readonly message = make("pre", { className: "message", role: "alert" });

  /** `onChange` comes after a pause in typing. */
  constructor(block: HTMLElement, label: string, onChange: () => void, firstLine = 1) {
    const [original, changeSoon] = [block.textContent, afterPause(onChange)];
    const reset = make("button", { type: "button", name: "reset", textContent: "Reset", hidden: true });
    const onEdit = () => {
      reset.hidden = this.editor.text === original;
      changeSoon();
    };
    reset.onclick = () => {
      this.editor.open(original);
      onEdit();
    };
    this.editor = new Editor(block, { label, onEdit, firstLine });
    block.append(reset, this.message);
  }
}
