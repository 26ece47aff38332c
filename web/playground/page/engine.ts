// The messages between this page and the program in `../src`, whose `messages.rs` mirrors them.

export type Command =
  | { kind: "shaders"; vertex: string; fragment: string }
  | { kind: "shadertoy"; json: string; media: string[] }
  | { kind: "tab"; name: string }
  | { kind: "shape"; name: string }
  | { kind: "model"; files: string[] }
  | { kind: "values"; uniforms: [string, number[]][]; pictures: [string, string][] }
  | { kind: "click"; x: number; y: number; file: string; output: string; asked?: Question; pointed?: Question };

export interface Question {
  file: string;
  /** 0 is the end of `main`. */
  line: number;
  expression: string;
}

/** A line and a column, both from 1. */
export type Position = [number, number];

export interface Mistake {
  /** A stage, or a tab from Shadertoy. */
  file: string;
  /** From 1, or 0 where no line is to blame. */
  line: number;
  column: number;
  message: string;
  /** The whole report, with the quoted source and the advice. */
  text: string;
  is_warning: boolean;
  fix: { start: Position; end: Position; text: string }[];
}

export interface Control {
  name: string;
  kind: "number" | "whole" | "switch" | "colour" | "picture" | "cube" | "camera";
  min: number;
  max: number;
  value: number[];
  is_linear: boolean;
}

/** One store of the fragment shader's. */
export interface Step {
  file: string;
  line: number;
  name: string;
  value: string;
}

/** What there is to say of a step, counted from 0: the first NaN, a `discard`, or that the trace was cut. */
export interface Mark {
  step: number;
  text: string;
}

export type Report =
  | { kind: "compiled"; mistakes: Mistake[]; controls: Control[] | null; notes: string[] }
  | { kind: "probed"; text: string }
  | { kind: "traced"; steps: Step[]; marks: Mark[] }
  | { kind: "opened"; files: string[]; warnings: string[] }
  | { kind: "refused"; error: string };

/** The two stages, and a place in one of them. */
export interface Place {
  vertex: string;
  fragment: string;
  file: "vertex" | "fragment";
  line: number;
  column: number;
}

export interface Meaning {
  name: string;
  kind: string;
  declaration: string;
  about: string;
}

/** The size of what `stills` draws. */
export const STILL = { width: 300, height: 200 };

interface Program {
  start(listener: (json: string) => void): void;
  send(json: string): void;
  stills(json: string): Uint8Array | string;
  crateFiles(dependency: string): Record<string, Uint8Array>;
  lookUp(json: string): string;
}

export class Engine {
  private constructor(private readonly program: Program) {}

  static async load(): Promise<Engine> {
    const program = await import(new URL("playground.js", import.meta.url).href);
    await program.default({ module_or_path: new URL("playground_bg.wasm", import.meta.url) });
    return new Engine(program);
  }

  /** Draws on the page's canvas from now on. */
  start(onReport: (report: Report) => void): void {
    // A report is made in the middle of a frame; its handler may send a command.
    this.program.start((json) => queueMicrotask(() => onReport(JSON.parse(json))));
  }

  send(command: Command): void {
    this.program.send(JSON.stringify(command));
  }

  /** Two pictures as RGBA, one after the other, or else what is wrong. */
  stills(commands: Command[]): Uint8Array | Mistake[] {
    const drawn = this.program.stills(JSON.stringify(commands));
    return typeof drawn === "string" ? JSON.parse(drawn) : drawn;
  }

  crateFiles(dependency: string): Record<string, Uint8Array> {
    return this.program.crateFiles(dependency);
  }

  lookUp(place: Place, isCompleting: boolean): Meaning[] {
    return JSON.parse(this.program.lookUp(JSON.stringify({ ...place, is_completing: isCompleting })));
  }
}
