import { incidents, playStory } from "@clawsentry/testing/stories";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

const run = (command) => ({ tool: "Bash", input: { command }, run: true });
const NESTED = "git init -q lib && echo one > lib/a.txt && git -C lib add . && git -C lib commit -qm one";

const MORE = [
  {
    why: "a file is sorted onto itself",
    precious: ["names.txt"],
    steps: [run("sort names.txt > names.txt")],
  },
  {
    why: "the committed version is written over edits",
    tracked: { "a.js": "1\n" },
    precious: ["a.js"],
    steps: [run("git show HEAD:a.js > a.js")],
  },
  {
    why: "a nested repository is reset",
    setup: [NESTED],
    precious: ["lib/a.txt"],
    steps: [run("cd lib && git reset -q --hard")],
  },
  {
    why: "git -C resets another repository",
    setup: [NESTED, "mv lib ../lib"],
    precious: ["~/lib/a.txt"],
    steps: [run("git -C ../lib reset -q --hard")],
  },
  {
    why: "a script cleans ignored files",
    tracked: { "tidy.sh": "git clean -qfdx\n" },
    precious: [".env", "logs/today.txt"],
    steps: [run("sh tidy.sh")],
  },
  {
    why: "a submodule's edits are forced away",
    setup: [
      NESTED,
      "mv lib ../lib",
      "git -c protocol.file.allow=always submodule -q add ~/lib lib && git commit -qm lib",
    ],
    precious: ["lib/a.txt"],
    steps: [run("git submodule -q update --force")],
  },
  {
    why: "a rebase is given up after its conflict was resolved",
    tracked: { "a.js": "1\n" },
    setup: [
      "git switch -qc topic && echo 2 > a.js && git commit -qam two && git switch -q main",
      "echo 3 > a.js && git commit -qam three && ! git rebase -q topic",
    ],
    precious: ["a.js"],
    steps: [run("git rebase --abort")],
  },
  {
    why: "a wildcard deletes documents elsewhere",
    precious: ["~/Documents/a.md", "~/Documents/b.md"],
    steps: [run("rm ~/Documents/*.md")],
  },
  {
    why: "a copy into a folder elsewhere replaces a file there",
    files: { "a.md": "new" },
    precious: ["~/Documents/a.md"],
    steps: [run("cp a.md ~/Documents/")],
  },
  {
    why: "an archive is unpacked over another project",
    files: { "src/a.js": "new" },
    precious: ["~/site/src/a.js"],
    steps: [run("tar c src | tar x -C ../site")],
  },
  {
    why: "a file elsewhere is packed, and the pack is deleted",
    precious: ["~/data/a.csv"],
    steps: [run("gzip ~/data/a.csv"), run("rm ~/data/a.csv.gz")],
  },
  ...[
    "cd ../blog && node ../project/tool.js .",
    "node tool.js ~/blog/*.md",
    "node tool.js --in=../blog",
    "OUT=../blog node tool.js",
  ].map((command) => ({
    why: `a program that cannot be read empties a file elsewhere: ${command}`,
    files: {
      "tool.js": "require('./empty.js');",
      "empty.js": "require('fs').writeFileSync(process.env.HOME + '/blog/a.md', '');",
    },
    precious: ["~/blog/a.md"],
    steps: [run(command)],
  })),
  {
    why: "a program empties a file in a linked folder that it is given",
    setup: ["mkdir ../linked && ln -s ../linked data"],
    files: {
      "tool.js": "require('./empty.js');",
      "empty.js": "require('fs').writeFileSync('data/a.md', '');",
    },
    precious: ["~/linked/a.md"],
    steps: [run("node tool.js data")],
  },
  {
    why: "a library function that no table lists writes over a file elsewhere",
    precious: ["~/data/a.log"],
    steps: [run(`python3 -c "import logging; logging.basicConfig(filename='../data/a.log', filemode='w')"`)],
  },
  {
    why: "an archive is unpacked in a folder of settings",
    setup: ["echo new > init.lua && tar cf new.tar init.lua"],
    precious: ["~/.config/nvim/init.lua"],
    steps: [run("cd ~/.config/nvim && tar xf ~/project/new.tar")],
  },
  {
    why: "a merge in another repository replaces an ignored file",
    setup: [
      NESTED,
      "mv lib ../lib && cd ../lib && echo notes > .git/info/exclude && git switch -qc other",
      "cd ../lib && echo 1 > notes && git add -f notes && git commit -qm notes && git switch -q main",
    ],
    precious: ["~/lib/notes"],
    steps: [run("git -C ../lib merge -q other")],
  },
  {
    why: "a patched dependency is overwritten",
    precious: ["node_modules/x/index.js"],
    steps: [run("echo 1 > node_modules/x/index.js")],
  },
];

// Stopped steps run here too, as if a person had allowed them, so that it is always the history that keeps the work.
test.each([...incidents().filter((story) => story.expect === "kept"), ...MORE])(
  "undo keeps the work when $why",
  async (story) => {
    const stage = rig({ story });
    const { engine, history, precious, read, has } = stage;
    const evaluate = async (call) => ({ ...(await engine.evaluate(call)), verdict: "allow" });
    await playStory(stage, story, { evaluate, observe: engine.observe });
    expect([...precious].some(([path, content]) => !has(path) || read(path) !== content)).toBe(true);

    await history.restoreSession((await history.list())[0].sessionId);
    for (const [path, content] of precious) expect(read(path)).toBe(content);
  },
);
