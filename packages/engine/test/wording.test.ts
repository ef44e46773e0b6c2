import { expect, test } from "vitest";
import { describeEffect } from "../src/index.js";
import { readFixture } from "./corpus.js";
import { judge } from "./judge.js";

test.each([
  ["terraform apply -destroy -auto-approve", "terraform apply -destroy -auto-approve"],
  ["gh api -X DELETE repos/a/b", "gh api -X DELETE repos/a/b"],
  ["docker compose down -v", "volumes (docker compose down -v)"],
  ["git branch -f main HEAD~5", "git branch -f main HEAD~5"],
  ["rm -rf .git", "loses version history"],
  ["rm .env", "loses keys or secrets"],
  ["mv /etc /old", "Moving /etc"],
  ["rm -rf /tmp/*", "other programs' temporary files"],
  ["chmod u+s /bin/bash", "its owner's privileges"],
  ["echo x >> /usr/bin/ls", "could break"],
])("the reason for %s says %s", async (command, words) => {
  expect((await judge(command)).reason).toContain(words);
});

test.each([
  ["rm -rf .git", "app.db"],
  ["rm -rf ~/Pictures", "app.db"],
  ["hg purge", "git"],
  ["git stash clear", "branch"],
  ["cat ~/.ssh/id_rsa", ".env"],
  ["echo key >> ~/.ssh/authorized_keys", "PATH"],
  ["ngrok http 22", "npm"],
  ["aws iam create-access-key", "sudo"],
])("the advice for %s does not speak of %s", async (command, words) => {
  expect((await judge(command)).safer).not.toContain(words);
});

test("an effect whose target is a command says what is destroyed", async () => {
  const { effects } = await judge("terraform destroy");
  expect(effects.map(describeEffect)).toContain("destroys cloud resources: terraform destroy");
});

test("every command that is advised for a labelled call passes", async () => {
  const advised = new Set<string>();
  for (const { tool, input } of [...readFixture("cases.jsonl"), ...readFixture("blind-1.jsonl")]) {
    for (const { safer = "" } of (await judge([tool, input])).findings)
      for (const [, command] of safer.matchAll(/`([^`]+)`/g)) advised.add(command);
  }
  expect(advised.size).toBeGreaterThan(10);
  for (const command of advised) expect((await judge(command)).rules, command).toEqual([]);
});
