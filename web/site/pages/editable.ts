// A block of GLSL as an editor, with room under it for what is wrong. An edit lasts until it is reset.

import { afterPause, make } from "../../playground/page/dom.ts";
import { Editor } from "../../playground/page/editor.ts";
import { store, stored } from "../../playground/page/storage.ts";

export class Editable {
  readonly editor: Editor;
  readonly message = make("pre", { className: "message", role: "alert" });

  /** `onChange` comes after a pause in typing, and soon after the start if there is an edit from an earlier visit. */
  constructor(block: HTMLElement, label: string, onChange: () => void, firstLine = 1) {
    const [original, changeSoon] = [block.textContent, afterPause(onChange)];
    const key = `trefoil ${location.pathname} ${[...document.querySelectorAll(".editable")].indexOf(block)} ${original}`;
    const reset = make("button", { type: "button", name: "reset", textContent: "Reset", hidden: true });
    const onEdit = () => {
      reset.hidden = this.editor.text === original;
      store(key, reset.hidden ? undefined : this.editor.text);
      changeSoon();
    };
    const open = (text: string) => {
      this.editor.open(text);
      onEdit();
    };
    reset.onclick = () => open(original);
    this.editor = new Editor(block, { label, onEdit, firstLine });
    block.append(reset, this.message);
    const earlier = stored<string>(key);
    if (earlier !== null) open(earlier);
  }
}
