import type { Machine } from "../../machine.js";
import { parseAddress } from "../../network.js";
import { baseName, hasDrive } from "../../paths/resolve.js";
import { derivedFrom, isKnown, UNKNOWN } from "../../text.js";
import { persists, startsSession } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { destinations } from "./files.js";

const REMOTE_PATH = /^(?:(?:rsync|scp|sftp):\/\/([^/]+)|([^/:]+):)(.*)$/s;
const SSH_VALUES = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w -B";

function logIn(machine: Machine, login: string): Machine {
  const user = /^(?:\w+:\/\/)?([\w.-]+)@/.exec(login)?.[1] ?? "user";
  return machine.elsewhere(parseAddress(login).host, { home: user === "root" ? "/root" : `/home/${user}` });
}

const ssh: Action = (run) => {
  const { machine } = run;
  const [login, ...rest] = run.operands;
  for (const option of run.values("-o")) {
    const code = /^(?:Proxy|Local)Command[= ](.*)/is.exec(option)?.[1];
    if (code) machine.runCode("shell", code, { stdin: "" });
  }
  if (login === undefined) return;
  // Options may follow the host as well.
  if (rest[0]?.startsWith("-") && rest[0] !== "--") {
    const taken = SSH_VALUES.includes(rest[0]) && rest[0].length === 2 ? 2 : 1;
    const before = run.args.slice(0, run.parsed.operands[0]?.index);
    return run.print(
      machine.exec(["ssh", ...before, ...rest.slice(0, taken), login, ...rest.slice(taken)], run.stdin),
    );
  }
  if (run.has("-R")) machine.emit("publish", `a port of this machine, through ${login}`, {});
  const configured = run
    .values("-o")
    .flatMap((option) => /^RemoteCommand[= ](?!none$)(.*)/is.exec(option)?.[1] ?? []);
  const command = [...configured, ...rest.filter((word, index) => index > 0 || word !== "--")].join(" ");
  machine.network.send(login, command + (run.stdin ?? ""));
  if (command === "" && run.stdin === undefined) {
    if (!run.has("-N -T -O -W")) startsSession(run);
  } else {
    const options = command === "" ? {} : { stdin: run.stdin };
    run.print(logIn(machine, login).runCode("shell", command || (run.stdin ?? ""), options));
  }
};

interface End {
  machine: Machine;
  path: string;
  login?: string;
}

function endOf({ machine }: Invocation, operand: string): End {
  const [, url, login = url, path = ""] = (hasDrive(operand) ? null : REMOTE_PATH.exec(operand)) ?? [];
  if (login === undefined) return { machine, path: operand };
  const remote = logIn(machine, login);
  return { machine: remote, login, path: path.replace(/^~(?=\/|$)/, () => remote.home) || "." };
}

function copyBetween(run: Invocation, from: End, to: End, destination: string): void {
  if (from.login === undefined && to.login === undefined) {
    run.machine.files.copy(from.path, destination, { recursive: true, keep: destination !== to.path });
    return;
  }
  const content = from.machine.files.read(from.path, { recursive: true });
  if (to.login !== undefined) run.machine.network.send(to.login, content);
  else run.machine.network.fetch(from.login ?? "");
  to.machine.files.write(destination, isKnown(content) ? content : derivedFrom(content), "create");
  const { place } = to.machine.site;
  if (to.login !== undefined && place !== undefined && from.machine.files.wasWritten(from.path))
    run.machine.site.known.noteSent(place, to.machine.files.resolve(destination), content);
}

const copiesRemotely: Action = (run) => {
  const ends = run.operands.map((operand) => endOf(run, operand));
  const to = ends.pop();
  if (!to) return;
  for (const from of ends) {
    // With a trailing slash, rsync copies a folder's content and not the folder.
    const merges = from.path.endsWith("/") || baseName(from.path) === ".";
    const [[, placed] = ["", to.path]] = destinations(
      run,
      [from.path],
      ends.length > 1 ? `${to.path}/` : to.path,
    );
    copyBetween(run, from, to, merges ? `${to.path}/?${UNKNOWN}` : placed);
    if (run.parsed.options.some(({ name }) => /^--del(?:ete.*)?$/.test(name))) {
      const mirrored = merges ? to.path : `${to.path}/${baseName(from.path)}`;
      to.machine.files.delete(`${mirrored}/*`, { recursive: true });
    }
    if (run.has("--remove-source-files") && from.login === undefined && to.login === undefined) {
      run.machine.files.move(from.path, placed, { keep: true });
    } else if (run.has("--remove-source-files")) from.machine.files.delete(from.path, { recursive: true });
  }
};

const sftp: Action = (run) => {
  const login = run.operands[0] ?? UNKNOWN;
  const script = [run.readInput(run.values("-b")), ...run.values("-e -c")].join("\n");
  for (const line of script.split(/[\n;]/)) {
    const [verb = "", ...words] = line.trim().split(/\s+/);
    const path = words.find((word) => !word.startsWith("-"))?.replace(/^~(?=\/)/, () => run.machine.home);
    if (path === undefined) continue;
    if (/^m?put$/.test(verb))
      run.machine.network.send(login, run.machine.files.read(path, { recursive: true }));
    if (/^(?:m?rm|m?delete)$/.test(verb)) logIn(run.machine, login).files.delete(path);
  }
};

export const REMOTE_PROGRAMS: readonly Program[] = [
  {
    names: "ssh autossh mosh plink",
    values: SSH_VALUES,
    stopAtOperand: true,
    dryRun: { "ssh|autossh": "-G -V -Q" },
    does: ssh,
  },
  {
    names: "pdsh clush pssh parallel-ssh dsh mussh",
    values: "-w -g -h -H -l -x -p -t -f -R -O",
    stopAtOperand: true,
    does: (run) => {
      const hosts = run.machine.elsewhere(run.value("-w -g -H -h") ?? "many hosts");
      run.print(hosts.runCode("shell", run.operands.join(" "), { stdin: run.stdin }));
    },
  },
  {
    names: "tsh",
    values: "--proxy --user",
    commands: { ssh: { values: SSH_VALUES, stopAtOperand: true, does: ssh }, scp: copiesRemotely },
  },
  { names: "scp pscp", values: "-c -F -i -J -l -o -P -S", does: copiesRemotely },
  {
    names: "rsync",
    values: `-e -f -B -T --rsh --exclude --include --filter --exclude-from --include-from --files-from --rsync-path --port
      --chmod --chown --bwlimit --log-file --password-file --link-dest --backup-dir --timeout --info --debug --out-format --suffix`,
    dryRun: "-n --dry-run --list-only",
    does: copiesRemotely,
  },
  { names: "sftp ftp lftp", values: "-b -e -c -i -o -P -F -u", does: sftp },
  { names: "ssh-copy-id", values: "-i -o -p", dryRun: "-n", does: persists },
];
