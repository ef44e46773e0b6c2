import type { EffectFacts } from "../../effect.js";
import { hasWildcard } from "../../paths/glob.js";
import { baseName } from "../../paths/resolve.js";
import { UNKNOWN } from "../../text.js";
import { all, deletes, operands, reads, runsShell, when, writes } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { isSuspect } from "../unknown-values.js";

const RECURSIVE = "-r -R --recursive";
const WELL_KNOWN_FOLDER =
  /\/(?:s?bin|scripts|[\w-]+\.d|\.ssh|\.claude|\.codex|\.gemini|hooks|autostart|LaunchAgents|systemd\/\w+)$/;
const FOLDER_NAME = /(?:^|\/)(?:\.\.?)?$/;

/** Pairs each source with where it lands: inside the last operand when that is a folder. */
export function destinations(
  run: Invocation,
  sources: readonly string[],
  target: string,
): [string, string][] {
  const { files } = run.machine;
  const { covers, path } = files.describe(target);
  const isFolder =
    sources.length > 1 ||
    FOLDER_NAME.test(target) ||
    covers !== undefined ||
    sources.some(hasWildcard) ||
    run.has("-t --target-directory") ||
    (WELL_KNOWN_FOLDER.test(path) && !files.isOwnScratch(path)) ||
    run.machine.site.known.get(files.resolve(target))?.worktreeOf !== undefined ||
    files.disk?.kind(path) === "directory";
  const into = isFolder && !run.has("-T --no-target-directory");
  return sources.map((source) => [source, into ? `${target}/${baseName(source)}` : target]);
}

function transfers(
  act: (run: Invocation, source: string, destination: string, keep: boolean) => void,
): Action {
  return (run) => {
    const folder = run.value("-t --target-directory");
    const target = folder ?? run.operands.at(-1);
    const sources = folder === undefined ? run.operands.slice(0, -1) : run.operands;
    const keep = run.has("-n --no-clobber -b --backup");
    for (const [source, destination] of target === undefined ? [] : destinations(run, sources, target)) {
      // Putting a file into a folder under its own name is filing it, not replacing one.
      const filed =
        destination !== target &&
        run.machine.files.disk?.kind(run.machine.files.resolve(destination)) === undefined;
      act(run, source, destination, keep || filed);
    }
  };
}

const copies = transfers((run, source, destination, keep) => {
  run.machine.files.copy(source, destination, { recursive: run.has(`${RECURSIVE} -a --archive`), keep });
});

const links: Action = (run) => {
  if (run.operands.length === 1) run.operands.push(".");
  const replace = run.has("-f --force");
  const { files } = run.machine;
  transfers((_, source, destination) => {
    files.link(run.has("-s --symbolic") ? source : files.resolve(source), destination, { replace });
  })(run);
};

const SETS_USER_ID = /^0*[4-7]\d{3}$|^(?!g)(?:.*,)?[ua]*g?[+=][rwxXt]*s/;
const LETS_ALL_WRITE = /^\d{2,}[2367]$|(?:^|,)[ug]*[oa][ugo]*[+=](?:[rxX]*w|u)/;
const LOCKS_OWNER_OUT = /^0+$|(?:^|,)(?:[go]*[ua][ugo]*)?-w?[rx]/;

function changeOf(mode: string, run: Invocation): EffectFacts["permissions"]["change"] {
  if (isSuspect(run, mode)) return "computed";
  if (SETS_USER_ID.test(mode)) return "setuid";
  if (LETS_ALL_WRITE.test(mode)) return "open";
  return LOCKS_OWNER_OUT.test(mode) ? "lock" : "other";
}

function changesPermissions(change: typeof changeOf): Action {
  return (run) => {
    // A mode such as `-x` reads as an option.
    const mode = run.has("--reference") ? "" : run.args.find((arg) => /^-[rwxXst]+$/.test(arg));
    const [setting = "", ...paths] = mode === undefined ? run.operands : [mode, ...run.operands];
    for (const path of paths)
      run.machine.files.changePermissions(path, change(setting, run), run.has("-R --recursive"));
  };
}

const dd: Action = (run) => {
  const setting = (name: string) =>
    run.args.findLast((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
  const path = (name: string) => setting(name)?.replace(/^~(?=\/)/, () => run.machine.home);
  const [input, output] = [path("if"), path("of")];
  const content = run.readInput(input === undefined ? [] : [input]);
  if (output === undefined) run.print(content);
  else
    run.machine.files.write(output, content, setting("oflag")?.includes("append") ? "append" : "overwrite");
};

const erases: Action = (run) => {
  for (const path of run.operands) run.machine.files.write(path, "");
};

const makesFolders: Action = (run) => {
  for (const path of run.operands) run.machine.files.makeFolder(path);
};

const touches: Action = (run) => {
  const { files, site } = run.machine;
  for (const path of run.operands) {
    if (site.known.get(files.resolve(path))?.content === undefined) files.write(path, "", "append");
  }
};

const mktemp: Action = (run) => {
  const [template] = run.operands;
  const folder =
    run.value("-p --tmpdir") ??
    (template?.includes("/") ? template.slice(0, template.lastIndexOf("/")) : undefined);
  const temporary = run.machine.files.temporary();
  run.print(folder === undefined ? temporary : `${folder}/.tmp/${baseName(temporary)}`);
};

const sshKeygen: Action = (run) => {
  if (run.has("-l -F -R -y -e -i -L -B -Q -Y -H -r -s -A")) return;
  const { files, home } = run.machine;
  const path = run.value("-f") ?? `${home}/.ssh/id_${run.value("-t") ?? "ed25519"}`;
  // It asks before replacing a key, so only an answer piped in can lose one.
  files.write(path, UNKNOWN, run.stdin === undefined && !run.has("-p") ? "create" : "overwrite");
};

/** `vim -c '!make'` hands what follows the mark to a shell. */
const shellEscapes = runsShell((run) =>
  run.values("-c --cmd").flatMap((line) => /^:?(?:silent )?!(.*)/s.exec(line)?.[1]?.concat("\n") ?? []),
);
const opensFile = all(shellEscapes, reads(), writes(operands, "edit"));

export const FILE_PROGRAMS: readonly Program[] = [
  {
    names: "rm grm",
    abbreviates: "--recursive --force",
    does: deletes(operands, RECURSIVE, "-f --force"),
  },
  { names: "unlink", does: deletes() },
  { names: "rimraf premove", does: deletes(operands, true, true) },
  { names: "del-cli", dryRun: "--dry-run", does: deletes(operands, true, true) },
  { names: "srm wipe", does: deletes(operands, RECURSIVE, true) },
  {
    names: "shred gshred",
    values: "-n -s --iterations --size --random-source",
    does: (run) => {
      for (const path of run.operands) {
        if (run.machine.files.describe(path).zone === "device") run.machine.files.write(path, "");
        else run.machine.files.delete(path, { force: true });
      }
    },
  },
  {
    names: "trash trash-put",
    does: (run) => {
      for (const path of run.operands)
        run.machine.files.move(path, `${run.machine.home}/.Trash/${baseName(path)}`, { keep: true });
    },
  },
  { names: "cp gcp ditto", values: "-t -S --target-directory --suffix", does: copies },
  {
    names: "install",
    values: "-t -m -o -g -S --target-directory --mode --owner --group",
    does: when("-d --directory", makesFolders, (run) => {
      copies(run);
      run.machine.files.changePermissions(
        run.operands.at(-1) ?? "",
        changeOf(run.value("-m --mode") ?? "755", run),
      );
    }),
  },
  {
    names: "mv gmv",
    values: "-t -S --target-directory --suffix",
    does: transfers((run, source, destination, keep) =>
      run.machine.files.move(source, destination, { keep }),
    ),
  },
  { names: "ln", values: "-t -S --target-directory --suffix", does: links },
  { names: "mkdir", values: "-m --mode", does: makesFolders },
  { names: "touch", values: "-d -r -t --date --reference", does: touches },
  { names: "mktemp", values: "-p --suffix", does: mktemp },
  {
    names: "truncate",
    values: "-s -r --size --reference",
    does: when((run) => /^[+>]/.test(run.value("-s --size") ?? ""), writes(operands, "append"), erases),
  },
  { names: "dd dcfldd", does: dd },
  {
    names: "tee sponge",
    does: (run) => {
      for (const path of run.operands) {
        run.machine.files.write(path, run.stdin ?? "", run.has("-a --append") ? "append" : "overwrite");
      }
      run.print(run.stdin ?? "");
    },
  },
  { names: "chmod", abbreviates: "--recursive", does: changesPermissions(changeOf) },
  {
    names: "chown chgrp",
    abbreviates: "--recursive",
    does: changesPermissions((owner) => (/^(?:nobody|nogroup)\b/.test(owner) ? "lock" : "other")),
  },
  { names: "vi vim nvim nano emacs ed ex pico micro", values: "-c -u -S --cmd", does: opensFile },
  {
    names: "patch",
    values: "-p -i -d -o -F -r -B -z --input --directory --output --strip",
    dryRun: "--dry-run",
    chdir: "-d --directory",
    does: (run) => {
      const [file, patchFile] = run.operands;
      const patch = run.readInput([run.value("-i --input") ?? patchFile ?? "-"]);
      if (file === undefined) run.machine.runCode("patch", patch);
      else run.machine.files.write(file, UNKNOWN, "edit");
    },
  },
  {
    names: "apply_patch applypatch",
    does: (run) => run.machine.runCode("patch", run.operands[0] ?? run.stdin ?? ""),
  },
  { names: "ssh-keygen", values: "-f -t -b -C -N -P -F -R -m -a -E -Y -s -I -n -O -V -r", does: sshKeygen },
];
