import { join } from "node:path";
import { policyJsonSchema } from "@clawsentry/policy/check";
import { parseMoment } from "../audit/index.js";
import type { Config } from "../config/read.js";
import {
  checkPolicies,
  distrustProject,
  dropHeld,
  type PolicyScene,
  type ReplayOptions,
  readDraft,
  replayRecords,
  trustProject,
} from "../policy/index.js";
import { configDir, policySource } from "../policy/source.js";
import { type Define, subcommandsOf } from "../program/app.js";

type ReplayFlags = Pick<ReplayOptions, "user" | "session" | "since" | "json">;

const sceneOf = (config: Config): PolicyScene => ({
  source: policySource(config),
  userFile: join(configDir(config), "policy.yaml"),
  cwd: process.cwd(),
  output: console,
});

function failUnless(ok: boolean): void {
  if (!ok) process.exitCode = 1;
}

async function replay(config: Config, file: string | undefined, flags: ReplayFlags): Promise<void> {
  const scene = sceneOf(config);
  const draft = file ? await readDraft(scene, file, flags.user) : undefined;
  if (file && !draft) return failUnless(false);
  const [{ engineOptions }, { openStore }, { importJournalOnce }] = await Promise.all([
    import("../guard/engine.js"),
    import("../guard/store.js"),
    import("../guard/supervision.js"),
  ]);
  const present = await engineOptions(config);
  await importJournalOnce(config);
  const store = await openStore(config);
  const { home } = config.paths;
  await replayRecords(scene, { ...flags, store, present, draft, home }).finally(() => store.close());
}

export const define: Define = (command, app) => {
  const subcommand = subcommandsOf(command);

  subcommand("check", "Validate policy files and run their examples; exit 1 on a mistake")
    .argument("[file]", "default: the files that apply here")
    .action(async (file?: string) => failUnless(await checkPolicies(sceneOf(app.config()), file)));

  subcommand("trust", "Let this project's file loosen the policy, until its content changes")
    .option("--revoke", "take the trust back")
    .action(async ({ revoke = false }) => {
      const scene = sceneOf(app.config());
      if (revoke) distrustProject(scene);
      else failUnless(await trustProject(scene));
    });

  subcommand("drop", "Let go of the rules that earlier versions of this project's file had").action(() =>
    dropHeld(sceneOf(app.config())),
  );

  subcommand("replay", "Show the recorded calls whose verdict a policy changes")
    .argument(
      "[draft]",
      "a file to try in place of this project's (default: the files in force, against none)",
    )
    .option("--user", "the draft stands in for your own file")
    .option("--session <id>", "only this session")
    .option("--since <time>", "from 30m, 2h or 7d ago, or a date", (text) => parseMoment(text))
    .option("--json", "print one JSON object for each change")
    .action((file: string | undefined, flags: ReplayFlags) => replay(app.config(), file, flags));

  subcommand("schema", "Print the JSON Schema of policy files, for editors").action(() => {
    console.log(JSON.stringify(policyJsonSchema(), null, 2));
  });
};
