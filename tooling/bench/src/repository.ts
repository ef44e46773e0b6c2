import { execFileSync } from "node:child_process";
import type { Scratch } from "@clawsentry/testing";

const FILES_IN_A_FOLDER = 20;

export const pathOf = (n: number) => {
  const folder = Math.floor(n / FILES_IN_A_FOLDER);
  return `src/${folder % 50}/${folder}/${n}.ts`;
};

/** As a clone leaves it, with its objects in a pack. */
export function checkOut({ workspace: cwd, env }: Scratch, files: number): void {
  const blobs = Array.from(
    { length: files },
    (_, n) => `M 644 inline ${pathOf(n)}\ndata <<END\nexport const value = ${n};\nEND\n`,
  );
  const input = `commit refs/heads/main\ncommitter a <a@example.com> 0 +0000\ndata 0\n${blobs.join("")}`;
  execFileSync("sh", ["-c", "git init -qb main && git fast-import --quiet && git reset -q --hard"], {
    cwd,
    env,
    input,
  });
}
