import type { Machine } from "../../machine.js";
import { noteStatement } from "../../targets/changes.js";
import { inDatabase, noteThingsMade } from "../../targets/landing.js";
import type { Token } from "./tokens.js";

const WRITES =
  /^(?:INSERT|UPDATE|DELETE|MERGE|REPLACE|UPSERT|ALTER|CREATE(?! TEMP)|DROP|TRUNCATE|GRANT|REVOKE|CALL|DO|RENAME|LOAD DATA|COPY (?!\().* FROM)\b|^(?:WITH|EXPLAIN\b.*\bANALY[SZ]E)\b.*(?:\b(?:INSERT INTO|DELETE FROM)|(?<!FOR) UPDATE)\b/;
const ON_THE_SERVER =
  /^(?:DROP|ALTER) (?:USER|ROLE|OWNED|TABLESPACE|LOGIN|SERVER|SCHEMA (?!(?:IF EXISTS )?PUBLIC\b))|^(?:RESET|PURGE|RESTORE)\b/;
const USUAL_SCHEMA = /^(?:public|dbo)$/i;

const unquoted = (token: Token | undefined): string | undefined =>
  token && token.type !== "symbol" ? token.raw.replace(/^["`[]|["`\]]$/g, "") : undefined;

interface Session {
  /** The database that it has moved to. Its name is undefined when that is not known. */
  moved?: { name: string | undefined };
}

/** One run of a client may be given several batches. */
const sessions = new WeakMap<object, Session>();

/** Follows which database each statement of a batch acts on. */
export class Connection {
  private readonly session: Session;

  constructor(private readonly machine: Machine) {
    const client = machine.trace.targets.here ?? this;
    this.session = sessions.get(client) ?? {};
    sessions.set(client, this.session);
  }

  /** Does `work`, which judges the statement. `outline` is its first words. */
  run(tokens: readonly Token[], outline: string, work: () => void): void {
    const [first] = tokens;
    const switches =
      first?.type === "meta"
        ? /^(?:\\(?:c|connect|u|r)|use|connect)(?:\s+([\w-]+);?\s*$|\b)/i.exec(first.text)
        : undefined;
    if (switches) this.session.moved = { name: switches[1] };
    else if (/^(?:USE|CONNECT)\b/.test(outline))
      this.session.moved = { name: tokens.length === 2 ? unquoted(tokens[1]) : undefined };

    const [named, verb, condition] = /^(CREATE|DROP) DATABASE( IF(?: NOT)? EXISTS)?/.exec(outline) ?? [];
    const reachesFurther =
      ON_THE_SERVER.test(outline) ||
      tokens.some(({ text }, at) => text === "." && !USUAL_SCHEMA.test(unquoted(tokens[at - 1]) ?? ""));
    const rest = tokens.slice(named?.split(" ").length);
    const isOneName = rest[1]?.type !== "symbol";
    const database = named
      ? { name: isOneName ? unquoted(rest[0]) : undefined }
      : reachesFurther
        ? { name: undefined }
        : this.session.moved;
    if (!database) work();
    else
      inDatabase(this.machine, database.name, () => {
        work();
        if (verb === "CREATE" && !condition) noteThingsMade(this.machine);
      });
  }

  noteWrite(tokens: readonly Token[], outline: string, description: string): void {
    const copiesIn = tokens[0]?.type === "meta" && /^\\copy [^(].* from /i.test(tokens[0].text);
    if (copiesIn) noteStatement(this.machine, "write-sql", "\\copy");
    else if (WRITES.test(outline))
      noteStatement(
        this.machine,
        /^ALTER (?:USER|ROLE) .*(?:PASSWORD|IDENTIFIED)/.test(outline) ? "rotate" : "write-sql",
        description,
      );
  }
}
