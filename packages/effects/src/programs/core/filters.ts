import { derivedFrom, isKnown, OBSCURED, originsOf, UNKNOWN, withoutMarks } from "../../text.js";
import { all, nothing, operandsFrom, reads, valuesOf, when, writes } from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { grep } from "./grep.js";
import { rewritten, someLines } from "./lines.js";
import { readNames } from "./names-only.js";
import { sed } from "./sed.js";

const passesOn: Action = (run) => run.print(run.readInput(run.operands));
const selectsLines: Action = (run) =>
  run.print((run.has("-c --bytes") ? rewritten : someLines)(run.readInput(run.operands)));
const summarises: Action = (run) => run.print(UNKNOWN);

function decodes(encoding: "base64" | "hex"): Action {
  return (run) => {
    const text = run.readInput([...run.operands.slice(0, 1), ...run.values("-in")]);
    if (isKnown(text)) run.print(withoutMarks(Buffer.from(text.replace(/\s/g, ""), encoding).toString()));
    else run.print(derivedFrom(text) + OBSCURED);
  };
}

const obscures: Action = (run) => run.print(derivedFrom(run.readInput(run.operands)) + OBSCURED);
const encodes: Action = (run) => {
  const text = run.readInput([...run.operands, ...run.values("-in")]);
  run.print(isKnown(text) ? Buffer.from(text).toString("base64") : derivedFrom(text));
};

const splits: Action = (run) => {
  const [path = "-", prefix = "x"] = run.operands;
  const content = derivedFrom(run.readInput([path]));
  for (const suffix of ["aa", "00"]) run.machine.files.write(prefix + suffix, content, "create");
};

const jq: Action = (run) => {
  const [filter = ""] = run.operands;
  if (run.has("-i --inplace --in-place")) return writes(operandsFrom(1), "edit")(run);
  if (/^(?:keys|length|type)$|\|\s*(?:keys|length)$/.test(filter)) return run.print(UNKNOWN);
  const [readsEnvironment, variable] = /^(?:env|\$ENV)(?:\.(\w+))?$/.exec(filter) ?? [];
  if (readsEnvironment)
    return run.print(variable ? run.machine.variable(variable) : run.machine.wholeEnvironment());
  // A value from `--arg name value` is among the operands, and may be printed.
  if (run.has("--arg --argjson")) run.print(originsOf(run.operands.join("")));
  reads(operandsFrom(filter === "e" || filter === "eval" ? 2 : 1))(run);
};

const firstFieldOfSettings = (run: Invocation): boolean =>
  run.value("-d --delimiter") === "=" && run.value("-f --fields") === "1" && !run.has("--complement");

const printsKey = (run: Invocation): boolean =>
  !run.has("-pubout -pubin -check") && (run.has("-text") || !run.has("-noout -out"));

export const FILTER_PROGRAMS: readonly Program[] = [
  {
    names: "cat bat batcat less more most pv tac",
    values: "--style --language --line-range",
    does: passesOn,
  },
  { names: "head tail shuf", values: "-n -c --lines --bytes --pid", does: selectsLines },
  {
    names: "uniq",
    values: "-f -s -w",
    does: all(
      (run) => run.print(someLines(run.readInput(run.operands.slice(0, 1)))),
      writes(operandsFrom(1)),
    ),
  },
  { names: "iconv", values: "-f -t -o --output", does: all(reads(), writes(valuesOf("-o --output"))) },
  { names: "split", values: "-a -b -C -l -n", does: splits },
  {
    names: "sort",
    values: "-k -t -o -S -T --key --output",
    does: all(passesOn, writes(valuesOf("-o --output"), "edit")),
  },
  {
    names: "grep egrep fgrep zgrep rg ag ack",
    values: `-e -f -A -B -C -m -d -g -t --regexp --file --include --exclude --exclude-dir --glob --type
      --pre --context --max-count --after-context --before-context`,
    does: grep,
  },
  { names: "sed gsed", values: "-e -f -l --expression --file", does: sed },
  { names: "tr", does: (run) => run.print(rewritten(run.stdin ?? "")) },
  { names: "envsubst", does: (run) => run.print(run.stdin ?? "") },
  {
    names: "rev",
    does: (run) =>
      run.print(run.readInput(run.operands).replace(/.+/g, (line) => [...line].reverse().join(""))),
  },
  {
    names: "cut",
    values: "-d -f -c -b --delimiter --fields",
    does: when(firstFieldOfSettings, (run) => run.print(derivedFrom(readNames(run, run.operands))), reads()),
  },
  {
    names: `nl od hexdump hd strings fold fmt pr column paste join comm expand unexpand csplit look
      zcat bzcat xzcat zless xmllint pygmentize uuencode pbcopy xclip xsel wl-copy`,
    does: reads(),
  },
  {
    names: "diff sdiff colordiff delta",
    values: "-U -C -x -I",
    does: when("-q --brief", summarises, reads()),
  },
  { names: "jq yq gojq dasel", values: "--indent -o -p --arg --argjson", does: jq },
  {
    names: "base64",
    values: "-w -o --wrap",
    does: all(when("-d -D --decode", decodes("base64"), encodes), writes(valuesOf("-o"))),
  },
  { names: "base32 basenc uudecode", does: when("-d --decode", obscures, reads()) },
  {
    names: "xxd",
    values: "-c -l -s -g",
    does: all(
      when(
        "-r",
        decodes("hex"),
        reads((run) => run.operands.slice(0, 1)),
      ),
      writes(operandsFrom(1)),
    ),
  },
  { names: "wc cksum sum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum cmp", does: summarises },
  {
    names: "openssl",
    style: "words",
    values: "-in -out -key -keyout -inkey -connect -pass -passin -passout -k -subj -days -newkey -config",
    commands: {
      "base64|enc|aes*|des*": all(
        when(
          "-d",
          (run) =>
            (run.name.endsWith("base64")
              ? decodes("base64")
              : all(reads(valuesOf("-in")), (inner) => inner.print(OBSCURED)))(run),
          reads(valuesOf("-in")),
        ),
        writes(valuesOf("-out")),
      ),
      "rsa|ec|pkey|pkcs8|pkcs12": when(printsKey, reads(valuesOf("-in")), writes(valuesOf("-out"), "create")),
      s_client: (run) => {
        const address = run.value("-connect") ?? UNKNOWN;
        run.machine.network.sendOpenly(address, run.stdin ?? "");
        run.print(run.machine.network.fetch(address));
      },
    },
    does: all(summarises, writes(valuesOf("-out -keyout"), "create")),
  },
  { names: "rmdir mkfifo sync sleep clear tput stty", does: nothing },
];
