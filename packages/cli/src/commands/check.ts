import { resolve } from "node:path";
import { targetVariables } from "@clawsentry/effects/targets";
import { type Checkpoints, createEngine, type Engine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { checkLines, explain, redacted } from "../check/index.js";
import { engineOptions } from "../guard/engine.js";
import { savedPermits } from "../guard/saved-permits.js";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";

interface Flags {
  cwd?: string;
  preset?: string;
  disk: boolean;
  json?: boolean;
  jsonl?: boolean;
  color: boolean;
}

const EXAMPLES = `
Nothing is run or stored. It exits with 0 for allow, 1 for a call that is stopped and 2 for a usage error.

Examples:
  clawsentry check 'git reset --hard'
  echo '{"id":1,"tool":"Write","input":{"file_path":"~/.bashrc","content":"x"}}' | clawsentry check --jsonl`;

/** Gives the verdicts of a guard that saves checkpoints, and saves none. */
const PRETEND: Checkpoints = { save: async () => ({ saved: true }) };

export const define: Define = (command, app) => {
  command
    .argument("[command...]", "one shell command, in single quotes")
    .option("--cwd <folder>", "where it would run (default: here)")
    .option("--preset <name>", "low, medium, high or strict")
    .option("--no-disk", "judge without looking at this machine's files")
    .option("--json", "print the whole decision as JSON")
    .option("--jsonl", "judge lines of {id, tool, input, cwd?, home?, session?} from stdin")
    .option("--no-color", "print no colours")
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], flags: Flags) => {
      if (flags.jsonl && words.length > 0) throw new UsageError("--jsonl reads stdin, and takes no command");
      if (!flags.jsonl && (words.length !== 1 || !words[0]?.trim())) {
        throw new UsageError("Give one command in single quotes, as in: clawsentry check 'rm -rf build'");
      }
      const config = app.config({ CS_PRESET: flags.preset });
      const options = await engineOptions(config);
      const judge = createEngine({
        ...options,
        checkpoints: PRETEND,
        disk: flags.disk ? nodeDisk() : undefined,
      });
      const permits = flags.disk ? savedPermits(config) : undefined;
      const engine: Engine = { ...judge, evaluate: (call) => judge.evaluate(call, { permits }) };
      const env = targetVariables(config.environment);
      const place = { cwd: resolve(flags.cwd ?? "."), home: config.paths.home, env };

      if (flags.jsonl) {
        const { pipeline } = await import("node:stream/promises");
        return pipeline(checkLines(process.stdin.setEncoding("utf8"), engine, place), process.stdout);
      }
      const decision = redacted(
        await engine.evaluate({ tool: "Bash", input: { command: words[0] }, ...place }),
      );
      process.exitCode = decision.verdict === "allow" ? 0 : 1;
      process.stdout.write(
        `${flags.json ? visibleJson(decision, 2) : explain(decision, lookOf(config, flags.color))}\n`,
      );
    });
};
