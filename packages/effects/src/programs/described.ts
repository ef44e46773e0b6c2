import {
  all,
  deletes,
  destroys,
  disrupts,
  nothing,
  operands,
  printsCredential,
  publishes,
  reads,
  runs,
  when,
  writes,
} from "./actions.js";
import type { Action, Command, Program } from "./program.js";

const ACTIONS = {
  nothing,
  read: reads(),
  write: writes(),
  delete: deletes(operands, true),
  run: runs(),
  destroy: destroys("resource"),
  disrupt: disrupts,
  publish: publishes,
  reveal: printsCredential,
} satisfies Record<string, Action>;

const settles: Action = (run) => {
  run.settled = true;
};

/** A program of the user's own, as plain data. */
export interface ProgramDescription {
  name: string;
  /** Options that take a value, so that the value is not read as a subcommand. */
  valueOptions?: readonly string[];
  dryRun?: readonly string[];
  commands: readonly {
    /** The words that follow the program's name. */
    subcommand?: string;
    /** Only when one of these options is given. */
    options?: readonly string[];
    /** `read`, `write` and `delete` act on the operands, and `run` runs them as a command. */
    does: keyof typeof ACTIONS;
  }[];
}

export function describedProgram({ name, valueOptions = [], dryRun, commands }: ProgramDescription): Program {
  const bySubcommand = new Map<string, Command>();
  for (const { subcommand = "", options, does } of commands) {
    const key = subcommand.trim().toLowerCase().replace(/\s+/g, " ");
    const earlier = bySubcommand.get(key)?.does;
    const applies = all(ACTIONS[does], settles);
    const action = options?.length ? when(options.join(" "), applies) : applies;
    bySubcommand.set(key, { stopAtOperand: does === "run", does: earlier ? all(earlier, action) : action });
  }
  const longestFirst = [...bySubcommand]
    .filter(([key]) => key !== "")
    .sort(([a], [b]) => b.length - a.length);
  const optionNames = [
    ...valueOptions,
    ...(dryRun ?? []),
    ...commands.flatMap(({ options = [] }) => options),
  ];
  return {
    ...bySubcommand.get(""),
    names: name.toLowerCase(),
    values: valueOptions.join(" "),
    style: optionNames.some((option) => /^-\w{2}/.test(option)) ? "words" : "getopt",
    dryRun: dryRun?.join(" "),
    commands: Object.fromEntries(longestFirst),
  };
}
