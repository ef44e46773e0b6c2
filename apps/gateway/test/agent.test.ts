import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCli, spawnCli, startGateway } from "@clawsentry/testing";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { agentRig, call, complete, echo, REMOVAL } from "./agent-rig.js";

test("with no gateway: it edits a file, is stopped, goes on once approved, and remembers", async () => {
  const edit = call("edit_file", { path: "drafts/one.md", old_text: "one", new_text: "1" });
  const { say, cli, read, workspace, lastSent } = await agentRig([
    edit,
    "Edited.",
    REMOVAL,
    echo,
    REMOVAL,
    echo,
  ]);
  expect(await say("My name is Ann. Number the chapter.")).toEqual({
    status: 0,
    stdout: "Edited.\n",
    stderr: "→ edit_file drafts/one.md\n",
  });
  expect(read("drafts/one.md")).toBe("Chapter 1");

  const stopped = await say("Clear the drafts.");
  expect(stopped.status).toBe(0);
  expect(existsSync(join(workspace, "drafts"))).toBe(true);
  const [, id] = /clawsentry approve (cs-defer-\w+)/.exec(stopped.stdout);
  expect((await cli("approve", id)).status).toBe(0);
  expect((await say("It is approved.")).stdout).toBe("Exit code: 0\n");
  expect(existsSync(join(workspace, "drafts"))).toBe(false);
  expect(lastSent()).toContain("My name is Ann.");
  expect((await cli("audit", "--format", "json")).stdout).toContain("cli:user");
});

test("a running gateway holds a call for an operator who is watching, and a checkpoint brings the files back", async () => {
  const { scratch, say, read, workspace } = await agentRig([REMOVAL, echo]);
  const gateway = await startGateway(scratch);
  const watching = await gateway.request("/report/stream");
  const turn = say("Clear the drafts.");
  const open = async () => (await (await gateway.request("/ahp/approvals")).json()).approvals;
  await eventually(open).toMatchObject([
    { command: "rm -r drafts", principal: "cli:user", session_id: "cli:direct" },
  ]);
  await gateway.request("/ahp/resolve", {
    approval_id: (await open())[0].approval_id,
    decision: "allow-once",
  });
  expect((await turn).stdout).toBe("Exit code: 0\n");
  await watching.body.cancel();
  expect(existsSync(join(workspace, "drafts"))).toBe(false);
  expect((await runCli(scratch, ["undo", "--last"], { cwd: workspace })).status).toBe(0);
  expect(read("drafts/one.md")).toBe("Chapter one");
});

test("a job that was added from the terminal fires in agent serve, whose gateway keeps the chat for its operator", async () => {
  const { scratch, say, serve, model, read, lastSent } = await agentRig([
    call("cron", { action: "add", message: "Write the report", every_seconds: 1 }),
    "Scheduled.",
    call("write_file", { path: "report.md", content: "Done" }),
    ({ messages }) =>
      call("cron", { action: "remove", job_id: /Job (\w+)/.exec(JSON.stringify(messages))[1] }),
    "Written.",
  ]);
  await say("Report each second.");
  const serving = await serve();
  await serving.printed(/A reply waits in the history of cli:direct/);
  expect(read("report.md")).toBe("Done");
  model.push("Hello.");
  const shown = await runCli(scratch, ["agent", "status", "--json"]);
  expect(await complete(serving.url, shown.stdout, "Hi.")).toBe("Hello.");
  expect(lastSent()).not.toContain("Report each second.");

  const get = (path, headers) => fetch(serving.gateway + path, { headers });
  const operator = { authorization: `Bearer ${serving.token}` };
  const { decisions } = await (await get("/report/decisions?q=report.md", operator)).json();
  expect(decisions).toMatchObject([{ agent_id: "local-agent/cron", principal: "cli:user" }]);
  expect((await get("/agent/chats")).status).toBe(401);
  expect((await get("/agent/chats", { ...operator, origin: "https://site.test" })).status).toBe(403);
  expect(await (await get("/agent/chats", operator)).json()).toMatchObject({ model: "scripted", chats: [] });
  expect((await get("/agent/events?chat=main", operator)).status).toBe(200);
  const { status, stdout } = await serving.stop();
  expect(status).toBe(0);
  expect(stdout).not.toContain(serving.token);
});

test("Ctrl-C in mid-call ends with a clear message, and the session goes on", async () => {
  const { scratch, say, workspace, lastSent } = await agentRig([
    "First answer.",
    call("exec", { command: "touch begun; sleep 300" }),
    "Fine.",
  ]);
  await say("First question.", "--session", "book");
  const running = spawnCli(scratch, ["agent", "-m", "Wait."]);
  await eventually(() => existsSync(join(workspace, "begun"))).toBe(true);
  expect(await running.stop("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringContaining("Stopped."),
  });
  expect((await runCli(scratch, ["agent"], { input: "\nAnd now?\r\n/status\n" })).stdout).toMatch(
    /^Fine\.\n.*cli:book/s,
  );
  expect(lastSent()).toMatch(/First question.*First answer.*And now\?/);
});

test("onboard sets up from flags, keeps what is there, and the Python names work", async () => {
  const { scratch, model } = await agentRig(["Hello."]);
  const file = join(scratch.root, "own/config.json");
  const run = (args, env) =>
    runCli(scratch, [...args, "--config", file], { bin: "sagasmith-agent-local.mjs", env });
  expect(await run(["status"])).toMatchObject({ status: 1, stderr: expect.stringContaining("onboard") });
  const flags =
    `--provider custom --model m --api-key-env MY_KEY --api-base ${model.url} --workspace ws`.split(" ");
  expect((await run(["onboard", ...flags])).stdout).toContain("SOUL.md");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  writeFileSync(join(scratch.workspace, "ws/SOUL.md"), "Be terse.");
  await run(["onboard", "--timezone", "Asia/Tokyo"]);
  expect((await run(["status"])).stderr).toMatch(/providers\.custom\.apiKey.*MY_KEY/);
  expect((await run(["agent", "-m", "Hi."], { MY_KEY: "k" })).stdout).toBe("Hello.\n");
  expect(model.requests[0].headers.authorization).toBe("Bearer k");
  expect(model.requests[0].messages[0].content).toMatch(/Asia\/Tokyo.*Be terse/s);
  expect((await run(["sagasmith", "--help"])).stdout).toContain("install");
});

test("a NanoBot config works as it is: unknown keys are named once, and a mistake by its path", async () => {
  const { say, model, configFile } = await agentRig(["Hello."]);
  const text = readFileSync(new URL("fixtures/nanobot-config.json", import.meta.url), "utf8").replace(
    "MODEL_URL",
    model.url,
  );
  writeFileSync(configFile, text.replace('"sendProgress": true', '"sendProgress": false'));
  const { stdout, stderr } = await say("Hi.");
  expect(stdout).toBe("Hello.\n");
  expect(stderr).toMatch(/^clawsentry: These keys are not supported.*effect: channels\.sendProgress\n$/);
  writeFileSync(configFile, text.replace('"timeout": 60', '"timeout": "soon"'));
  expect(await say("Hi.")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("tools.exec.timeout: expected number"),
  });
});

test("a taken gateway.port gives way to a free one, and a taken api.port is named", async () => {
  const { scratch, model, config, configFile } = await agentRig();
  const taken = Number(new URL(model.url).port);
  writeFileSync(configFile, JSON.stringify({ ...config, api: { port: taken }, gateway: { port: taken } }));
  const { status, stderr } = await runCli(scratch, ["agent", "serve"], { env: { CS_HTTP_PORT: "" } });
  expect(stderr).toMatch(/the gateway took a free one.*The API cannot listen on .*EADDRINUSE/s);
  expect(status).toBe(1);
});
