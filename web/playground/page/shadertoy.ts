// A shader from Shadertoy: its JSON, with the code of each tab to edit in place.

interface Pass {
  type?: string;
  name?: string;
  code: string;
}

const NAMES: Record<string, string> = { image: "Image", common: "Common", cubemap: "Cube A" };
const BUFFERS = ["Buffer A", "Buffer B", "Buffer C", "Buffer D"];

export class Shadertoy {
  /** By the names that the engine's messages use. */
  readonly tabs = new Map<string, Pass>();

  /** `count` is how many shaders the JSON held. Only the first is kept. */
  private constructor(
    private readonly renderpass: Pass[],
    readonly count: number,
  ) {
    const stated = (pass: Pass) => BUFFERS.find((name) => name === `${pass.name}`.replace("Buf ", "Buffer "));
    const free = BUFFERS.filter((name) => !renderpass.some((pass) => stated(pass) === name));
    for (const pass of renderpass) {
      const name = pass.type === "buffer" ? (stated(pass) ?? free.shift()) : NAMES[pass.type ?? "image"];
      if (typeof name === "string") this.tabs.set(name, Object.assign(pass, { name }));
    }
  }

  /** Reads the API's answer or an export, and gives nothing for any other text. */
  static parse(text: string): Shadertoy | undefined {
    try {
      const all = JSON.parse(text.trimStart());
      const list = [all.shaders ?? all].flat();
      const { renderpass } = list[0].Shader ?? list[0];
      const toy = new Shadertoy(renderpass, list.length);
      const isWhole = toy.tabs.has("Image") && renderpass.every((pass: Pass) => typeof pass.code === "string");
      return isWhole ? toy : undefined;
    } catch {
      return undefined;
    }
  }

  get json(): string {
    return JSON.stringify({ renderpass: this.renderpass });
  }

  code(tab: string): string {
    return this.tabs.get(tab)?.code ?? "";
  }

  setCode(tab: string, code: string): void {
    Object.assign(this.tabs.get(tab) ?? {}, { code });
  }
}
