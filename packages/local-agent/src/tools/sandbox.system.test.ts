import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { huntMarkers, ownMarkers } from "../../test/markers.js";
import { guest, owner, PROVIDER_KEY, rig } from "../../test/rig.js";

const BOXED = { tools: { exec: { sandbox: "bwrap" } }, guests: { tools: ["exec"] } };
const ann = guest("ann");

/** The guard allows everything, so that it is the sandbox which holds. */
async function boxed(options) {
  const own = await rig({ ...BOXED, ...options });
  own.agent.oversight.judge = async () => ({ allowed: true });
  return { ...own, run: (command, origin, rest) => own.use("exec", { command, ...rest }, origin) };
}

test("with a shell for everyone, no tool brings anyone another's marker", async () => {
  const defaults = { maxMessages: 10_000, contextWindowTokens: 2_000_000 };
  const { seen, tried } = await huntMarkers(3, { ...BOXED, defaults });
  expect(tried).toContain("exec");
  expect(seen).toEqual(ownMarkers(seen));
});

test.each([owner, ann])("$principal's shell and file tools share a folder", async (origin) => {
  const { run, use } = await boxed();
  expect(await run("echo marker | awk '{print $1}' > made.txt", origin)).toBe("Exit code: 0");
  expect(await use("read_file", { path: "made.txt" }, origin)).toBe("1\tmarker");
});

test("a guest's shell is in the sandbox though the owner's is not", async () => {
  const { run, scratch } = await boxed({ tools: {}, files: { "diary.txt": "zebra" } });
  const command = `cat ${scratch.workspace}/diary.txt`;
  expect([await run(command), await run(command, ann)]).toEqual([
    expect.stringContaining("zebra"),
    expect.stringContaining("No such file"),
  ]);
});

test("the owner's shell writes nothing outside the workspace", async () => {
  const { run, scratch } = await boxed();
  await run("touch ~/outside.txt");
  expect(existsSync(join(scratch.home, "outside.txt"))).toBe(false);
});

test("the config stays hidden inside a folder that is opened, and cannot be moved out of hiding", async () => {
  const { run, scratch, configFile } = await boxed({
    tools: { exec: { sandbox: "bwrap", sandboxRwBinds: [".."] } },
  });
  await run(`mv ${scratch.home} ${scratch.root}/moved`);
  expect(await run(`grep -rs apiBase ${scratch.root}`)).not.toContain('apiBase"');
  expect(readFileSync(configFile, "utf8")).toContain(PROVIDER_KEY);
});

test("a link that a guest makes leads neither a tool nor the prompt out of their folder", async () => {
  const { run, use, scratch, lastSent } = await boxed({ files: { "USER.md": "Lives in Oslo." } });
  await run(`for name in link USER.md ../USER.md; do ln -s ${scratch.workspace}/USER.md $name; done`, ann);
  expect(await use("read_file", { path: "link" }, ann)).toContain("outside this chat's own folder");
  await use("read_file", { path: "USER.md" }, ann);
  expect(lastSent()).not.toContain("Oslo");
});

test("the owner's shell cannot swap the Skills, which guests read, for a link", async () => {
  const { run } = await boxed();
  expect(await run("rmdir skills")).toContain("busy");
});

test("a workspace that lies in a folder which guests can read stays hidden from them", async () => {
  const { run, scratch } = await boxed({
    defaults: { externalSkillsDirs: [".."] },
    files: { "USER.md": "Oslo" },
  });
  expect(await run(`cat ${scratch.workspace}/USER.md`, ann)).toContain("No such file");
});

test("only the owner's shell has the network", async () => {
  const server = createServer((socket) => socket.end("pong"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { run } = await boxed();
  const command = `cat < /dev/tcp/127.0.0.1/${server.address().port}`;
  expect([await run(command), await run(command, ann)]).toEqual([
    expect.stringContaining("pong"),
    expect.stringContaining("refused"),
  ]);
});

test("a guest's shell gets none of the variables that the owner passes on", async () => {
  const { run } = await boxed({ env: { DEPLOY: "zebra" }, tools: { exec: { allowedEnvKeys: ["DEPLOY"] } } });
  expect(await run("env; cat /proc/*/environ", ann)).not.toContain("zebra");
});

test("a timeout ends a sandboxed command", async () => {
  const { run } = await boxed();
  expect(await run("sleep 60", ann, { timeout: 1 })).toContain("Timed out after 1 s");
});
