// The playground's state in the part of its address after `#`, which is never sent to a server.

export interface Sketch {
  vertex: string;
  fragment: string;
  shape: string;
  uniforms: [name: string, value: number[]][];
  /** JSON from Shadertoy, which is shown in place of the rest. */
  shadertoy?: string | undefined;
  /** The names of the visitor's files, which stay in their browser: each sampler's, a model's, and Shadertoy's. */
  pictures?: [sampler: string, file: string][];
  model?: string[];
  media?: string[];
}

/** One of the site's, or a demo's shaders. It throws an error fit to show. */
export async function example(name: string): Promise<Sketch> {
  const examples: Record<string, Sketch> = await (await fetch(new URL("examples.json", import.meta.url))).json();
  if (!Object.hasOwn(examples, name)) throw new Error(`There is no example called “${name}”.`);
  return examples[name] as Sketch;
}

/** A short link can unpack to any size. */
const MOST_BYTES = 1_000_000;

export async function pack(sketch: Sketch): Promise<string> {
  const packed = new Blob([JSON.stringify(sketch)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an error fit to show if the link is damaged or too large. */
export async function unpack(link: string): Promise<Sketch> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(link.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const sketch: Sketch = await new Response(unpacked).json();
    const names = [...(sketch.pictures ?? []).flat(), ...(sketch.model ?? []), ...(sketch.media ?? [])];
    const texts = [sketch.vertex, sketch.fragment, sketch.shape, sketch.shadertoy ?? "", ...names];
    const hasText = texts.every((text) => typeof text === "string");
    const hasNumbers = sketch.uniforms.every(
      ([name, value]) => typeof name === "string" && value.every(Number.isFinite),
    );
    if (hasText && hasNumbers) return sketch;
  } catch {
    // Whichever step failed, the cause and the advice are the same.
  }
  throw new Error(
    size > MOST_BYTES
      ? "This link holds more than 1 MB of shaders, which is the limit."
      : "This link is damaged, so its shaders are lost. Was all of it copied?",
  );
}
