import type { HookResult } from "@clawsentry/hooks";

/** Exits at once, so that nothing still under way can keep the client waiting. */
export async function finish({ stdout, stderr, exitCode }: HookResult): Promise<never> {
  if (stdout) await new Promise((written) => process.stdout.write(stdout, written));
  if (stderr) await new Promise((written) => process.stderr.write(stderr, written));
  process.exit(exitCode);
}
