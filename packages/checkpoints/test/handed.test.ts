import fs from "node:fs";
import { expect, test } from "vitest";
import { rig } from "./rig.js";

test("a loss in a folder that a program was given is told, and the folder's other files are left alone", async () => {
  const { call, write, remove, read, undoLast } = rig();
  write("~/photos/a.jpg", "a");
  write("~/photos/b.jpg", "b");
  const { decision, loss } = await call("organise ~/photos", () => remove("~/photos/a.jpg"));
  expect([decision.verdict, loss.files]).toEqual(["allow", 1]);
  write("~/photos/b.jpg", "later");
  await undoLast();
  expect([read("~/photos/a.jpg"), read("~/photos/b.jpg")]).toEqual(["a", "later"]);
});

test.each(["ls ~/photos; npm test", "cp ~/photos/a.jpg .", "tool ~", "tool ~/.photos", "tool ~/.ssh/id_rsa"])(
  "%s saves nothing outside the workspace",
  async (command) => {
    const { call, write, remove } = rig();
    const paths = ["~/photos/a.jpg", "~/.photos/a.jpg", "~/.ssh/id_rsa"];
    for (const path of paths) write(path);
    const { loss } = await call(command, () => paths.forEach(remove));
    expect(loss).toBeUndefined();
  },
);

test("a big input gets no second link and no question, and a delete beside it is still saved", async () => {
  const { call, write, remove, at, has, undoLast } = rig({ limits: { maxFileBytes: 2 ** 20 } });
  write("~/data/big.csv", "x".repeat(2 ** 21));
  write("~/data/old.csv", "y".repeat(2 ** 21));
  expect((await call("train ~/data")).decision.verdict).toBe("allow");
  await call("train ~/data; rm ~/data/old.csv", () => remove("~/data/old.csv"));
  expect(fs.statSync(at("~/data/big.csv")).nlink).toBe(1);
  await undoLast();
  expect(has("~/data/old.csv")).toBe(true);
});
