import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { targetVariables } from "@clawsentry/effects/targets";
import { nodeDisk } from "@clawsentry/engine/node";
import { expect, onTestFinished, test } from "vitest";
import { rig } from "../../test/rig.js";

/** Grants a command in the folder `app`. */
async function granted(files, command = "docker compose down -v", env = undefined) {
  const root = mkdtempSync(join(tmpdir(), "cs-compose-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const [path, text] of Object.entries({ "app/a": "", ...files })) write(path, text);
  const { supervisor } = await rig({ engine: { disk: nodeDisk() } });
  const call = { tool: "Bash", input: { command }, cwd: join(root, "app"), env };
  const grant = await supervisor.grants.add({ call, by: "ana" });
  const verdict = async (fields) =>
    (await supervisor.judge({ type: "pre_action", sessionId: "s", call: { ...call, ...fields } })).verdict;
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

test.each([
  ["docker compose down -v", "COMPOSE_FILE"],
  ["docker compose down -v", "COMPOSE_PROJECT_NAME"],
  ["docker-compose down -v", "COMPOSE_PROFILES"],
  ["docker compose down -v", "COMPOSE_ENV_FILES"],
  ["aws dynamodb delete-table --table-name carts", "AWS_PROFILE"],
  ["aws dynamodb delete-table --table-name carts", "AWS_REGION"],
  ["terraform destroy", "TF_WORKSPACE"],
  ["pulumi destroy", "PULUMI_STACK"],
  ["heroku pg:reset", "HEROKU_APP"],
  ["helm uninstall shop", "HELM_NAMESPACE"],
  ["gh release delete v1", "GH_REPO"],
])("a grant for %s holds only for the %s that the agent had inherited", async (command, name) => {
  const inherited = (value) => targetVariables({ [name]: value });
  const { verdict } = await granted({}, command, inherited("eu"));
  const verdicts = [await verdict(), await verdict({ env: inherited("us") }), await verdict({ env: {} })];
  expect(verdicts).toEqual(["allow", "defer", "defer"]);
});

test("a grant is bound to the names in the file that an inherited COMPOSE_FILE chooses", async () => {
  const { write, verdict } = await granted({ "app/dev.yml": VOLUME }, undefined, { COMPOSE_FILE: "dev.yml" });
  write("app/dev.yml", VOLUME.replace("dev", "shared"));
  expect(await verdict()).toBe("defer");
});

test("a grant does not hold after an earlier call has exported another project's name", async () => {
  const { verdict } = await granted({});
  await verdict({ input: { command: "export COMPOSE_PROJECT_NAME=eu" } });
  expect(await verdict()).toBe("defer");
});

test("no grant is given where an inherited value could not be passed on", async () => {
  const { grant } = await granted({}, undefined, targetVariables({ COMPOSE_FILE: "a$b.yml" }));
  expect(grant.error).toMatch(/each time/);
});
