import { runCli, shellEvent, startGateway } from "@clawsentry/testing";
import { expect, test } from "vitest";
import { testScratch } from "./scratch.js";
import { inTerminal } from "./tmux.js";

test("watch --interactive answers approvals in a real terminal", async () => {
  const scratch = testScratch();
  const gateway = await startGateway(scratch);
  await gateway.ask("git reset --hard");
  const { press, shows } = inTerminal(scratch, ["watch", "-i"]);
  const asksAbout = (command) => shows(new RegExp(`│ ${command}\\s[^│]*At stake[^│]*\\[S\\]kip$`));
  const open = async () => (await (await gateway.request("/ahp/approvals")).json()).approvals;

  await asksAbout("git reset --hard");
  press("s");
  await shows(/Skipped/);

  async function answer(command, ...steps) {
    const held = gateway.ask(command);
    await asksAbout(command);
    for (const step of steps) await (step instanceof RegExp ? shows(step) : press(...step));
    return held;
  }
  expect((await answer("git push -f origin a", ["A"])).decision).toBe("allow");
  expect((await answer("git push -f origin b", ["d"])).action).toBe("block");
  const told = await answer("git push -f origin c", ["m"], /Tell the agent:$/, ["ask first", "Enter"]);
  expect(told.reason).toContain("ask first");
  const rewritten = await answer(
    "git push -f origin d",
    ["r"],
    /Run instead: git push -f origin d$/,
    ["C-u"],
    ["git push", "Enter"],
  );
  expect(rewritten.modified_payload.arguments.command).toBe("git push");
  await answer("git push -f origin e", ["w"]);
  expect((await gateway.ask("git push -f origin e")).decision).toBe("allow");
  await answer("git push -f origin f", ["p"], /\[y\/N\]$/, ["y", "Enter"]);
  expect((await gateway.ask("git push origin +f", "another")).decision).toBe("allow");

  expect(await open()).toMatchObject([{ command: "git reset --hard" }]);
  press("C-c");
  await shows(/ended with 0$/);
});

test("a paused terminal holds up no verdict of start", async () => {
  const scratch = testScratch();
  const { press, shows, screen } = inTerminal(scratch, ["start"]);
  await shows(/Watching/);
  const [, url] = /listening on (\S+)/.exec(screen());
  press("C-s");
  for (let index = 0; index < 50; index++) {
    const body = JSON.stringify(shellEvent(`echo ${index}`));
    const reply = await fetch(`${url}/ahp/a3s`, {
      method: "POST",
      body,
      signal: AbortSignal.timeout(20_000),
    });
    expect((await reply.json()).result.decision).toBe("allow");
  }
  press("C-q");
  await shows(/echo 49/);
  await runCli(scratch, ["stop"]);
  await shows(/ended with 0$/);
});
