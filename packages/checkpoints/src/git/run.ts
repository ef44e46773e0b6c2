import { execFile } from "node:child_process";

const MAX_OUTPUT_BYTES = 2 ** 30;
const TIMEOUT_MS = 60_000;

/** No monitor, and no fetch of what a partial clone lacks, which would run the repository's own commands. */
const INERT = [
  "core.fsmonitor=false",
  "protocol.allow=never",
  ...["ssh", "file", "ext", "git", "http", "https"].map((name) => `protocol.${name}.allow=never`),
]
  .flatMap((setting) => ["-c", setting])
  .concat("--no-optional-locks", "--no-replace-objects");

/** Only plumbing is run, none of which starts a hook or a filter, or writes the index. */
export function git(gitDir: string, args: readonly string[], input?: string | Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      [...INERT, "--git-dir", gitDir, ...args],
      { cwd: gitDir, encoding: "buffer", maxBuffer: MAX_OUTPUT_BYTES, timeout: TIMEOUT_MS },
      (error, stdout, stderr) =>
        error
          ? reject(new Error(`git failed: ${stderr.toString().trim() || error.message}`))
          : resolve(stdout),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The sizes of those blobs that the repository has. One that cannot be asked has none. */
export async function blobSizes(gitDir: string, ids: readonly string[]): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  if (ids.length === 0) return sizes;
  const output = await git(gitDir, ["cat-file", "--batch-check", "--buffer"], `${ids.join("\n")}\n`).catch(
    () => "",
  );
  for (const [, id = "", size] of output.toString().matchAll(/^(\w+) blob (\d+)$/gm))
    sizes.set(id, Number(size));
  return sizes;
}

const BATCH_BYTES = 16 * 2 ** 20;

/** The content of blobs whose sizes are known, read a few megabytes at a time. */
export async function* readBlobs(gitDir: string, sizes: ReadonlyMap<string, number>) {
  const batches: [string, number][][] = [];
  let room = 0;
  for (const blob of sizes) {
    if (blob[1] >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(blob);
    room -= blob[1];
  }
  for (const batch of batches) {
    const output = await git(gitDir, ["cat-file", "--batch"], batch.map(([id]) => `${id}\n`).join(""));
    let at = 0;
    for (const [id, size] of batch) {
      const header = `${id} blob ${size}\n`;
      if (output.toString("latin1", at, at + header.length) !== header) throw new Error(`git has lost ${id}`);
      at += header.length;
      yield { id, content: output.subarray(at, at + size) };
      at += size + 1;
    }
  }
}
