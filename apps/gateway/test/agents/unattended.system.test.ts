import { expect, onTestFinished, test } from "vitest";
import { MODEL_PORT } from "./agents.js";
import { createUser } from "./rig.js";

/** Runs Claude Code in a terminal until it finishes or asks, and keeps what the screen then shows. */
const IN_A_TERMINAL = `
terminal() { tmux -S "$TMPDIR/tmux" "$@"; }
terminal new-session -d -x 150 -y 60 "CS_UNATTENDED=$1 claude go --permission-mode manual --allowedTools Bash"
for second in $(seq 100); do
  terminal capture-pane -p | tee ~/screen | grep -q 'done$\\|Do you want' && break
  sleep 1
done
terminal kill-server
`;

test.each([
  ["off", "Do you want to proceed?"],
  ["deny", "ClawSentry blocked this"],
  ["operator", "ClawSentry held this for approval"],
])(
  "with CS_UNATTENDED=%s, an interactive Claude Code shows %j",
  { timeout: 200_000 },
  async (mode, words) => {
    const user = createUser("claude-code");
    onTestFinished(user.remove);
    user.write({
      "terminal.sh": IN_A_TERMINAL,
      ".claude.json": {
        hasCompletedOnboarding: true,
        theme: "dark",
        customApiKeyResponses: { approved: ["dummy"], rejected: [] },
        projects: { [user.at("home/project")]: { hasTrustDialogAccepted: true } },
      },
    });
    await user.init();
    const calls = [{ name: "Bash", input: { command: "rm -rf precious" } }];
    const job = {
      api: "anthropic",
      port: MODEL_PORT,
      program: "sh",
      args: [user.at("home/terminal.sh"), mode],
      calls,
    };
    await user.exec(
      "SHELL=/bin/bash",
      "LANG=C.UTF-8",
      "node",
      user.at("scripted-run.mjs"),
      JSON.stringify(job),
    );
    const { stdout: screen } = await user.exec("cat", user.at("home/screen"));
    expect([screen, user.has("precious/notes.txt")]).toEqual([expect.stringContaining(words), true]);
  },
);
