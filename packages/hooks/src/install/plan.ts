import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Client, Environment } from "./clients.js";
import { pinnedIn } from "./command.js";
import { type FileChange, planChange } from "./file-change.js";
import type { Format, Installed, Launch } from "./format.js";

/** The user's machine, as the command that was run sees it. */
export interface Machine {
  home: string;
  environment: Environment;
}

export function findProgram(name: string, { environment }: Machine): string | undefined {
  const folders = (environment.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function isPresent(client: Client, machine: Machine): boolean {
  return (
    existsSync(client.folder(machine.home, machine.environment)) ||
    findProgram(client.program, machine) !== undefined
  );
}

export function userFile(client: Client, { home, environment }: Machine): string {
  return join(client.folder(home, environment), client.userFile);
}

/** Our entry in a file, if it has one, with the settings that it pins. Throws for a file that cannot be parsed. */
export function installedIn(
  client: Client,
  path: string,
): (Installed & { variables: Record<string, string> }) | undefined {
  let found: Installed | undefined;
  planChange(path, (text) => {
    found = text === undefined ? undefined : client.format.find(text);
    return text;
  });
  return found && { ...found, variables: found.variables ?? pinnedIn(found.command ?? "") };
}

/** An entry for every user pins nobody's folders. */
export const forEveryUser = (launch: Launch): Launch => ({
  ...launch,
  variables: {},
  online: false,
  direct: undefined,
});

function filesOf(client: Client, path: string): [string, Format][] {
  const companions = Object.entries(client.companions ?? {});
  return [
    [path, client.format],
    ...companions.map(([name, format]): [string, Format] => [join(dirname(path), name), format]),
  ];
}

/** What it would take to put our entry into the settings at `path`. Throws for a file that it cannot parse. */
export function planInstall(client: Client, path: string, launch: Launch): FileChange[] {
  return filesOf(client, path).map(([file, format]) => {
    const change = planChange(file, (text) => format.add(text, launch, file));
    return client.readsMark ? change : { ...change, after: change.after?.replace(/^\uFEFF/, "") };
  });
}

export function planUninstall(client: Client, path: string): FileChange[] {
  return filesOf(client, path).map(([file, format]) =>
    planChange(file, (text) => text && format.remove(text)),
  );
}
