/** Comments and quoted strings hold text that the sender chose, so they go first. Undefined if one is left open. */
function withoutAsides(header: string): string | undefined {
  let kept = "";
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < header.length; index++) {
    const character = header[index];
    if (character === "\\") index++;
    else if (character === '"' && depth === 0) quoted = !quoted;
    else if (quoted) continue;
    else if (character === "(") depth++;
    else if (character === ")" && --depth < 0) return undefined;
    else if (depth === 0) kept += character === ")" ? " " : character;
  }
  return quoted || depth > 0 ? undefined : kept;
}

/** For each method, the properties that name the domain which it proved. */
const PROVED = new Map([
  ["dmarc", ["header.from"]],
  ["dkim", ["header.d", "header.i"]],
  ["spf", ["smtp.mailfrom"]],
]);

const domainOf = (address: string) => address.slice(address.lastIndexOf("@") + 1);

/**
 * Whether our own server found that `from` is genuine (RFC 8601). `header` must be the topmost
 * Authentication-Results: a server adds its own at the top, and any below may be the sender's.
 */
export function isAuthenticated(from: string, header: string, authservId: string): boolean {
  const [server = "", ...clauses] = withoutAsides(header.toLowerCase())?.split(";") ?? [];
  if (server.trim().split(/\s+/)[0] !== authservId) return false;
  const results = clauses.map((clause) => {
    const [outcome = "", ...properties] = clause
      .split("=")
      .map((side) => side.trim())
      .join("=")
      .split(/\s+/);
    const [method = "", result] = outcome.split("=");
    const domains = (PROVED.get(method) ?? []).flatMap((name) =>
      properties
        .filter((property) => property.startsWith(`${name}=`))
        .map((property) => domainOf(property.slice(name.length + 1))),
    );
    return { method, result, domain: domains[0] };
  });
  if (results.some(({ method, result }) => method === "dmarc" && result === "fail")) return false;
  return results.some(({ result, domain }) => result === "pass" && domain === domainOf(from));
}

const ICLOUD = /^(?:[\w-]+\.)?icloud\.com$/;

/**
 * Our own server's findings, as one header. iCloud writes one for each method, under a name of its own:
 * BIMI and ARC, then DMARC, then DKIM, then SPF. The sender's headers follow, and may imitate one that
 * iCloud left out, so only DMARC and the DKIM header straight after it are believed.
 */
export function resultsIn(headers: readonly { key: string; value: string }[], authservId: string): string {
  const isResult = ({ key }: { key: string }) => key === "authentication-results";
  const top = headers.findIndex(isResult);
  if (top < 0) return "";
  if (!ICLOUD.test(authservId)) return headers[top]?.value ?? "";
  const [dmarc, dkim] = headers
    .slice(top)
    .filter((header) => isResult(header) || header.key.startsWith("received"))
    .map((header) => (isResult(header) ? header.value : ""))
    .filter((value) => !/^(?:bimi|arc)\.icloud\.com;/i.test(value));
  const checked = withoutAsides(dmarc ?? "")?.match(/^dmarc\.icloud\.com(;.*)/is)?.[1];
  const signed = withoutAsides(dkim ?? "")?.match(/^dkim-verifier\.icloud\.com(;.*)/is)?.[1];
  return checked ? `${authservId}${checked}${signed ?? ""}` : "";
}
