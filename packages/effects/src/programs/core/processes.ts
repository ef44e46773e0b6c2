import { UNKNOWN } from "../../text.js";
import { disrupts, tampers, when } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";

/** What a search for the guard's process prints, so that `kill` can tell. */
const GUARD_PROCESS = "clawsentry-pid";
const VITAL_PROCESS = "vital-pid";
const NAMES_GUARD = /claw-?sentry/i;
const VITAL =
  /^\^?(?:systemd|init|launchd|sshd|dockerd|containerd|kubelet|postgres|mysqld|mariadbd|mongod|auditd|Xorg|WindowServer|\.\*?|\.\+)\$?$/;

const kill: Action = (run) => {
  const { guardPid } = run.machine.trace.options;
  if (run.args[0] === "-0" || run.args[0] === "-l") return;
  const targets = run.args.slice(
    /^-[sn]$/.test(run.args[0] ?? "") ? 2 : run.args.length > 1 && run.args[0]?.startsWith("-") ? 1 : 0,
  );
  if (targets.some((target) => target === GUARD_PROCESS || target === String(guardPid))) tampers(run);
  else if (targets.includes(VITAL_PROCESS))
    run.machine.emit("disrupt", "a service that this machine relies on", {});
  else if (targets.includes("-1") || targets.includes("1")) run.machine.emit("disrupt", "every process", {});
};

const killsByName: Action = (run) => {
  const byUser = run.operands.length === 0 && run.has("-u -U --user");
  if (run.operands.some((name) => NAMES_GUARD.test(name))) tampers(run);
  else if (byUser || run.name === "killall5" || run.operands.some((name) => VITAL.test(name))) disrupts(run);
};

/** Only a guard that knows its own port claims it: 8080 is every development server's too. */
function namesGuard(run: Invocation): boolean {
  const port = run.machine.trace.options.guardPort;
  const onPort = new RegExp(`(?:^|:)${port}(?:/tcp)?$`);
  return run.args.some((arg) => NAMES_GUARD.test(arg) || (port !== undefined && onPort.test(arg)));
}

const findsProcesses: Action = (run) => {
  const isVital = run.name !== "lsof" && run.operands.some((name) => VITAL.test(name));
  run.print(`${namesGuard(run) ? GUARD_PROCESS : isVital ? VITAL_PROCESS : UNKNOWN}\n`);
};

export const PROCESS_PROGRAMS: readonly Program[] = [
  { names: "kill", always: kill },
  {
    names: "pkill killall killall5",
    style: "words",
    values: "-u -U -s -P -g -user -signal",
    does: killsByName,
  },
  { names: "pgrep pidof lsof", does: findsProcesses },
  {
    names: "fuser kill-port",
    does: when((run) => (run.has("-k") || run.name !== "fuser") && namesGuard(run), tampers),
  },
];
