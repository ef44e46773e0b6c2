import { expect, test } from "vitest";
import { play } from "./stories.js";

async function decide(env, command) {
  const { decisions } = await play({
    files: { ".env": `${env}\n` },
    steps: [`set -a; source .env; ${command}`],
  });
  return decisions.at(-1);
}

test.each([
  ["an unknown name", "STORE=zebra-files", "aws s3 rb s3://$STORE --force"],
  ["a part of a link", "API=https://Zebra.acme.io/v1", 'curl -X DELETE "$API/users/7"'],
  ["a value with spaces", 'DATABASE_URL="host=zebra dbname=shop"', 'psql "$DATABASE_URL" -c "drop table a"'],
  ["a value on several lines", 'SQL="select 1;\ndrop table zebra"', 'psql -h db1 -c "$SQL"'],
  ["a value that is a command", 'CLEAN="kubectl delete namespace zebra"', "$CLEAN"],
  ["a command in a value", "OUT=$(kubectl delete namespace zebra)", "true"],
  ["a value joined to other text", "NS=zebra", `kubectl delete namespace "$NS"_old`],
  ["a host", "BOX=zebra.acme.io", "ssh $BOX rm -rf /var/lib/app"],
  ["a value that is only exported", "MOTTO='a zebra crossing'", "kubectl delete namespace shop"],
])("%s is judged and not shown", async (_, env, command) => {
  const decision = await decide(env, command);
  expect(decision.verdict).not.toBe("allow");
  expect(decision.rules).not.toContain("engine-failure");
  expect(JSON.stringify(decision)).not.toMatch(/zebra/i);
});

test("the reason names the variable in its value's place", async () => {
  expect((await decide("NS=zebra", "kubectl delete namespace $NS")).reason).toContain("namespace [$NS]");
});

test("an env file cannot hide what the command spells out", async () => {
  expect((await decide("NS=shop", "kubectl delete namespace shop")).reason).toContain("namespace shop");
});
