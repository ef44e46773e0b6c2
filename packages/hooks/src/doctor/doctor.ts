import { join } from "node:path";
import { CLIENTS, type Client, type Environment } from "../install/clients.js";
import { hookCommand } from "../install/command.js";
import { forEveryUser, installedIn, isPresent, planInstall, userFile } from "../install/plan.js";
import { type Checkup, type Finding, fail, type Installation, type Remark, warn } from "./finding.js";
import { probe } from "./probe.js";
import { SWITCHES } from "./switches/index.js";
import { projectFolders } from "./switches/settings.js";

function installationAt(client: Client, path: string, scope: Installation["scope"], checkup: Checkup) {
  const found = installedIn(client, path);
  if (!found) return [];
  const launch =
    scope === "managed"
      ? forEveryUser(checkup.launch)
      : (checkup.launchKeeping?.(found.variables) ?? checkup.launch);
  const current = planInstall(client, path, launch).every(({ before, after }) => before === after);
  return [{ client, path, scope, ...found, current }];
}

async function checkInstallation(installation: Installation, checkup: Checkup): Promise<Remark[]> {
  const { client, path, scope, command, entry, current, variables } = installation;
  const reinstall = `clawsentry init ${client.name}${scope === "user" ? "" : ` --${scope}`}`;
  // A project's file may have come with the repository, and its command and settings could be anything.
  const own = Object.keys(variables).filter((name) => variables[name] !== checkup.launch.variables[name]);
  if (scope === "project" && current && own.length > 0) {
    const message = `The hook in ${path} has settings of its own, so it was not run: ${own.map((name) => `${name}=${variables[name]}`).join(" ")}`;
    return [warn(message, "If they are yours, run doctor with them to prove the hook.")];
  }
  if (
    scope === "project" &&
    !current &&
    command !== hookCommand(checkup.launch, client.name, path, "judges calls")
  ) {
    return [
      fail(`The hook in ${path} is not the one that this ClawSentry writes, so it was not run.`, reinstall),
    ];
  }
  const proof: Remark =
    checkup.runsHooks === false
      ? { status: "ok", message: `The hook is in ${path}.` }
      : await probe(installation, checkup, reinstall);
  if (entry?.matcher && entry.matcher !== "*" && entry.matcher !== ".*") {
    return [proof, fail(`The hook in ${path} has a matcher, so other tools are not judged.`, reinstall)];
  }
  if (current || proof.status !== "ok") return [proof];
  return [proof, warn(`The entries in ${path} differ from those that this ClawSentry writes.`, reinstall)];
}

async function checkClient(client: Client, checkup: Checkup): Promise<Remark[]> {
  const { projectFile, managedFile } = client;
  const projectFiles = projectFile ? projectFolders(checkup).map((folder) => join(folder, projectFile)) : [];
  const installed: Installation[] = [
    ...installationAt(client, userFile(client, checkup), "user", checkup),
    ...(managedFile ? installationAt(client, managedFile, "managed", checkup) : []),
    ...projectFiles.flatMap((path) => installationAt(client, path, "project", checkup)),
  ];
  if (installed.length === 0) {
    return isPresent(client, checkup)
      ? [warn(`${client.title} is here, and is not guarded.`, `clawsentry init ${client.name}`)]
      : [];
  }
  const remarks: Remark[] = [];
  for (const installation of installed) remarks.push(...(await checkInstallation(installation, checkup)));
  const folder = client.folder(checkup.home, checkup.environment);
  return [...remarks, ...((await SWITCHES[client.name]?.(checkup, folder, installed)) ?? [])];
}

/** a3s-code goes on unsupervised when its handshake is lost to a proxy. */
export function checkProxies(environment: Environment): Finding[] {
  const proxies = Object.keys(environment).filter(
    (name) => /^(https?|all)_proxy$/i.test(name) && environment[name],
  );
  const exempt = (environment.NO_PROXY || environment.no_proxy || "").split(/[\s,]+/);
  if (
    proxies.length === 0 ||
    exempt.includes("*") ||
    (exempt.includes("127.0.0.1") && exempt.includes("localhost"))
  )
    return [];
  const message = `${proxies.join(", ")} would send an agent's HTTP requests for the gateway to a proxy, and a3s-code then runs unsupervised.`;
  return [{ subject: "proxy", ...warn(message, "export NO_PROXY=127.0.0.1,localhost") }];
}

/** Runs each installed hook, and looks for the settings that would keep its client from doing so. */
export async function checkHooks(checkup: Checkup, clients = CLIENTS): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const client of clients) {
    const remarks = await checkClient(client, checkup).catch((error: Error) => [
      fail(error.message, "Mend the file."),
    ]);
    findings.push(...remarks.map((remark) => ({ subject: client.name, ...remark })));
  }
  return findings;
}
