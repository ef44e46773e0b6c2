import { objectOrEmpty } from "@clawsentry/common";
import type { Machine } from "../../machine.js";
import { parentOf } from "../../paths/resolve.js";
import { type Fields, textsOf } from "../../tools/input.js";
import { nothing, publishes, runsShell } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { judgeByWords } from "../unlisted.js";
import { findUpwards, isFile, jsonOfFile } from "./project-files.js";
import { followPackageScript, inWorkspaces, runsPackageScript } from "./tasks.js";
import {
  dependenciesOf,
  foldersMatching,
  inMember,
  type Member,
  memberAt,
  select,
  workspaceOf,
} from "./workspaces.js";

interface TaskRunner {
  members: readonly Member[];
  /** What must run first: `build`, `^build` in each dependency, or `db#seed` in that package. */
  needs(member: Member, task: string): readonly string[];
  /** Says whether the member has the task. */
  start(machine: Machine, member: Member, task: string): boolean;
}

/** Runs each task once, with all that it needs. A task that nothing shows is judged by its name. */
function runTasks(
  run: Invocation,
  runner: TaskRunner,
  picked: readonly Member[],
  tasks: readonly string[],
): void {
  const queue = new Map<string, { member: Member; task: string }>();
  const add = (from: readonly Member[], spelled: string): void => {
    const [, owner, task = ""] = /^\^?(?:(.*)#)?(.*)$/s.exec(spelled) ?? [];
    const near = spelled[0] === "^" ? from.flatMap((member) => dependenciesOf(member, runner.members)) : from;
    for (const member of owner === undefined ? near : runner.members.filter(({ name }) => name === owner))
      queue.set(`${member.folder}#${task}`, { member, task });
  };
  for (const task of tasks) add(picked, task);
  const seen = new Set<string>();
  for (const { member, task } of queue.values()) {
    for (const needed of runner.needs(member, task)) add([member], needed);
    inMember(run.machine, member.folder, (machine) => {
      if (runner.start(machine, member, task)) seen.add(task);
    });
  }
  for (const task of tasks.map((spelled) => spelled.replace(/^.*#/s, "")))
    if (!seen.has(task)) judgeByWords(run.machine, run.name, [task]);
}

const ownOperands = (run: Invocation): string[] => run.operands.slice(0, run.parsed.beforeDashes);
const passedOn = (run: Invocation): string[] => run.operands.slice(ownOperands(run).length);

function startsScript(run: Invocation): TaskRunner["start"] {
  return (machine, { manifest }, task) =>
    Object.hasOwn(objectOrEmpty(manifest.scripts), task) && followPackageScript(machine, task, passedOn(run));
}

const turbo: Action = (run) => {
  const { machine } = run;
  const { root = machine.cwd, members = [] } = workspaceOf(machine) ?? {};
  const top = { ...memberAt(machine, root), name: "//" };
  const tasksAt = (folder: string): Fields => {
    const config = {
      ...jsonOfFile(machine, `${folder}/turbo.jsonc`),
      ...jsonOfFile(machine, `${folder}/turbo.json`),
    };
    return objectOrEmpty(config.tasks ?? config.pipeline);
  };
  const shared = tasksAt(root);
  const needs = ({ name, folder }: Member, task: string) =>
    [shared[`${name}#${task}`] ?? shared[task], tasksAt(folder)[task]].flatMap((entry) =>
      run.has("--only") ? [] : textsOf(objectOrEmpty(entry), ["dependsOn", "with"]),
    );
  const tasks = ownOperands(run);
  const rootTasks = tasks.map((task) => `//#${task}`).filter((task) => Object.hasOwn(shared, task));
  const picked = members.length > 0 ? select(machine, members, run.values("-F --filter --scope")) : [top];
  runTasks(run, { members: [top, ...members], needs, start: startsScript(run) }, picked, [
    ...tasks,
    ...rootTasks,
  ]);
};

/** Where Nx's own projects are looked for. They need not be packages. */
const PROJECT_GLOBS = ["*", "*/*", "*/*/*", "libs/**", "apps/**"];

function nxProjects(machine: Machine, root: string): Member[] {
  const described = foldersMatching(machine, root, [".", ...PROJECT_GLOBS]).filter((folder) =>
    isFile(machine, `${folder}/project.json`),
  );
  const folders = new Set([
    ...(workspaceOf(machine)?.members.map(({ folder }) => folder) ?? []),
    ...described,
  ]);
  return [...folders].map((folder) => {
    const { name, manifest } = memberAt(machine, folder);
    const nx = { ...objectOrEmpty(manifest.nx), ...jsonOfFile(machine, `${folder}/project.json`) };
    return { folder, name: textsOf(nx, ["name"])[0] ?? name, manifest: { ...manifest, nx } };
  });
}

/** `run` takes `project:target:configuration`, and any other word is a target, followed by its project. */
function nxRequest(run: Invocation): { projects: string[]; targets: string[] } {
  const listed = (options: string) => run.values(options).flatMap((value) => value.split(","));
  const [first = "", second, ...more] = ownOperands(run);
  if (first === "run-many" || first === "affected") {
    // After `-t` and `-p` come any number of words.
    const after = (option: RegExp) =>
      run.parsed.operands
        .filter(({ index }) => option.test(run.args.slice(0, index).findLast((arg) => arg[0] === "-") ?? ""))
        .map(({ text }) => text);
    return {
      projects: [
        ...listed("-p --projects"),
        ...after(/^(?:-p|--projects)$/),
        ...listed("--exclude").map((name) => `!${name}`),
      ],
      targets: [...listed("-t --target --targets"), ...after(/^(?:-t|--targets?)$/)],
    };
  }
  if (first !== "run")
    return { projects: [...listed("--project"), ...(second ? [second] : [])], targets: [first] };
  const [project = "", ...target] = (second ?? "").split(":");
  if (target.length === 0) return { projects: more, targets: [project] };
  return {
    projects: [project],
    targets: [...new Set([target.join(":"), target.slice(0, -1).join(":") || target.join(":")])],
  };
}

const nx: Action = (run) => {
  const settings = findUpwards(run.machine, ["nx.json"]);
  const root = settings === undefined ? run.machine.cwd : parentOf(settings);
  const defaults = objectOrEmpty(jsonOfFile(run.machine, `${root}/nx.json`).targetDefaults);
  const members = nxProjects(run.machine, root);
  const ownTarget = ({ manifest }: Member, task: string) =>
    objectOrEmpty(objectOrEmpty(manifest.nx).targets)[task];
  const targetOf = (member: Member, task: string): Fields => ({
    ...objectOrEmpty(defaults[task]),
    ...objectOrEmpty(ownTarget(member, task)),
  });
  const needs = (member: Member, task: string) =>
    [targetOf(member, task).dependsOn].flat().flatMap((entry) => {
      if (typeof entry === "string") return entry;
      const fields = objectOrEmpty(entry);
      const owners = fields.dependencies ? ["^"] : textsOf(fields, ["projects"]).map((name) => `${name}#`);
      return textsOf(fields, ["target"]).flatMap((target) =>
        (owners.length > 0 ? owners : [""]).map((owner) => owner + target),
      );
    });
  const start: TaskRunner["start"] = (machine, member, task) => {
    const target = targetOf(member, task);
    const options = objectOrEmpty(target.options);
    const variants = [
      target,
      options,
      ...Object.values(objectOrEmpty(target.configurations)).map(objectOrEmpty),
    ];
    const commands = variants.flatMap((fields) => [
      ...textsOf(fields, ["command", "commands"]),
      ...[fields.commands].flat().flatMap((entry) => textsOf(objectOrEmpty(entry), ["command"])),
    ]);
    if (commands.length === 0 || !ownTarget(member, task)) return startsScript(run)(machine, member, task);
    const fill = (text: string) =>
      text.replaceAll("{projectRoot}", () => member.folder).replaceAll("{workspaceRoot}", () => root);
    machine.changeFolder(root);
    machine.changeFolder(fill(textsOf(options, ["cwd"])[0] ?? "."));
    for (const command of commands)
      machine.trace.leniently(() => machine.runCode("shell", fill(command), { stdin: "" }), "project-script");
    return true;
  };
  const { projects, targets } = nxRequest(run);
  runTasks(run, { members, needs, start }, select(run.machine, members, projects), targets);
};

const lernaScope = (run: Invocation): string[] => [
  ...run.values("--scope"),
  ...run.values("--ignore").map((name) => `!${name}`),
];

/** Programs that run a task in many packages of a monorepo. */
export const MONOREPO_PROGRAMS: readonly Program[] = [
  {
    names: "turbo",
    values: "-F --filter --scope --cwd --concurrency --cache-dir --output-logs --log-order --env-mode --ui",
    chdir: "--cwd",
    dryRun: "--dry-run --dry",
    commands: {
      "run|watch": turbo,
      "prune|gen|generate|ls|login|logout|link|unlink|daemon|query|info": nothing,
    },
    does: turbo,
  },
  {
    names: "nx",
    values: "-t --target --targets -p --projects --project --exclude -c --configuration --base --head",
    commands: {
      "reset|show|graph|list|report|daemon|migrate|add|init|g|generate|format*": nothing,
      "release version|changelog|plan*": nothing,
      release: { dryRun: "-d --dry-run", does: (run) => run.has("--skip-publish") || publishes(run) },
      exec: runsShell(),
    },
    does: nx,
  },
  {
    names: "lerna",
    values: "--scope --ignore --concurrency",
    commands: {
      run: inWorkspaces(runsPackageScript, lernaScope),
      exec: inWorkspaces(runsShell(), lernaScope),
      publish: publishes,
    },
  },
];
