import { describe, expect, it } from "vitest";
import { BLOCKED, DAY, DEFERRED, rig, shell } from "../../test/rig.js";

const once = { decision: "allow-once", by: "ann" } as const;
const EDIT = "git push --force origin topic";

/** An approval that was answered with an edit which the rules would defer too. */
async function edited() {
  const set = await rig();
  const id = await set.open();
  await set.supervisor.resolve(id, { ...once, rewrite: { command: EDIT } });
  return { ...set, id };
}

describe("an approved edit", () => {
  it("passes once when the agent is told to make it, whatever its description", async () => {
    const { supervisor, ask, id } = await edited();
    expect((await ask(DEFERRED)).verdict).toBe("modify");
    const event = shell(EDIT);
    const call = { ...event.call, input: { command: EDIT, description: "As told" } };
    expect(await supervisor.judge({ ...event, call })).toMatchObject({ verdict: "allow", approvalId: id });
    expect((await ask(EDIT)).verdict).toBe("defer");
  });

  it("does not pass again when the client ran it itself", async () => {
    const { ask } = await edited();
    expect((await ask(DEFERRED, { changesInput: true })).verdict).toBe("modify");
    expect((await ask(EDIT)).verdict).toBe("defer");
  });

  it("runs only once when the agent makes it before retrying", async () => {
    const { ask } = await edited();
    expect([(await ask(EDIT)).verdict, (await ask(DEFERRED)).verdict]).toEqual(["allow", "defer"]);
  });

  it("frees nothing in another session or folder, or after its time", async () => {
    const { supervisor, ask, clock } = await edited();
    const elsewhere = { ...shell(EDIT), call: { ...shell(EDIT).call, cwd: "/home/dev/other" } };
    const verdicts = [await ask(EDIT, {}, "other"), await supervisor.judge(elsewhere)];
    clock.time += DAY;
    verdicts.push(await ask(EDIT));
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["defer", "defer", "defer"]);
  });

  it("is recorded as the original call and what replaced it", async () => {
    const { supervisor, ask } = await edited();
    await ask(DEFERRED);
    expect((await supervisor.reports.decisions({ fold: true })).decisions).toMatchObject([
      { decision: "modify", command: DEFERRED, modified_input: { command: EDIT }, spans: [] },
    ]);
  });
});

describe("an edit", () => {
  it.each([
    ["git stash", "allow"],
    [EDIT, "defer"],
    [BLOCKED, "block"],
  ])("can be tried first, which leaves the approval open: %s", async (command, decision) => {
    const { supervisor, open } = await rig();
    expect(await supervisor.previewRewrite(await open(), { command })).toMatchObject({ command, decision });
    expect(await supervisor.approvals()).toHaveLength(1);
  });

  it.each([[[1]], ["ls"], [null]])("is refused when its input is %j, and no object", async (input) => {
    const { supervisor, open } = await rig();
    expect(await supervisor.resolve(await open(), { ...once, rewrite: { input } })).toEqual({
      status: "invalid",
      error: expect.stringContaining("JSON object"),
    });
  });
});

describe("a cancelled call", () => {
  it("takes no answer, and the same call later asks afresh", async () => {
    const { supervisor, ask, open } = await rig();
    const id = await open();
    await supervisor.cancel(id, "agent", "the turn was stopped");
    expect(await supervisor.resolve(id, once)).toMatchObject({ error: expect.stringContaining("withdrawn") });
    expect((await ask(DEFERRED)).verdict).toBe("defer");
  });

  it.each([
    [once, "defer"],
    [{ ...once, rewrite: { command: EDIT } }, "defer"],
    [{ ...once, decision: "allow-session" }, "allow"],
  ])("loses an unused answer that was for it alone: %j", async (answer, verdict) => {
    const { supervisor, ask, open } = await rig();
    const id = await open();
    await supervisor.resolve(id, answer);
    await supervisor.cancel(id, "agent", "the turn was stopped");
    expect([(await ask(DEFERRED)).verdict, (await ask(EDIT)).verdict]).toEqual([verdict, "defer"]);
  });
});

describe("folded decisions", () => {
  it.each([
    ["allow-once", "allow"],
    ["deny", "block"],
  ])("show a call once, and whether it has heard its %s", async (decision, verdict) => {
    const { supervisor, ask, open } = await rig();
    const listed = async () => (await supervisor.reports.decisions({ fold: true, limit: 2 })).decisions;
    const id = await open();
    for (let retries = 0; retries < 5; retries++) await ask(DEFERRED);
    expect(await listed()).toMatchObject([{ decision: "defer", approval: { approval_state: "pending" } }]);
    await supervisor.resolve(id, { decision, by: "ann" });
    expect(await listed()).toMatchObject([{ approval: { resolved_by: "ann", heard: false } }]);
    await ask(DEFERRED);
    expect(await listed()).toMatchObject([
      { decision: verdict, approval: { resolved_by: "ann", heard: true } },
    ]);
  });

  it("still list an answered call among the deferred ones", async () => {
    const { supervisor, ask, open } = await rig();
    await supervisor.resolve(await open(), once);
    await ask(DEFERRED);
    expect((await supervisor.reports.decisions({ fold: true, verdict: "defer" })).decisions).toHaveLength(1);
  });
});
