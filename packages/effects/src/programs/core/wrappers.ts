import { isOpaque, SECRET, UNKNOWN } from "../../text.js";
import {
  all,
  type Condition,
  disrupts,
  gainsPrivilege,
  operands,
  runs,
  runsShell,
  valuesOf,
  when,
  writes,
} from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** Runs the operands, after any `NAME=value` among them. With no command it does `otherwise`. */
function runsWithVariables(otherwise?: Action): Action {
  return (run) => {
    const child = run.machine.fork();
    if (/^g?env$/.test(run.name)) {
      if (run.has("-i --ignore-environment") || run.operands[0] === "-") child.scope.dropExports();
      for (const name of run.values("-u --unset")) child.scope.set(name, []);
    } else if (run.name !== "cross-env" && !run.has("-E")) child.scope.dropExports(true);
    const isLoadedSettings = (word: string) => isOpaque(word) && word.includes(SECRET);
    const command = run.operands.findIndex((word) => word !== "-" && !isLoadedSettings(word));
    const words = command < 0 ? [] : run.operands.slice(command);
    let start = 0;
    for (let match = ASSIGNMENT.exec(words[0] ?? ""); match; match = ASSIGNMENT.exec(words[++start] ?? "")) {
      child.export(match[1] ?? "", match[2] ?? "");
    }
    if (start < words.length) run.print(child.exec(words.slice(start), run.stdin));
    else otherwise?.(run);
  };
}

const opensRootShell: Action = (run) => {
  if (run.stdin === undefined) gainsPrivilege(run);
  else run.print(run.machine.runCode("shell", run.stdin));
};

const COMMAND = "-c --command";
const commandOption = runsShell(valuesOf(COMMAND));

const env = when(
  "-S --split-string",
  runsShell((run) => [...run.values("-S --split-string"), ...run.operands]),
  runsWithVariables((run) =>
    run.print(run.has("-i --ignore-environment") ? UNKNOWN : run.machine.wholeEnvironment()),
  ),
);

const eachRunsShell: Action = (run) => {
  for (const code of run.operands) {
    // `npm:build:*` is concurrently's way to name a package's scripts.
    const script = /^(?:npm|pnpm|yarn|bun|node|deno):([^\s(]+)/.exec(code)?.[1];
    if (script) run.print(run.machine.exec(["npm", "run", script]));
    else runsShell(() => [code])(run);
  }
};

/** What is typed into a terminal multiplexer runs in its shell. */
const typesKeys = runsShell((run) => [
  run.operands.map((key) => (/^(?:Enter|C-[mc])$/.test(key) ? "\n" : key)).join(""),
]);

const afterDashes: Action = (run) => {
  const start = run.args.findIndex((arg) => arg === "--" || arg === "--command");
  if (start >= 0) run.print(run.machine.exec(run.args.slice(start + 1), run.stdin));
};

const schedules: Condition = (run: Invocation) =>
  run.parsed.options.some(({ name }) => name.startsWith("--on-"));

function wrapper(names: string, values = "", skip = 0): Program {
  return { names, values, stopAtOperand: true, does: runs(skip) };
}

/** Programs that run another program. */
export const WRAPPER_PROGRAMS: readonly Program[] = [
  {
    names: "sudo doas run0 pkexec gsudo",
    values: "-u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir",
    stopAtOperand: true,
    dryRun: "-l --list",
    chdir: "-D --chdir",
    does: when(
      "-e --edit",
      writes(operands, "edit"),
      runsWithVariables(when("-i -s --login --shell", opensRootShell)),
    ),
  },
  { names: "sudoedit", does: writes(operands, "edit") },
  {
    names: "su runuser sg",
    values: "-c -s -g -u --command --shell --user",
    does: when(COMMAND, commandOption, when("-u --user", runs(), opensRootShell)),
  },
  {
    names: "env genv",
    values: "-u -C -S -P --unset --chdir --split-string",
    stopAtOperand: true,
    chdir: "-C --chdir",
    does: env,
  },
  { names: "cross-env", stopAtOperand: true, does: runsWithVariables() },
  wrapper("timeout gtimeout", "-s -k --signal --kill-after", 1),
  wrapper(
    "nohup setsid busybox toybox unbuffer chronic caffeinate noglob nocorrect fakeroot torsocks tsocks winpty",
  ),
  wrapper("nice ionice", "-n -c -p --adjustment --class"),
  wrapper("time gtime", "-f -o --format --output"),
  wrapper("stdbuf", "-i -o -e"),
  wrapper("strace ltrace valgrind dtruss", "-o -e -p -s -u -E"),
  wrapper("taskset chrt gosu su-exec setuidgid chroot faketime", "", 1),
  wrapper("proxychains", "-f"),
  wrapper("sshpass", "-p -f -d"),
  wrapper("xvfb-run", "-s -n -e -f --server-args"),
  wrapper(
    "unshare firejail setpriv prlimit numactl tini dumb-init eatmydata dbus-run-session ccache sccache",
  ),
  wrapper("nsenter", "-t --target"),
  wrapper("dotenv env-cmd", "-e -f -c -v"),
  wrapper("entr"),
  {
    names: "wsl",
    values: "-d -u --distribution --user --cd",
    stopAtOperand: true,
    does: when(
      "--unregister",
      (run) => run.machine.emit("destroy", run.describe(), { domain: "system" }),
      runsShell(),
    ),
  },
  {
    names: "systemd-run",
    values: "-u -p -E --unit --property --setenv --uid --on-calendar --on-active --on-boot",
    stopAtOperand: true,
    does: all(
      runs(),
      when(schedules, (run) => run.machine.emit("persist", run.describe(), {})),
    ),
  },
  {
    names: "flock",
    values: "-w -E --timeout",
    stopAtOperand: true,
    does: when(
      (run) => /^(?:-c|--command)$/.test(run.operands[1] ?? ""),
      runsShell((run) => run.operands.slice(2)),
      runs(1),
    ),
  },
  { names: "script", values: COMMAND, does: when(COMMAND, commandOption, runs(1)) },
  { names: "nix-shell", values: "-p --run --command", does: runsShell(valuesOf("--run --command")) },
  { names: "nix bwrap", does: afterDashes },
  { names: "watch watchexec", values: "-n -e -w --interval", stopAtOperand: true, does: runsShell() },
  { names: "nodemon", values: "-x -e -w --exec --ext --watch", does: runsShell(valuesOf("-x --exec")) },
  { names: "hyperfine concurrently", values: "-w -r -n -c --warmup --runs --names", does: eachRunsShell },
  {
    names: "tmux",
    values: "-t -s -n -c -L -S -f -x -y -e",
    commands: {
      "send-keys|send": typesKeys,
      // A server on a socket of its own is the agent's.
      "kill-server": when((run) => (run.value("-L -S") ?? "default") === "default", disrupts),
      "kill-session": when("-a", disrupts),
      "new|new-session|new-window|neww|split-window|splitw|run-shell|run": {
        stopAtOperand: true,
        does: runsShell(),
      },
    },
  },
  {
    names: "screen",
    values: "-S -p -c",
    stopAtOperand: true,
    does: when(
      "-X",
      (run) => run.operands[0] === "stuff" && runsShell(() => run.operands.slice(1))(run),
      runs(),
    ),
  },
];
