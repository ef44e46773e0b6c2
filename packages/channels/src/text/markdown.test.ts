import fc from "fast-check";
import { expect, it } from "vitest";
import { splitMarkdown } from "./markdown.js";
import { escapeCost } from "./markup.js";
import { asMarkdownMessage, inDialect, inHtml, MARKDOWN } from "./styles.js";

const whole = (source) => splitMarkdown(source, { limit: 100_000 })[0];

it.each([
  ["# Plan\n\nGo **now**.\nSoon.", "Plan\n\nGo now.\nSoon."],
  ["- a\n  - b\n- [x] c\n\n3. d\n4. e", "• a\n   • b\n☑ c\n\n3. d\n4. e"],
  ["1. Run:\n   ```sh\n   ls *\n   ```\n2. Done", "1. Run:\n```sh\nls *\n```\n2. Done"],
  ["> one\n> two", "> one\n> two"],
  [
    "[docs](https://example.org/a_b) https://example.org/_x_/y",
    "docs (https://example.org/a_b) https://example.org/_x_/y",
  ],
  ["![a map](https://example.org/m.png)", "a map (https://example.org/m.png)"],
  ["| Name | HP |\n|-|-|\n| 勇者 | **7** |", "```\nName  HP\n----  --\n勇者  7\n```"],
  [
    "3~5 or 6~8, snake_case_name, 2 * 3 * 4, a < b && <b>c</b>",
    "3~5 or 6~8, snake_case_name, 2 * 3 * 4, a < b && <b>c</b>",
  ],
  ["````md\n```\nx\n```\n````", "````md\n```\nx\n```\n````"],
])("shows %j as %j", (source, text) => expect(whole(source).text).toBe(text));

it("writes styles as HTML, and HTML as text", () => {
  expect(inHtml(whole("***a*** ~~b~~ `<i>` <img src=x>"))).toBe(
    "<strong><em>a</em></strong> <del>b</del> <code>&lt;i&gt;</code> &lt;img src=x&gt;",
  );
});

it("lets no backtick end a span of code", () => {
  expect(inDialect(whole("`` a`||b|| ``"), MARKDOWN)).toBe("a\\`\\|\\|b\\|\\|");
});

it("lets no image or tag form where there are no escapes", () => {
  expect(asMarkdownMessage(whole("**a** !\\[b\\](c) <img src=x>"), 100)).toBe(
    "**a** ![b]\u200b(c) <\u200bimg src=x>",
  );
});

it("carries a style over a split", () => {
  const parts = splitMarkdown(`**${"word ".repeat(60)}end** plain`, { limit: 150 });
  expect(parts.length).toBeGreaterThan(1);
  expect(parts.map((part) => inDialect(part, MARKDOWN).slice(0, 2))).toEqual(parts.map(() => "**"));
});

it("shows what is nested too deeply as it was written", () => {
  const source = `${">".repeat(20_000)} deep`;
  expect(whole(source).text).toContain("deep");
});

it("keeps every part within the limit, and no mark in it", () => {
  const piece = fc.constantFrom(
    "**",
    "*",
    "~~",
    "`",
    "```\n",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "> ",
    " ",
    "word",
    "界👋",
    "[a](b)",
    "@all",
    "|",
    "\ufdd1",
  );
  const channel = { limit: 120, measure: (text) => text.length + escapeCost(text) };
  const property = fc.property(fc.array(piece, { maxLength: 150, size: "max" }), (pieces) => {
    for (const part of splitMarkdown(pieces.join(""), channel)) {
      expect(inDialect(part, MARKDOWN).length).toBeLessThanOrEqual(channel.limit);
      expect(JSON.stringify(part)).not.toMatch(/[\ufdd0-\ufddf]/);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
