import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { nodeDisk } from "@clawsentry/engine/node";
import { expect, onTestFinished, test } from "vitest";
import { rig } from "../../test/rig.js";

/** Grants a command in the folder `app`. */
async function granted(files, command = "docker compose down -v") {
  const root = mkdtempSync(join(tmpdir(), "cs-compose-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries({ "app/a": "", ...files })) write(path, text);
  const { supervisor } = await rig({ engine: { disk: nodeDisk() } });
  const call = { tool: "Bash", input: { command }, cwd: join(root, "app") };
  const grant = await supervisor.grants.add({ call, by: "ana" });
  const verdict = async () => (await supervisor.judge({ type: "pre_action", sessionId: "s", call })).verdict;
  return { grant, write, verdict };
}

const VOLUME = "volumes:\n  data:\n    name: dev\n";

test.each([
  ["compose.yml", {}],
  ["app/db.yml", { "app/compose.yml": "include:\r\n  - db.yml # data\r\nservices: {}\r\n" }],
  ["app/db.yml", { "app/compose.yml": "include: ['db.yml']\n" }],
  ["db/b.yml", { "compose.yml": "include:\n- path: db/a.yml\n", "db/a.yml": "include:\n- path:\n  - b.yml" }],
  ["app/dev.yml", { "app/.env": "COMPOSE_FILE=dev.yml\n" }],
])("a grant lasts until a name changes in %s, given %j", async (file, others) => {
  const { write, verdict } = await granted({ ...others, [file]: VOLUME });
  write(file, `${VOLUME}services: {}\n`);
  const before = await verdict();
  write(file, VOLUME.replace("dev", "shared"));
  expect([before, await verdict()]).toEqual(["allow", "defer"]);
});

test("a grant ends when a nearer compose file makes it another project", async () => {
  const { write, verdict } = await granted({ "compose.yml": VOLUME });
  write("app/compose.yml", VOLUME);
  expect(await verdict()).toBe("defer");
});

test.each([
  "include:\n  - missing.yml\n",
  "include:\n  - oci://registry.test/app\n",
  "include:\n  - $STAGE.yml\n",
  "include:\n  - path: a\n    env_file: eu.env\n",
  "name: shop-$STAGE\n",
])("no grant is given where the compose file is %j", async (text) => {
  const { grant } = await granted({ "app/compose.yml": text });
  expect(grant.error).toMatch(/each time/);
});

test.each([
  ["docker compose -f dev.yml down -v", {}],
  ["docker-compose --file=dev.yml down -v", {}],
  ["docker compose rm -f db -v", { "app/.env": "COMPOSE_FILE=dev.yml" }],
  ["docker compose --env-file e down -v", { "app/e": "COMPOSE_FILE=dev.yml" }],
  ["COMPOSE_FILE=dev.yml docker compose down -v", {}],
])("a grant for %s is bound to the file that it chooses", async (command, files) => {
  const { write, verdict } = await granted({ ...files, "app/dev.yml": VOLUME }, command);
  const before = await verdict();
  write("app/dev.yml", VOLUME.replace("dev", "shared"));
  expect([before, await verdict()]).toEqual(["allow", "defer"]);
});
