import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Client, Environment } from "./clients.js";
import { type FileChange, planChange } from "./file-change.js";
import type { Format, Launch } from "./format.js";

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
