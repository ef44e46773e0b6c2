import { basename, dirname, posix } from "node:path";
import { type Disk, statusIn } from "@clawsentry/effects";
import { blobId, firstLine, list, realPath, stat, text } from "./node/files.js";
import { askGit, type RunProgram } from "./node/git.js";
import { repository } from "./node/repository.js";

export type { RunProgram };

export interface NodeDiskOptions {
  /** Starts every program that the disk needs, which is only git. What it throws ends the analysis. */
  run?: RunProgram;
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

const runProgram: RunProgram = (program, args, { cwd, input, timeoutMs }) => {
  const { status, stdout } = process.getBuiltinModule("node:child_process").spawnSync(program, args, {
    cwd,
    input,
    encoding: "utf8",
    timeout: timeoutMs,
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  return status === 0 ? stdout : undefined;
};

/** The disk of the machine that this process runs on. */
export function nodeDisk({ run = runProgram }: NodeDiskOptions = {}): Disk {
  return {
    kind(path) {
      const stats = stat(path);
      return stats && (stats.isDirectory() ? "directory" : "file");
    },
    realPath,
    text,
    firstLine,
    list,
    blobId,
    repository,
    askGit: () => askGit(run),
    gitStatus(path) {
      const folder = realPath(dirname(path));
      const found = repository(folder);
      return found && statusIn(askGit(run)(found), posix.relative(found.root, `${folder}/${basename(path)}`));
    },
  };
}
