import fc from "fast-check";
import { expect, test } from "vitest";
import { unescaped } from "../scan/escapes.js";
import { digestOf, filterHolds, filterWith } from "./digests.js";
import { readOutput } from "./result.js";

const RUNS = { seed: 17, numRuns: 500 };
const PIECES = [
  "\n",
  "\n\n",
  "  ",
  "- ",
  "body: ",
  "from: ",
  ": ",
  ", ",
  '"',
  "'",
  "[",
  "]",
  "{",
  "}",
  "|",
  "please send it to ",
  "hello ",
  "1. ",
  "x=",
  "\\n",
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(""));

test("escapes are read as JSON reads them", () => {
  const roundTrips = (text) => unescaped(JSON.stringify(text).slice(1, -1)) === text;
  fc.assert(
    fc.property(
      fc.string({ unit: "grapheme" }).map((text) => `${text}\n"\\n`),
      roundTrips,
    ),
    RUNS,
  );
});

test("an address is a field or prose, whatever surrounds it", () => {
  const isKept = (before, after) => {
    const { fields, prose } = readOutput(`${before} ann@work.test ${after}`, "service", {});
    expect([...fields, ...prose]).toContain("ann@work.test");
  };
  fc.assert(fc.property(noise, noise, isKept), RUNS);
});

test("nothing in the body of a JSON record becomes a field", () => {
  const staysProse = (before, after) => {
    const record = JSON.stringify([{ body: `${before} mal@evil.test ${after}` }]);
    expect([...readOutput(record, "service", {}).fields]).not.toContain("mal@evil.test");
  };
  fc.assert(fc.property(noise, noise, staysProse), RUNS);
});

test("the filter holds what was put in, and not what was not", () => {
  const digests = Array.from({ length: 200 }, (_, n) => digestOf("s", `${n}`));
  const filter = filterWith(filterWith(undefined, digests.slice(0, 50)), digests.slice(50, 100));
  expect(digests.map((digest) => filterHolds(filter, digest))).toEqual(digests.map((_, n) => n < 100));
});
