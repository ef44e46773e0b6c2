import type { ThisProcess } from "@clawsentry/cli/src/config/read";

/** The one place where the environment is read. */
export const thisProcess = (): ThisProcess => ({
  environment: { ...process.env },
  home: process.env.HOME || process.getBuiltinModule("node:os").homedir(),
});
