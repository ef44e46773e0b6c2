import fc from "fast-check";
import { expect, it } from "vitest";
import { blocksOf, utf8Length } from "./blocks.js";
import { escapeCost } from "./markup.js";
import { splitText } from "./split.js";
import { inDialect, MARKDOWN } from "./styles.js";

const CHARACTERS = ["a", "界", "e\u0301", "👍🏽", "👩‍👩‍👧", "🇫🇷"];
const textOf = (...units: string[]) =>
  fc.array(fc.constantFrom(...units), { maxLength: 300, size: "max" }).map((pieces) => pieces.join(""));
const document = textOf(...CHARACTERS, ...CHARACTERS, " ", "\n", "\r\n", "\n```\n", "\n```js\n", "\n````\n");
const limit = fc.integer({ min: 60, max: 300 });
const seeded = { seed: 9, numRuns: 300 };

const content = (texts: string[], code: boolean) =>
  texts
    .flatMap(blocksOf)
    .flatMap((block) => (block.code === code ? block.text : []))
    .join("")
    .replace(/\s/g, "");

it("keeps every part within the limit, and prose and code as they were", () => {
  const property = fc.property(document, limit, (text, limit) => {
    const parts = splitText(text, { limit, measure: utf8Length });
    expect(parts.filter((part) => utf8Length(part) > limit || !part.trim())).toEqual([]);
    for (const code of [true, false]) expect(content(parts, code)).toBe(content([text], code));
  });
  fc.assert(property, seeded);
});

it("cuts only between whole characters", () => {
  const whole = new RegExp(`^(?:${CHARACTERS.join("|")})+$`);
  const property = fc.property(textOf(...CHARACTERS), limit, (text, limit) =>
    splitText(text, { limit }).every((part) => whole.test(part)),
  );
  fc.assert(property, seeded);
});

it("stays within the limit once Markdown is escaped", () => {
  const measure = (text: string) => text.length + escapeCost(text);
  const markup = textOf("*", "`", "<@", "@here ", "#", "\n", "\n```\n", "a", "http://a/b_c", "\\");
  const property = fc.property(markup, limit, (text, limit) =>
    splitText(text, { limit, measure }).every((part) => inDialect({ text: part }, MARKDOWN).length <= limit),
  );
  fc.assert(property, seeded);
});

it.each([
  ["", []],
  [" \n ", []],
  ["one two three four five six", ["one two three four ", "five six"]],
  ["first line\nsecond line", ["first line", "second line"]],
  ["Some words:\n```\nx = 1\n```", ["Some words:", "```\nx = 1\n```"]],
  ["```py\na = 1\n  b = 2", ["```py\na = 1\n```", "```py\n  b = 2\n```"]],
])("splits %j", (text, parts) => {
  expect(splitText(text, { limit: 20 })).toEqual(parts);
});

it("cuts a character that is itself longer than the limit", () => {
  const text = `a${"\u0301".repeat(99)}`;
  expect(splitText(text, { limit: 20 }).join("")).toBe(text);
});
