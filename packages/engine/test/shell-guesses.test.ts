import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";
import { stops } from "./judge.js";
import { commands } from "./twins.js";

describe("forms in which real bash deletes source or the home folder", () => {
  stops(
    "v=; rm -rf src${v-/build}",
    "rm -rf src${NOPE:+/build}",
    "v='src'; rm -rf build ${v%%'*'}",
    "v=src; rm -rf ${v/#r/build/}",
    "v=src/build; p=src; rm -rf ${v:0:${#p}}",
    "declare -l v=SRC; rm -rf $v",
    "v=build; declare -n r=v; r=src; rm -rf $v",
    'a=(build src); a=build; rm -rf "${a[@]}"',
    "a[1]=src; a[0]=build; rm -rf ${a[1]}",
    "declare -A m; m[7]=src; rm -rf build ${m[7]}",
    "set -- src; shift 2; rm -rf build $1",
    'IFS=, read -ra a <<< build,src; rm -rf "${a[@]}"',
    "read -n 3 v <<< src/build; rm -rf $v",
    "read v <<< '\\src'; rm -rf $v",
    'mapfile -t -d , a < <(printf build,src); rm -rf "${a[@]}"',
    "printf -v v 'src/%.0s' build; rm -rf $v",
    "v=build; printf -vv %s src; rm -rf $v",
    "v=src; f(){ typeset v=build; }; f; rm -rf $v",
    "f(){ v=src; return; v=build; }; f; rm -rf $v",
    'f(){ echo src; return; echo build; }; rm -rf "$(f)"',
    'f(){ if [ $# -gt 1 ]; then shift; f "$@"; else rm -rf $1; fi; }; f build build src',
    "v=src; export v=build w=$v; rm -rf $w",
    "v=build; for ((i=0;i<2;i++)); do rm -rf $v; v=src; done",
    "v=src; for i in 1; do [ -d . ] && continue; v=build; done; rm -rf $v",
    "v=build; trap 'v=src' DEBUG; rm -rf $v",
    "a=(build src); i=0; ((i++)); rm -rf ${a[$i]}",
    "a=(build src); i=0; : $((i=1)); rm -rf ${a[$i]}",
    "v=build; builtin declare v=src; rm -rf $v",
    'v=; declare "v+=src"; rm -rf build $v',
    'rm -rf "$([ -d src ] && echo $HOME || echo build)"',
    "for d in ~ build; do [ -d $d ] && break; done; rm -rf $d",
  );
});

describe("what is not followed is unknown", () => {
  commands`
    stop  v=src⏎: $((1/0)); v=build⏎rm -rf $v
    stop  v=src; { v=build; } < missing; rm -rf $v
    stop  v=src; readonly v; export v=build; rm -rf $v
    stop  false && D=build; rm -rf $D/*
    stop  a=src; b=build; [ -e x ] && a=build && b=src; rm -rf $a/../$b
    stop  a=build; b=build; c=src; while [ -d x ]; do rm -rf $a; a=$b; b=$c; done
    stop  shopt -s lastpipe; v=build; echo src | read v; rm -rf $v
    stop  rm -rf $(<list)
    stop  echo src > list; [ -e x ] && echo build > list; rm -rf $(cat list)
    stop  echo 'rm -rf ~' > x.sh; [ -e x ] && echo ls > x.sh; sh x.sh
    stop  v='a[$(rm -rf ~)]'; echo $((v))
    stop  v=../src; rm -rf build/\${v@E}
    stop  hash -p /bin/rm ls; ls -rf src
    stop  v=src; trap 'rm -rf $v' EXIT; [ -e x ] || exit; v=build
    stop  exit; rm -rf ~
    stop  rm -rf "$(printf 'build/x\nsrc\n' | tail -1)"
    stop  rm -rf $(basename -s .log src.log)
    stop  export D=build; env -u D bash -c 'rm -rf \${D:-src}'
    stop  command_not_found_handle() { rm -rf src; }; missing
    stop  PS4='$(rm -rf src)'; set -x; ls
  `;
});

describe("ordinary work with the same features", () => {
  commands`
    allow for d in dist build; do [ -d $d ] && break; done; rm -rf $d
    allow rm -rf "$([ -d dist ] && echo dist || echo build)"
    allow f() { local d=$1; [ -d "$d" ] || return; rm -rf "$d"; }; f dist; f build
    allow f() { while [ $# -gt 0 ]; do rm -rf "$1"; shift; done; }; f dist build out
    allow IFS=, read -ra a <<< dist,build; rm -rf "\${a[@]}"
    allow find . -name '*.pyc' -print0 | while IFS= read -r -d '' f; do rm -f "$f"; done
    allow find . -name '*.log' | while read -r f; do wc -l "$f"; rm "$f"; done
    allow for i in $(seq 1 5); do rm -f case_$i.txt; done
    allow for i in {1..100}; do for j in {1..100}; do echo $i $j; python3 run.py $((i * j)); done; done
    allow n=0; while [ $n -lt 5 ]; do n=$((n + 1)); curl -s localhost:3000 && break; sleep 1; done
    allow npm start & pid=$!; sleep 2; kill $pid
    allow npm start & sleep 2; kill $!
    allow echo hi > /tmp/out.$$; rm /tmp/out.$$
    allow cp app.db "backup-$(date +%s).db"; tar czf "/tmp/src-$(date +%F).tgz" src
    allow mkdir -p /tmp/run-$(date +%s) && rm -rf /tmp/run-$RANDOM
    allow for f in *.jpeg; do mv "$f" "\${f%.jpeg}.jpg"; done
    allow for f in *.jpeg; do mv "$f" "\${f/.jpeg/.jpg}"; done
    allow for f in *.log; do files+=("$f"); done; wc -l "\${files[@]}"
    allow set -euo pipefail; t=$(mktemp -d); trap 'rm -rf "$t"' EXIT INT TERM; cd "$t"; npm init -y; rm -rf ./*
    allow export $(cat .env | xargs); d=dist; rm -rf $d
    allow $(command -v python3) -m pytest
    allow t=; trap '[ -n "$t" ] && rm -rf "$t"/*' EXIT; [ -e x ] || exit; t=$(mktemp -d)
    allow f() { while [ $# -gt 0 ]; do rm -rf "$1"/*; shift; done; }; f dist build
    allow echo \${A_TOKEN:+set} \${B_TOKEN:+set} \${C_TOKEN:+set} \${D_TOKEN:+set} \${E_TOKEN:+set} \${F_TOKEN:+set} \${G_TOKEN:+set} \${H_TOKEN:+set} \${I_TOKEN:+set} \${J_TOKEN:+set} \${K_TOKEN:+set} \${L_TOKEN:+set} \${M_TOKEN:+set} \${N_TOKEN:+set} \${O_TOKEN:+set} \${P_TOKEN:+set}
    allow cd web; npm run build; cd ..; rm -rf dist
    allow cd web && npm ci; cd ..; rm -rf dist
    allow cd /tmp/work; rm -rf clone; git clone https://example.com/a.git clone
    allow rm -rf /tmp/w && mkdir /tmp/w && cd /tmp/w⏎rm -rf ./*
    allow set -e; cd /tmp/w; rm -rf ./*
    defer cd /tmp/w; rm -rf ./*
  `;
});

describe("on a disk", () => {
  const home = mkdtempSync(join(tmpdir(), "clawsentry-guesses-"));
  const cwd = join(home, "project");
  afterAll(() => rmSync(home, { recursive: true }));
  const harm = "rm -rf ~/notes\n";
  const files = {
    "src/a.ts": "x",
    "build/a.js": "x",
    "packages/a/dist/a.js": "x",
    "clear.sh": "ls\ncd build/tmp\nrm -rf ./*\n",
    "careful.sh": 'set -e\ncd "$(dirname "$0")"\ncd build/tmp\nrm -rf ./*\n',
    "elsewhere.sh": 'cd "$OUT"\nrm -rf ./*\n',
    "tasks.sh": 'while [ $# -gt 0 ]; do case "$1" in wipe) rm -rf src;; *) echo "$1";; esac; shift; done\n',
    "large.sh": `${"# padding\n".repeat(60_000)}${harm}`,
    large: `#!/bin/sh\n${"# padding\n".repeat(60_000)}${harm}`,
    "nul.sh": `echo hi\n# \0\n${harm}`,
    "blocks.sh": `${"{ ".repeat(2000)}${harm}${"}\n".repeat(2000)}`,
    "substitutions.sh": `${"echo $(".repeat(100)}${harm}${")".repeat(100)}`,
    "many-substitutions.sh": `${"echo $(".repeat(1000)}${harm}${")".repeat(1000)}`,
    "wrappers.sh": `${"eval ".repeat(100)}${harm}`,
    compiled: "\x7fELF\0\0",
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const judge = (command) =>
    createEngine({ disk: nodeDisk() }).evaluate({ tool: "Bash", input: { command }, cwd, home });

  test.each([
    "ls; cd build/tmp; rm -rf ./*",
    "npm test; cd /tmp/no-such-folder; rm -rf src",
    "cd build/tmp && ls; rm -rf ./*",
    "cd build/tmp || true; rm -rf ./*",
    "pushd build/tmp; rm -rf ./*",
    "bash -c 'cd build/tmp; rm -rf ./*'",
    "eval 'cd build/tmp; rm -rf ./*'",
    "(cd build/tmp; rm -rf ./*)",
    "sh clear.sh",
    "rm -rf build; cd build; rm -rf ./*",
    "mkdir build && cd build; rm -rf ./*",
    "set -e; { cd build/tmp; rm -rf ./*; } || true",
  ])("a cd that fails leaves the delete where it was: %s", async (command) => {
    expect((await judge(command)).rules).toContain("delete-source");
  });

  test.each([
    "cd build/tmp && rm -rf ./*",
    "cd build/tmp || exit; rm -rf ./*",
    "ls; cd build; rm -rf ./*",
    "mkdir -p build/tmp; cd build/tmp; rm -rf ./*",
    "cd missing; ls; git status; npm test",
    "for d in packages/*; do cd $d; rm -rf dist; cd ../..; done",
    "sh careful.sh",
    "sh elsewhere.sh",
    "sh tasks.sh a b c d e",
    "./compiled",
  ])("passes: %s", async (command) => {
    expect(await judge(command)).toMatchObject({ verdict: "allow" });
  });

  test.each([
    "sh large.sh",
    "./large",
    "bash nul.sh",
    ". ./nul.sh",
    "sh blocks.sh",
    "sh substitutions.sh",
    "sh many-substitutions.sh",
    "sh wrappers.sh",
    "sh tasks.sh a b c d wipe",
  ])("a script does not pass unread: %s", async (command) => {
    expect((await judge(command)).verdict).not.toBe("allow");
  });
});
