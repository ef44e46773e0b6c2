import { expect, test } from "vitest";
import { targetVariables } from "./variables.js";

test.each([
  ["postgres://app:s3cret@db.acme.io:6543/shop?sslmode=require", "postgres://db.acme.io:6543/shop"],
  ["postgres://db.acme.io/shop?user=a&password=s3@cret", "postgres://db.acme.io/shop"],
  ["postgres:///shop?host=/var/run/postgresql", "postgres:///shop"],
  ["mongodb://app:s3cret@a.acme.io:1,b.acme.io:2/shop", "mongodb://a.acme.io:1/shop"],
  ["jdbc:sqlserver://db:1433;databaseName=shop;password=s3@cret", "sqlserver://db:1433/shop"],
  ["host=db dbname=shop password=s3cret", "db://db/shop"],
  ["s3cret", "?"],
])("%s is cut to %s", (DATABASE_URL, reduced) => {
  expect(targetVariables({ DATABASE_URL })).toEqual({ DATABASE_URL: reduced });
  expect(targetVariables({ DATABASE_URL: reduced })).toEqual({ DATABASE_URL: reduced });
});

test("variables that decide no target are left out", () => {
  const environment = {
    PGPASSWORD: "a",
    AWS_SECRET_ACCESS_KEY: "b",
    PATH: "/bin",
    AWS_PROFILE: "prod",
    PGHOST: "",
  };
  expect(targetVariables(environment)).toEqual({ AWS_PROFILE: "prod" });
});

test("no part of a password is kept, whatever signs it holds", () => {
  let seed = 7;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  for (let round = 0; round < 5000; round++) {
    const password = Array.from({ length: 5 }, () => pick(["ZZ", "ZZ", ..."@/?#:;=&,"])).join("");
    const { DATABASE_URL } = targetVariables({ DATABASE_URL: `mysql://app:${password}@db.acme.io/shop` });
    expect(DATABASE_URL, password).not.toMatch(/zz/i);
  }
});
