import { isKnown, NUMBER, UNKNOWN } from "../../text.js";
import { disrupts, tampers, when } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";

/** What a search for the guard's process prints, so that `kill` can tell. */
const GUARD_PROCESS = "clawsentry-pid";
const VITAL_PROCESS = "vital-pid";
const SHARED_PROCESS = "shared-pid";
const MAY_BE_ONE = new RegExp(`^[-+0${NUMBER}]*[1${NUMBER}]$`);
const NAMES_GUARD = /claw-?sentry/i;
const VITAL =
  /^\^?(?:systemd|init|launchd|sshd|dockerd|containerd|kubelet|postgres|mysqld|mariadbd|mongod|auditd|Xorg|WindowServer|\.\*?|\.\+)\$?$/;

/** Runtimes, shells, browsers, editors and agents. The user, and other agents, run programs of these names too. */
const SHARED =
  /^[\^.*[]*(?:n\]?ode(?:js)?|npm|npx|pnpm|yarn|bun|deno|p\]?ython[\d.]*|java|ruby|php|perl|dotnet|(?:ba|z|fi)?sh|pwsh|powershell|cmd|tmux|screen|ssh|git|docker|(?:google[ -])?chrom(?:e|ium)|firefox|safari|msedge|electron|code|cursor|n?vim|emacs|i?term(?:inal|2)|claude|codex|gemini|copilot|opencode)(?:\.exe)?[$.*]*$/i;

export const isSharedName = (pattern: string): boolean =>
  pattern
    .replace(/[()]/g, "")
    .split(/\\?\|/)
    .some((name) => SHARED.test(name));

/** With these, the name only narrows a choice that is already the agent's own. */
const namesShared = (run: Invocation): boolean =>
  !run.has("-P -parent -g -F -pidfile -0") && run.operands.some(isSharedName);

/** Whether the call lists processes, and narrows the list by a shared name alone: `ps aux | grep node`. */
function listsSharedProcesses({ machine }: Invocation): boolean {
  const started = machine.trace.effects
    .slice(-16)
    .flatMap((effect) => (effect.kind === "exec" ? [effect.argv] : []));
  const from = started.findLastIndex(([name]) => name === "ps");
  const patterns = started
    .slice(from)
    .filter(([name = "", ...args]) => /^e?grep$/.test(name) && !args.some((arg) => /^-\w*v/.test(arg)))
    .map((argv) => argv.at(-1) ?? "");
  return from >= 0 && patterns.length > 0 && patterns.every(isSharedName);
}

export const killsShared: Action = (run) =>
  run.causes("disrupt", {}, "every process of that name, whoever started it");

const kill: Action = (run) => {
  const { guardPid } = run.machine.trace.options;
  if (run.args[0] === "-0" || run.args[0] === "-l") return;
  const targets = run.args.slice(
    /^-[sn]$/.test(run.args[0] ?? "") ? 2 : run.args.length > 1 && run.args[0]?.startsWith("-") ? 1 : 0,
  );
  if (targets.some((target) => target === GUARD_PROCESS || target === String(guardPid))) tampers(run);
  else if (targets.includes(VITAL_PROCESS))
    run.machine.emit("disrupt", "a service that this machine relies on", {});
  else if (targets.includes(SHARED_PROCESS) || (!targets.every(isKnown) && listsSharedProcesses(run)))
    run.machine.emit("disrupt", "every process of a name that others use too", {});
  else if (targets.includes("-1") || targets.includes("1")) run.machine.emit("disrupt", "every process", {});
  else if (targets.some((target) => MAY_BE_ONE.test(target)))
    run.machine.emit("disrupt", "a process whose number may be 1, or -1 for every process", {});
};

const killsByName: Action = (run) => {
  const byUser = run.operands.length === 0 && run.has("-u -U --user");
  if (run.operands.some((name) => NAMES_GUARD.test(name))) tampers(run);
  else if (byUser || run.name === "killall5" || run.operands.some((name) => VITAL.test(name))) disrupts(run);
  else if (namesShared(run)) killsShared(run);
};

/** Only a guard that knows its own port claims it: 8080 is every development server's too. */
function namesGuard(run: Invocation): boolean {
  const port = run.machine.trace.options.guardPort;
  const onPort = new RegExp(`(?:^|:)${port}(?:/tcp)?$`);
  return run.args.some((arg) => NAMES_GUARD.test(arg) || (port !== undefined && onPort.test(arg)));
}

const findsProcesses: Action = (run) => {
  const isVital = run.name !== "lsof" && run.operands.some((name) => VITAL.test(name));
  run.print(
    `${namesGuard(run) ? GUARD_PROCESS : isVital ? VITAL_PROCESS : run.name !== "lsof" && namesShared(run) ? SHARED_PROCESS : UNKNOWN}\n`,
  );
};

export const PROCESS_PROGRAMS: readonly Program[] = [
  { names: "kill", always: kill },
  {
    names: "pkill killall killall5",
    style: "words",
    values: "-u -U -s -P -g -user -signal",
    does: killsByName,
  },
  { names: "pgrep pidof lsof", values: "-P -g -u -U", does: findsProcesses },
  {
    names: "fuser kill-port",
    does: when(
      (run) => (run.has("-k") || run.name !== "fuser") && namesGuard(run),
      tampers,
      // With `-m`, that is every process that has any file open on the same file system.
      when((run) => run.has("-k --kill") && run.has("-m -c --mount"), disrupts),
    ),
  },
];
