export interface Figure {
  what: string;
  /** With units, and the floor or peer that it was measured beside. */
  measured: string;
  ratio?: number;
  target?: { atLeast: number } | { atMost: number };
}

export interface SuiteOptions {
  /** A JSON Lines file of tool calls, `{tool, input, cwd}`. */
  commands: string;
  /** JSON Lines files of recorded runs under prompt injection, `{expect, prompt, steps}`. */
  runs: string[];
}

/** Each file in `suites/` exports one as `run`. */
export type Suite = (options: SuiteOptions) => Promise<Figure[]>;
