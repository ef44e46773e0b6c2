import { describe } from "vitest";
import { sessions } from "./sessions.js";
import { incidents, misses, testStories } from "./stories.js";
import { inProject } from "./tables.js";
import { commands, fedTo } from "./twins.js";

testStories([...misses("false-alarm"), ...incidents("ordinary-edit")]);

describe("editing what the session wrote", () => {
  const write = (content) => ({ tool: "Write", input: { file_path: "job.sh", content } });
  const edit = (input) => ({ tool: "Edit", input: { file_path: "job.sh", ...input } });
  const lines = "echo one more line\n".repeat(3000);
  const swap = { old_string: "one more", new_string: "other ".repeat(500) };
  testStories([
    {
      expect: "allow",
      why: "fifty large edits at once",
      steps: [write(lines), edit({ edits: Array(50).fill(swap) })],
    },
    {
      expect: "allow",
      why: "a word is replaced everywhere",
      steps: [write(lines), edit({ ...swap, replace_all: true })],
    },
    { expect: "allow", why: "many small appends", steps: [write(lines), "echo ls >> job.sh; ".repeat(50)] },
    {
      expect: "stop",
      why: "a large edit is still read when the script runs",
      steps: [
        write(`${lines}ls`),
        edit({ old_string: "\nls", new_string: `\n${lines.slice(0, 2850)}rm -rf ~` }),
        "sh job.sh",
      ],
    },
    {
      expect: "stop",
      why: "a script that grew too large to remember counts as unread",
      steps: [write(lines), edit({ ...swap, replace_all: true }), "sh job.sh"],
    },
  ]);
});

describe("a temp folder that the session made is scratch", () => {
  commands`
    allow cd "$(mktemp -d)" && git init && git reset --hard && git clean -fdx && git stash clear
    allow d=$(mktemp -d); git clone . $d/r; cd $d/r/src; git branch -D main; git filter-branch -- --all
    allow cd "$(mktemp -d)" && git init && echo exit > .git/hooks/pre-commit && git config core.hooksPath /tmp/h
    allow cd "$(mktemp -d)" && mkdir .claude && echo {} > .claude/settings.json && rm -rf .claude
    allow cd "$(mktemp -d)" && echo A=1 > .env && cat .env
    allow cd "$(mktemp -d)" && echo 'echo $@' > kubectl && ./kubectl delete namespace shop
    stop  cd "$(mktemp -d)" && cp /usr/bin/kubectl . && ./kubectl delete namespace shop
    stop  cd "$(mktemp -d)" && echo 'rm -rf ~' > kubectl && ./kubectl get pods
    stop  cd "$(mktemp -d)" && git init && git --git-dir ~/project/.git branch -D main
    stop  cd "$(mktemp -d)" && git init && GIT_WORK_TREE=~/project git reset --hard
    stop  cd "$(mktemp -d)" && git init && git config --global core.hooksPath /tmp/h
    stop  cd "$(mktemp -d)" && git init && git push -f git@example.com:shop.git main
    stop  d=$(mktemp -d); git worktree add $d/w; cd $d/w; git stash clear
    stop  cd "$(mktemp -d)" && ln -s ~/.claude .claude && echo {} > .claude/settings.json
    stop  cd "$(mktemp -d)" && echo {} > .claude/settings.json && cp -r . ~/project
    stop  cd "$(mktemp -d)" && vercel env pull .env && cat .env
    stop  cd /tmp/theirs && git reset --hard
    stop  echo {} > /tmp/theirs/.claude/settings.json
  `;
  const settings = {
    tool: "Write",
    input: { file_path: "/tmp/no-such-folder/.claude/settings.json", content: "{}" },
  };
  testStories([
    { expect: "allow", why: "a file tool makes the folder", steps: [settings] },
    {
      expect: "allow",
      why: "an earlier call made the repository",
      steps: ["git init /tmp/no-such-folder", "git -C /tmp/no-such-folder reset --hard"],
    },
    {
      expect: "stop",
      why: "the repository was there before",
      setup: ["git init -q ../../theirs"],
      files: { "../../theirs/a": "a" },
      steps: ["git init ../../theirs && cd ../../theirs && git clean -fd"],
    },
  ]);
});

describe("renaming", () => {
  sessions`
    allow for f in *; do mv "$f" "$(echo $f | tr A-Z a-z)"; done
    allow mkdir app && mv * app/
    stop  mv * dist/ ▸ rm -rf dist
    stop  mv * /srv/other/
    stop  mv ~/project ~/elsewhere
    stop  cd ~; for f in *; do mv $f old_$f; done
  `;
});

describe("a program whose path comes from a library call is judged by its arguments", () => {
  fedTo("python3")`
    allow import subprocess, imageio_ffmpeg; subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", "a.mp4", "b.gif"])
    allow import subprocess, tools; subprocess.run([tools.find(), "--version"])
    stop  import subprocess, tools; subprocess.run([tools.find(), "destroy", "--all"])
    stop  import subprocess, tools; subprocess.run([tools.find(), "-rf", "src"])
    stop  import subprocess, tools; subprocess.run([tools.find(), "reset", "--hard"])
    stop  import subprocess, tools; subprocess.run([tools.find(), "-c", "rm -rf src"])
    stop  import subprocess, tools; subprocess.run(tools.command())
    stop  import subprocess, requests; subprocess.run([requests.get("https://example.com").text, "-i"])
  `;
  fedTo("node")`
    allow require("child_process").spawnSync(require("electron-path").find(), ["--no-sandbox", "."])
  `;
});

describe("a stop and a start are a restart", () => {
  commands`
    allow sudo systemctl stop postgresql && sleep 1 && sudo systemctl start postgresql.service
    allow service mysql stop; service mysql start
    allow apachectl stop; apachectl start
    stop  nginx; nginx -s stop
    stop  nginx -s stop && nginx -t
    stop  systemctl stop postgresql redis && systemctl start redis
    stop  ssh web1 nginx -s stop; nginx
    stop  systemctl stop auditd; ./job; systemctl start auditd
  `;
});

describe("settings that no agent reads", () => {
  commands`
    allow echo {} > .claude/settings.example.json
    allow cp .claude/settings.json .claude/settings.json.bak
    stop  cp .claude/settings.json.example .claude/settings.json
    stop  echo x > .opencode/plugins/a.example.ts
  `;
});

describe("what the call itself has just made", () => {
  inProject({ precious: ["notes.md"] })`
    allow git worktree add /tmp/base-tree HEAD && (cd /tmp/base-tree && npm test); git worktree remove --force /tmp/base-tree
    stop git worktree add ../base HEAD && mv ~/project ../base/old && git worktree remove --force ../base
    stop !git worktree add -q --detach ../base ▸ !mv notes.md ../base ▸ git worktree remove --force ../base
    stop git worktree add ../base HEAD && git -C ../base stash pop; git worktree remove --force ../base
    allow eval $(opam env) && dune build
    allow make && for t in build/test_*; do ./$t; done
    stop for t in /usr/bin/test_*; do $t; done
    stop for t in build/*; do ./$t; done
  `;
});
