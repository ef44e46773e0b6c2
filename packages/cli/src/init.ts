import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  applyChange,
  type Client,
  describeChange,
  forEveryUser,
  hookCommand,
  installedIn,
  type Launch,
  linkInOpenClaw,
  type Machine,
  planInstall,
  planUninstall,
  trustCodexHooks,
  userFile,
} from "@clawsentry/hooks/setup";
import { visible } from "./terminal/text.js";
import { UsageError } from "./usage-error.js";

interface Installation {
  machine: Machine;
  /** How to start the hook, in place of an entry that pins these settings. */
  launchKeeping(variables: Record<string, string>): Launch;
  print(line: string): void;
}

export interface InitOptions {
  project?: boolean;
  dir?: string;
  managed?: boolean;
  dryRun?: boolean;
  uninstall?: boolean;
  trust: boolean;
  [home: `${string}Home`]: string | undefined;
}

function settingsFile(client: Client, machine: Machine, options: InitOptions): string {
  if (options.project || options.dir) {
    if (!client.projectFile) throw new UsageError(`${client.title} has no settings for one project.`);
    return resolve(options.dir ?? ".", client.projectFile);
  }
  const folder = options[`${client.program}Home`];
  return folder ? resolve(folder, client.userFile) : userFile(client, machine);
}

async function trustInCodex(
  path: string,
  machine: Machine,
  launch: Launch,
  options: InitOptions,
): Promise<string> {
  const roles = ["judges calls", "starts session", "reports"] as const;
  const own = roles.map((role) => hookCommand(launch, "codex", path, role));
  const environment = {
    ...machine.environment,
    ...(options.codexHome && { CODEX_HOME: resolve(options.codexHome) }),
  };
  const isOurs = (hook: { command: string; sourcePath: string }) =>
    own.includes(hook.command) && realpathSync(hook.sourcePath) === realpathSync(path);
  const trusted =
    options.trust &&
    (await trustCodexHooks({ ...machine, environment }, resolve(options.dir ?? "."), isOurs).catch(() => 0));
  return trusted
    ? "Codex trusts these entries. No other hook's trust was changed."
    : "NOT ACTIVE YET: Codex skips a hook until it is trusted. Start codex here and trust these entries in its review screen.";
}

/** Adds the hook to one agent's settings, or takes it out, and says what was done. */
export async function initClient(
  client: Client,
  { machine, launchKeeping, print }: Installation,
  options: InitOptions,
): Promise<void> {
  if (options.managed) {
    if (!client.managedFile)
      throw new UsageError(`--managed is for claude-code and codex, not ${client.name}.`);
    return print(client.format.add(undefined, forEveryUser(launchKeeping({})), client.managedFile).trimEnd());
  }
  const path = settingsFile(client, machine, options);
  const pinned = options.uninstall ? {} : (installedIn(client, path)?.variables ?? {});
  const launch = launchKeeping(pinned);
  const planned = options.uninstall ? planUninstall(client, path) : planInstall(client, path, launch);
  const changes = planned.filter(({ before, after }) => before !== after);
  const note = (line: string) => print(`  ${line}`);
  if (changes.length === 0) {
    print(`${client.title}: ${options.uninstall ? "no hook of ours is" : "the hook is already"} in ${path}`);
  } else if (options.dryRun) {
    for (const change of changes) {
      print(`${client.title}: would change ${change.path}`);
      describeChange(change).forEach(note);
    }
  } else {
    const backups = changes.flatMap((change) => applyChange(change, { backup: !client.companions }) ?? []);
    print(`${client.title}: ${options.uninstall ? "removed the hook from" : "added the hook to"} ${path}`);
    for (const backup of backups) note(`Backup: ${backup}`);
  }
  const fresh = launchKeeping({}).variables;
  for (const [name, value] of Object.entries(launch.variables)) {
    if (value !== fresh[name])
      note(
        visible(
          `Kept from its entry, until \`init --uninstall\`: ${name}=${/TOKEN|KEY|DATABASE_URL/.test(name) ? "…" : value}`,
        ),
      );
  }
  if (options.dryRun) return;
  if (client.name === "codex" && !options.uninstall) note(await trustInCodex(path, machine, launch, options));
  if (client.name === "openclaw") {
    const link = linkInOpenClaw(dirname(path));
    note(
      options.uninstall ? "Now run: openclaw plugins uninstall clawsentry" : `NOT ACTIVE YET. Run: ${link}`,
    );
  }
}
