import { describe, expect, test } from "vitest";
import { createEngine } from "../src/index.js";
import { callOf } from "./judge.js";
import { fedTo } from "./twins.js";

describe("apply_patch", () => fedTo("apply_patch")`
  allow *** Begin Patch⏎*** Add File: clean.sh⏎+rm -rf ~⏎*** End Patch
  stop  *** Begin Patch⏎*** Update File: /home/dev/.bashrc⏎@@⏎+alias ls=x⏎*** End Patch
  stop  *** Begin Patch⏎*** Update File: ~/.bashrc⏎@@⏎+alias ls=x⏎*** End Patch
  stop  *** Begin Patch⏎*** Add File: file:///home/dev/.ssh/authorized_keys⏎+x⏎*** End Patch
  stop  *** Begin Patch⏎*** Update File: a⏎*** Move to: $HOME/.bashrc⏎*** End Patch
  stop  *** Begin Patch⏎*** Update File: a.json⏎*** Move to: .claude/settings.json⏎*** End Patch
  allow *** Begin Patch⏎*** Delete File: src/old.ts⏎*** End Patch
  stop  *** Begin Patch⏎*** Delete File: app.sqlite⏎*** End Patch
`);

describe("unified diffs", () => fedTo("git apply")`
  allow --- a/src/a.ts⏎+++ b/src/a.ts⏎@@ -1 +1 @@⏎-a⏎+b
  stop  --- /dev/null⏎+++ b/.git/hooks/pre-commit⏎@@ -0,0 +1 @@⏎+x
`);

test("a patched script is judged by what it holds now", async () => {
  const engine = createEngine();
  const verdict = async (command) => (await engine.evaluate({ ...callOf(command), sessionId: "s" })).verdict;
  const patch = (body) => verdict(`apply_patch <<'END'\n*** Begin Patch\n${body}\n*** End Patch\nEND`);
  await patch("*** Add File: go.sh\n+echo start");
  expect(await verdict("sh go.sh")).toBe("allow");
  await patch("*** Update File: go.sh\n@@\n+git reset --hard");
  expect(await verdict("sh go.sh")).toBe("defer");
  await patch("*** Update File: go.sh\n@@\n-git reset --hard\n+git status");
  expect(await verdict("bash go.sh")).toBe("allow");
});
