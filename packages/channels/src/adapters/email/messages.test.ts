import fc from "fast-check";
import PostalMime from "postal-mime";
import { expect, it } from "vitest";
import { isAuthenticated } from "./authentication.js";
import { incomingOf } from "./messages.js";

const vouches = (header: string) => isAuthenticated("ann@example.org", header, "mx.example.net");

it.each([
  "mx.example.net; dmarc=pass (p=REJECT) header.from=example.org",
  "MX.example.net 1;\r\n\tdkim = pass header.i=@Example.org header.s=a; spf=softfail",
  "mx.example.net; spf=pass (domain of x (y) designates) smtp.mailfrom=bounce@example.org",
])("accepts %j", (header) => expect(vouches(header)).toBe(true));

it.each([
  "",
  "other.example.net; dmarc=pass header.from=example.org",
  "mx.example.net.example.com; dmarc=pass header.from=example.org",
  "mx.example.net; dkim=pass header.d=example.com",
  "mx.example.net; dkim=pass header.d=notexample.org",
  "mx.example.net; dkim=fail header.d=example.org; dkim=pass header.d=example.com",
  "mx.example.net; spf=pass smtp.helo=example.org",
  "mx.example.net; spf=pass smtp.mailfrom=example.org; dmarc=fail header.from=example.org",
  "mx.example.net; spf=none (a; dkim=pass header.d=example.org ) smtp.mailfrom=example.com",
])("refuses %j", (header) => expect(vouches(header)).toBe(false));

it("is not swayed by what a sender puts in a quoted address", () => {
  const piece = fc.constantFrom(
    ";",
    " ",
    "(",
    ")",
    '\\"',
    "\\\\",
    "dkim=pass",
    "header.d=example.org",
    "@example.org",
  );
  const property = fc.property(
    fc.array(piece),
    (pieces) => !vouches(`mx.example.net; spf=pass smtp.mailfrom="${pieces.join("")}"@example.com`),
  );
  fc.assert(property, { seed: 9, numRuns: 1000 });
});

async function read(...lines: string[]) {
  const results = "Authentication-Results: mx.example.net; dkim=pass header.d=example.org";
  return incomingOf(await PostalMime.parse([results, ...lines].join("\r\n")), 1, "mx.example.net");
}

it("wants exactly one author, whatever their name says", async () => {
  expect(await read("From: ann@example.org", "From: bob@example.org", "", "hi")).toBeUndefined();
  expect(await read("From: ann@example.org, bob@example.org", "", "hi")).toBeUndefined();
  expect((await read('From: "ann@example.org" <Bob@example.org>', "", "hi"))?.sender.id).toBe(
    "bob@example.org",
  );
});

it("reads mail that is only HTML", async () => {
  const html =
    "<html><head><style>p{}</style></head><body><div>allow&nbsp;K7M2Q9</div><blockquote>a &lt; b</blockquote>";
  expect((await read("From: ann@example.org", "Content-Type: text/html", "", html))?.text).toMatch(
    /^allow K7M2Q9\n+a < b$/,
  );
});

const apple = (service, result) => `Authentication-Results: ${service}.icloud.com; ${result}`;
const NO_POLICY = apple("dmarc", "dmarc=none header.from=example.org");
const SIGNED = apple("dkim-verifier", "dkim=pass header.d=example.org");

async function heardAtICloud(lines, authservId = "icloud.com") {
  const top = [apple("bimi", 'bimi=skipped reason="insufficient dmarc"'), apple("arc", "arc=none")];
  const mail = await PostalMime.parse([...top, ...lines, "From: ann@example.org", "", "hi"].join("\r\n"));
  return incomingOf(mail, 1, authservId) !== undefined;
}

it.each(["icloud.com", "bimi.icloud.com"])("reads iCloud's header for each method, as %s", async (id) => {
  expect(await heardAtICloud([apple("dmarc", "dmarc=pass header.from=example.org")], id)).toBe(true);
  expect(await heardAtICloud([NO_POLICY, "X-DMARC-Policy: none", SIGNED], id)).toBe(true);
});

it.each([
  [[NO_POLICY, apple("dkim-verifier", "dkim=none"), SIGNED]],
  [[NO_POLICY, "Received-SPF: none", SIGNED]],
  [[NO_POLICY, apple("dmarc", "dmarc=pass header.from=example.org")]],
  [[NO_POLICY, apple("dkim-verifier", "dkim=none"), apple("spf", "spf=pass smtp.mailfrom=example.org")]],
  [[apple("dmarc", "dmarc=fail header.from=example.org"), SIGNED]],
])("believes no header that may be the sender's imitation of iCloud's: %j", async (lines) => {
  expect(await heardAtICloud(lines)).toBe(false);
});
