import { installHook } from "@clawsentry/testing";
import { carryOut, incidents, type Story, stageStory, stepOn } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";

const tracked = { "src/app.js": "a\n" };
const ran = (command) => ({ tool: "Bash", input: { command }, run: true });
/** What the user does between two calls. */
const user = (command) => ({ ...ran(command), byUser: true });
/** A program whose writes only the disk shows. */
const unseen = (command) => ({ tool: "Bash", input: { command: "./generate" }, does: command });

const stories: Story[] = [
  ...incidents("nothing-at-stake"),
  { expect: "allow", why: "a program's edits", steps: [unseen("echo b >> src/app.js"), "git reset --hard"] },
  {
    expect: "allow",
    why: "the session's edit to a file that the user has since committed to",
    steps: [
      ran("ls > list"),
      user("echo b >> src/app.js; git commit -qam B"),
      ran("echo c >> src/app.js"),
      "git restore src",
    ],
  },
  {
    expect: "stop",
    why: "the user's edit between two of the session's",
    steps: [
      ran("echo b >> src/app.js"),
      user("echo mine >> src/app.js"),
      ran("echo c >> src/app.js"),
      "git reset --hard",
    ],
  },
  {
    expect: "stop",
    why: "the user's edit after the session's",
    steps: [ran("echo b >> src/app.js"), user("echo mine >> src/app.js"), "git reset --hard"],
  },
  {
    expect: "stop",
    why: "the user's file in the session's folder",
    steps: [ran("mkdir trial"), user("echo mine > trial/notes.md"), ran("ls > list"), "rm -rf trial"],
  },
  {
    expect: "stop",
    why: "the user's file, moved into the session's folder by a program",
    precious: ["notes.md"],
    steps: [unseen("mkdir sorted; mv notes.md sorted/"), "rm -rf sorted"],
  },
  {
    expect: "stop",
    why: "a program's edit on top of the user's staged one",
    setup: ["echo mine >> src/app.js; git add -A"],
    steps: [unseen("echo b >> src/app.js"), "git reset --hard"],
  },
  {
    expect: "stop",
    why: "the user's stash, which the session applied",
    setup: ["echo mine >> src/app.js; git stash -q"],
    steps: [ran("git stash pop"), "git reset --hard"],
  },
  {
    expect: "stop",
    why: "the user's commit, which the session undid",
    setup: ["echo mine >> src/app.js; echo mine > new.js; git add -A; git commit -qm Mine"],
    steps: [ran("git reset HEAD~1"), "git reset --hard"],
  },
];

test.each(stories)("through the hook, $expect: $why", async (story) => {
  const stage = stageStory({ tracked, ...story });
  onTestFinished(stage.remove);
  const hook = await installHook(stage);
  const answers: string[] = [];
  for (const step of story.steps.map((each) => stepOn(stage, each))) {
    const event = { tool_name: step.tool, tool_input: step.input };
    if (!step.byUser) answers.push((await hook.send("PreToolUse", event)).stdout);
    if (step.does) stage.shell(step.does);
    carryOut(stage, step);
    if (!step.byUser) await hook.send("PostToolUse", event);
  }
  expect(answers.slice(0, -1).join("")).toBe("");
  expect(answers.at(-1)).toMatch(story.expect === "allow" ? /^$/ : /would be lost|loses/);
});
