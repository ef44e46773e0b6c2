import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createLook } from "../terminal/index.js";
import { FORMATS, pagesOf, parseMoment, statistics } from "./index.js";

const look = createLook(false);
const record = (id, subject) => ({
  id,
  at: 0,
  session_id: "s",
  tool: "bash",
  verdict: "allow",
  risk: "low",
  subject,
  detail: {},
});
const storeOf = (all) => ({
  async records({ cursor = 0, limit }) {
    return {
      records: all.slice(cursor, cursor + limit),
      next: cursor + limit < all.length ? cursor + limit : null,
    };
  },
});
const many = storeOf(Array.from({ length: 2500 }, (_, id) => record(id, "ls")));

test.each([
  ['=HYPERLINK("x")', `"'=HYPERLINK(""x"")"`],
  [" +1", "' +1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["a;=1", '"a;=1"'],
  ["a,b\nc\x1b", '"a,b\nc\\e"'],
])("CSV keeps %j as text", async (subject, cell) => {
  expect(await text(FORMATS.csv(pagesOf(storeOf([record(1, subject)]), {}), look))).toContain(`,${cell},`);
});

test.each([
  [0, 2500],
  [1200, 1200],
])("a limit of %d gives %d records across pages", async (limit, count) => {
  expect(JSON.parse(await text(FORMATS.json(pagesOf(many, { limit }), look)))).toHaveLength(count);
});

test("no records are an empty list", async () => {
  expect(JSON.parse(await text(FORMATS.json(pagesOf(storeOf([]), {}), look)))).toEqual([]);
});

test("statistics put the commonest value first", async () => {
  const none = new Map();
  const verdict = new Map(Object.entries({ block: 1, allow: 2 }));
  const counts = { total: 3, verdict, risk: none, framework: none, tool: none, rule: none };
  expect(await text(statistics({ countRecords: async () => counts }, {}, "csv", look))).toBe(
    "group,value,count\r\ntotal,,3\r\ndecision,allow,2\r\ndecision,block,1\r\n",
  );
});

test("times are spans or ISO dates, and nothing ambiguous", () => {
  expect(parseMoment(" 2H ", 10_000_000)).toBe(2_800_000);
  expect(parseMoment("2027-01-31T00:00:00Z")).toBe(Date.UTC(2027, 0, 31));
  for (const unclear of ["01/02/2027", "5", "soon"]) expect(() => parseMoment(unclear)).toThrow("is no time");
});
