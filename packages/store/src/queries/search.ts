import { and, eq, gt, ne, or, type SQL } from "drizzle-orm";
import type { Driver } from "../driver.js";
import { storable } from "../encode.js";
import { log } from "../schema.js";

const MAX_CHARS = 1000;
const MAX_TERMS = 16;
const COLUMNS = [
  log.subject,
  log.tool,
  log.reason,
  log.agent_id,
  log.framework,
  log.session_id,
  log.workspace,
];

/** Words and "quoted phrases". Past the limit, the rest is one phrase. */
function termsOf(text: string): string[] {
  const found = [...text.matchAll(/"([^"]+)"(?!\S)|\S+/g)];
  const terms = found.slice(0, MAX_TERMS).map(([word, phrase]) => phrase ?? word);
  const rest = found[MAX_TERMS];
  return rest ? [...terms, text.slice(rest.index).trim()] : terms;
}

/** The records that hold every term of a search. */
export function searching(driver: Driver, text: string): SQL | undefined {
  const holds = (term: string) =>
    or(
      ...COLUMNS.map((column) => driver.contains(column, term)),
      // The start or the end of a rule's id. The rest of the detail would match on its keys.
      and(
        or(ne(log.verdict, "allow"), gt(log.risk, 0)),
        or(
          driver.contains(log.detail, `"rule":"${term}`),
          driver.contains(log.detail, `${term}","source":"`),
        ),
      ),
      and(eq(log.verdict, "modify"), driver.contains(log.detail, term)),
    );
  return and(...termsOf(storable(text.slice(0, MAX_CHARS))).map(holds));
}
