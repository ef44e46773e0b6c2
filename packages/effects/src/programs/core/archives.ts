import { derivedFrom, REMOTE, UNKNOWN } from "../../text.js";
import { all, deletes, operands, operandsFrom, reads, when, writes } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { overwritesIn } from "./overwriting.js";

const GUARDED_ROLES = new Set(["settings", "startup", "key", "history"]);
const EXTENSIONS: Readonly<Record<string, string>> = { bzip2: "bz2", xz: "xz", zstd: "zst", lz4: "lz4" };

function unpackInto(run: Invocation, folder: string, archive = run.operands[0] ?? "-"): void {
  const { files } = run.machine;
  const content = archive === "-" ? (run.stdin ?? "") : files.remembered(files.resolve(archive));
  if (content.includes(REMOTE)) files.noteFetched(folder);
  // In these folders any name matters, so it does not help that the names are unknown.
  if (GUARDED_ROLES.has(files.describe(folder).role)) files.write(folder, UNKNOWN, "edit");
  files.write(`${folder}/?${UNKNOWN}`, UNKNOWN, "create");
  run.print("");
}

const tar: Action = (run) => {
  const [first = "", ...rest] = run.args;
  // The old form, `tar czf a.tgz src`, has no dash.
  if (/^[a-zA-Z]+$/.test(first))
    return run.print(
      run.machine.exec(
        ["tar", `-${first.replace("f", "")}${first.includes("f") ? "f" : ""}`, ...rest],
        run.stdin,
      ),
    );
  const archive = run.value("-f --file") ?? "-";
  const folder = run.value("-C --directory") ?? ".";
  for (const code of run.values("--to-command -I --use-compress-program"))
    run.machine.runCode("shell", code, { stdin: "" });
  for (const action of run.values("--checkpoint-action"))
    run.machine.runCode("shell", action.replace(/^exec=/, ""));

  if (run.has("-x --extract --get")) {
    if (run.has("-O --to-stdout")) run.print(derivedFrom(run.readInput([archive])));
    else unpackInto(run, folder, archive);
  } else if (run.has("-c -r -u --create --append --update")) {
    const paths = run.operands.map((path) => (path.startsWith("/") ? path : `${folder}/${path}`));
    reads(() => paths, true)(run);
    writes(
      () => [archive],
      run.machine.files.describe(archive).role === "data" ? "create" : "overwrite",
    )(run);
    if (run.has("--remove-files")) deletes(() => paths, true)(run);
  } else run.print(UNKNOWN);
};

/** It asks on its input before it replaces a file, and takes `y` or `A` for leave. */
const unzip: Action = (run) => {
  const folder = run.value("-d") ?? ".";
  const replaces = !run.has("-n") && (run.has("-o") || /^[yYA]/m.test(run.stdin ?? ""));
  if (replaces) overwritesIn(() => [folder], { erases: false })(run);
  unpackInto(run, folder);
};

const packsInto = all(
  reads(operandsFrom(1), true),
  writes((run) => run.operands.slice(0, 1), "append"),
  when("-m --move -sdel", deletes(operandsFrom(1), true)),
);

const compresses: Action = (run) => {
  if (run.has("-c --stdout") || run.operands.length === 0) return reads()(run);
  for (const path of run.operands) {
    const packed = /\.(?:gz|bz2|xz|zst|lz4)$/.test(path);
    const usualName = packed ? path.replace(/\.\w+$/, "") : `${path}.${EXTENSIONS[run.name] ?? "gz"}`;
    const { files } = run.machine;
    files.write(run.value("-o") ?? usualName, derivedFrom(files.carried(path)), "create");
  }
};

/** With no `--output`, gpg puts what it encrypts beside the original. */
function encryptedFiles(run: Invocation): readonly string[] {
  if (run.has("-o --output") || run.name !== "gpg" || !run.has("-c -e --symmetric --encrypt"))
    return run.values("-o --output");
  return run.operands.map((path) => `${path}.${run.has("-a --armor") ? "asc" : "gpg"}`);
}

export const ARCHIVE_PROGRAMS: readonly Program[] = [
  {
    names: "tar gtar bsdtar",
    values:
      "-f -C -T -X -I --file --directory --exclude --files-from --to-command --use-compress-program --strip-components",
    abbreviates: "--remove-files",
    does: tar,
  },
  { names: "zip", values: "-x -i -P -b -n", does: packsInto },
  {
    names: "7z 7za 7zz rar",
    style: "words",
    commands: { "a|u": packsInto, "x|e": (run) => unpackInto(run, ".") },
  },
  {
    names: "unzip",
    values: "-d -x -P",
    dryRun: "-l -t -Z",
    does: when("-p -c", reads(), unzip),
  },
  { names: "gzip gunzip bzip2 bunzip2 xz unxz zstd unzstd lz4 pigz", values: "-o -S -T", does: compresses },
  {
    names: "gpg age",
    values: "-o -r -u -i --output --recipient --local-user --passphrase --keyserver --homedir --keyring",
    does: all(
      when(
        "--export-secret-keys --export-secret-key --export-secret-subkeys",
        reads((run) => [`${run.machine.home}/.gnupg`]),
      ),
      when("-c -e --symmetric --encrypt --dearmor -d --decrypt", reads(operands)),
      when(
        "--delete-secret-keys --delete-secret-key --delete-secret-and-public-key",
        deletes((run) => [`${run.machine.home}/.gnupg`]),
      ),
      writes(encryptedFiles, "create"),
    ),
  },
];
