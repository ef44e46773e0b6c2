import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type AskJudge, directJudge, type OfflineJudge, overWire } from "@clawsentry/hooks";
import type { Config } from "../config/read.js";
import type { Runtime } from "../resident/installation.js";

export interface OwnJudge {
  judge: AskJudge;
  /** For the harness, whose events come in the wire's form. */
  offline: OfflineJudge;
  close(): Promise<void>;
}

type InProcess = typeof import("../resident/in-process.js");

/** For a plugin: a process that judges one request and ends. */
function childJudge(config: Config, { node, folder }: Runtime, deadlineMs: number): OwnJudge {
  const judge = directJudge(
    (request) =>
      new Promise((resolve, reject) => {
        const { execFile } = process.getBuiltinModule("node:child_process");
        const options = { env: { PATH: config.environment.PATH }, timeout: 2 * deadlineMs };
        const args = [join(folder, "clawsentry-judge.mjs"), "--once"];
        const child = execFile(node, args, options, (error, stdout, stderr) =>
          error ? reject(new Error(stderr.trim() || error.message)) : resolve(stdout),
        );
        child.stdin?.on("error", () => {}).end(JSON.stringify({ config, request }));
      }).then((reply) => JSON.parse(reply as string)),
    deadlineMs,
  );
  return { judge: overWire(judge), offline: { judge, record: async () => {} }, close: async () => {} };
}

/** The supervisor in the client's own process. Nothing is loaded until the first event that no other judge takes. */
export function openOwnJudge(config: Config, runtime: Runtime, deadlineMs: number): OwnJudge {
  if (runtime.plugin) return childJudge(config, runtime, deadlineMs);
  let opened: Promise<OwnJudge> | undefined;
  function open(): Promise<OwnJudge> {
    opened ??= import(pathToFileURL(join(runtime.folder, "in-process.mjs")).href)
      .then(({ judgeInProcess }: InProcess) => judgeInProcess(config, deadlineMs))
      .catch((error) => {
        opened = undefined;
        throw error;
      });
    return opened;
  }
  return {
    judge: async (event, asking) => (await open()).judge(event, asking),
    offline: {
      judge: async (event, context) => (await open()).offline.judge(event, context),
      record: async (...blocked) => (await open()).offline.record(...blocked),
    },
    close: async () => opened?.then((own) => own.close()).catch(() => {}),
  };
}
