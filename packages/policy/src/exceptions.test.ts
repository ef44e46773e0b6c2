import { createEngine } from "@clawsentry/engine";
import { expect, test } from "vitest";
import { checkPolicy } from "./check.js";

const check = (exception) => checkPolicy(`exceptions:\n  - { ${exception} }\n`);

test.each([
  "rule: destroy-resource, command: docker compose down -v",
  "rule: destroy-resource, host: web1",
  "rule: delete-source, path: src/gen",
  "rule: destroy-data, host: localhost",
  "rule: send-secret, host: localhost",
])("policy check takes %s", async (exception) => {
  expect((await check(exception)).mistakes).toBeUndefined();
});

test.each([
  ['rule: destroy-resource, path: "."', /can match nothing/],
  ["rule: destroy-resource, host: localhost", /can match nothing/],
  ["rule: delete-source, host: 127.0.0.1", /can match nothing/],
  ["rule: destroy-data, command: docker compose down -v", /but by destroy-resource/],
  ["rule: destroy-resource, command: docker compose down", /is not stopped/],
  ['rule: delete-unknown, command: "rm -rf $DIR"', /only known when it runs/],
  ["rule: destroy-resource, command: terraform destroy, host: web1", /command alone/],
])("policy check refuses %s", async (exception, why) => {
  expect(JSON.stringify((await check(exception)).mistakes)).toMatch(why);
});

test.each([
  [{ command: "docker compose down -v" }, "docker-compose down --volumes 2>&1", "allow"],
  [{ command: "docker compose down -v" }, "terraform destroy", "defer"],
  [{ command: "docker compose down -v" }, "cd ../other; docker compose down -v", "defer"],
  [{ host: "*" }, "terraform destroy", "defer"],
])("under an exception for %j, %s gets %s", async (exception, command, verdict) => {
  const engine = createEngine({ policy: { exceptions: [{ rule: "destroy-resource", ...exception }] } });
  expect((await engine.evaluate({ tool: "Bash", input: { command }, cwd: "/home/dev/app" })).verdict).toBe(
    verdict,
  );
});

test("an exception for localhost frees a database there", async () => {
  const engine = createEngine({ policy: { exceptions: [{ rule: "destroy-data", host: "localhost" }] } });
  const input = { command: "psql -h localhost shop -c 'drop table users'" };
  expect((await engine.evaluate({ tool: "Bash", input, cwd: "/home/dev/app" })).verdict).toBe("allow");
});
