import { LimitExceeded } from "../../limits.js";
import type { Machine } from "../../machine.js";
import { derivedFrom, UNKNOWN } from "../../text.js";
import type { Reader } from "../index.js";
import { clauseFrom, isFiltered, isWord } from "./conditions.js";
import { Connection } from "./targets.js";
import { splitStatements, type Token } from "./tokens.js";

/** Definitions that hold no data, and that a migration makes again. */
const DEFINITION =
  /^DROP (?:TEMP\w*|INDEX|(?:MATERIALIZED )?VIEW|FUNCTION|PROC\w*|TRIGGER|TYPE|DOMAIN|EXTENSION|RULE|PREPARE|CONSTRAINT|STATISTICS|SYNONYM)\b/;
const DROPS_NO_DATA = /^(?:CONSTRAINT|INDEX|KEY|DEFAULT|NOT|PRIMARY|FOREIGN|CHECK|IDENTITY|EXPRESSION)$/;
const GRANTS_POWER =
  /^GRANT .*(?:\* \. \*|\bTO PUBLIC\b|GRANT OPTION|ADMIN OPTION|\b(?:SUPER|DBA|POSTGRES|\w*ADMIN|PG_\w+_SERVER_\w+|RDS_SUPERUSER)\b(?=.* TO ))|^(?:ALTER|CREATE) (?:USER|ROLE|SERVER ROLE) .*\b(?:SUPERUSER|BYPASSRLS|CREATEROLE|SYSADMIN)\b|DISABLE ROW LEVEL SECURITY|^DROP POLICY|^(?:EXEC\w* )?SP_ADDSRVROLEMEMBER/;
const CUTS_OFF =
  /^SHUTDOWN\b|^ALTER DATABASE .*\b(?:OFFLINE|SINGLE_USER)\b|^ALTER (?:USER|ROLE) .*\b(?:NOLOGIN|ACCOUNT LOCK)\b|^REVOKE (?:ALL|CONNECT)\b(?!.* FROM PUBLIC)|PG_TERMINATE_BACKEND \( PID/;
const LOSES_DATA =
  /^(?:RESET (?:MASTER|BINARY)|PURGE |FLASHBACK |RESTORE DATABASE|INSERT OVERWRITE|CREATE OR REPLACE (?:TABLE|DATABASE|SCHEMA))|^MATCH \( \w+ \) (?:DETACH )?DELETE|\bDROP_CHUNKS\b/;
/** Words after which a new statement may start, inside a block or a batch with no semicolons. */
const BEFORE_STATEMENT = /^(?:BEGIN|THEN|ELSE|LOOP|TRANSACTION|TRAN|ANALYZE|ANALYSE|VERBOSE|[()])$/;
const NAME_PREFIX =
  /^(?:DROP|CREATE|TRUNCATE|DELETE|UPDATE|ALTER|TABLE|FROM|IF|NOT|EXISTS|ONLY|TEMP|TEMPORARY)$/;
const MAX_OUTLINE = 64;
const MAX_VERBS = 64;

class Batch {
  output = UNKNOWN;
  /** Tables that this batch made, and so may empty or drop. */
  private readonly created = new Set<string>();

  constructor(private readonly machine: Machine) {}

  statement(tokens: readonly Token[], rehearsal: boolean): void {
    const [first] = tokens;
    if (first?.type === "meta") {
      this.clientCommand(first.text);
      return;
    }
    const outline = outlineOf(tokens, 0);
    if (
      /^(?:EXPLAIN|DESC|DESCRIBE)\b(?!.*\bANALY[SZ]E\b)|^CREATE (?:\S+ ){0,8}(?:FUNCTION|PROC\w*|TRIGGER|RULE|POLICY)\b/.test(
        outline,
      )
    )
      return;
    if (/^CREATE (?:TEMP\w* TABLE|TABLE (?!IF))/.test(outline)) this.created.add(tableAt(tokens, 0));
    if (GRANTS_POWER.test(outline)) this.machine.emit("privilege", describe(tokens, 0), {});
    else if (CUTS_OFF.test(outline)) this.machine.emit("disrupt", describe(tokens, 0), {});
    else if (LOSES_DATA.test(outline)) this.loses(tokens, 0);
    if (!rehearsal && !/^(?:GRANT|REVOKE|SHOW|MERGE|MATCH|COMMENT)\b/.test(outline)) this.findVerbs(tokens);
    this.followStrings(tokens);
  }

  private findVerbs(tokens: readonly Token[]): void {
    let verbs = 0;
    for (const [at, token] of tokens.entries()) {
      if (token.type !== "word" || !/^(?:DROP|TRUNCATE|DELETE|UPDATE|ALTER)$/.test(token.text)) continue;
      const next = tokens[at + 1];
      const unmistakable =
        /^(?:DROP (?:TABLE|DATABASE|SCHEMA)|TRUNCATE TABLE|DELETE (?:FROM|WHERE)|ALTER TABLE)$/.test(
          `${token.text} ${next?.text}`,
        );
      const starts = at === 0 || unmistakable || BEFORE_STATEMENT.test(tokens[at - 1]?.text ?? "");
      if (
        !starts ||
        !next ||
        (next.type === "symbol" && next.text !== "[" && !(at === 0 && next.text !== "("))
      )
        continue;
      // Each verb costs a scan of its clause, so their number is limited.
      if (++verbs > MAX_VERBS)
        throw new LimitExceeded(`one SQL statement makes more than ${MAX_VERBS} changes`);
      const own =
        this.created.has(tableAt(tokens, at)) &&
        !(token.text !== "UPDATE" && tokens.some(({ raw }) => raw === ","));
      if (!own && isLossy(tokens, at)) this.loses(tokens, at);
    }
  }

  /** Strings that the server runs or opens. */
  private followStrings(tokens: readonly Token[]): void {
    const { machine } = this;
    const dynamic = /^(?:DO|EXEC|EXECUTE|PREPARE)$/.test(tokens[0]?.text ?? "");
    for (const [at, token] of tokens.entries()) {
      if (token.type !== "string") continue;
      const before = outlineOf(tokens.slice(Math.max(0, at - 3), at), 0);
      if (/\b(?:PROGRAM|XP_CMDSHELL)$/.test(before))
        machine.elsewhere("the database server").runCode("shell", token.text);
      else if (
        /\b(?:PG_READ_(?:BINARY_)?FILE|LOAD_FILE|READFILE|READ_(?:TEXT|CSV\w*|BLOB)|LO_IMPORT) \($|INFILE$/.test(
          before,
        )
      ) {
        this.output += derivedFrom(machine.files.read(token.text));
      } else if (/(?:OUTFILE|DUMPFILE|WRITEFILE \()$/.test(before)) machine.files.write(token.text);
      else if (dynamic || /\b(?:EXECUTE(?: FORMAT \(| IMMEDIATE)?|EXEC \()$/.test(before)) {
        machine.runCode("sql", `${token.text.replace(/%[IsL]/g, UNKNOWN)} ${UNKNOWN}`);
      }
    }
  }

  private clientCommand(line: string): void {
    const { machine } = this;
    const [, name = "", rest = ""] = /^(\\!|!!?|\\\.|[\\.:]?[a-z]+)\s*(.*)/is.exec(line) ?? [];
    const command = name.toLowerCase();
    const argument = rest.replace(/^["']|["']?;?$/g, "");
    const program = /\bprogram\s+'(.*)'/i.exec(rest)?.[1] ?? /^\|(.*)/.exec(argument)?.[1];
    if (/^(?:\\!|!!?|\.shell|\.?system|host)$/.test(command)) this.output += machine.runCode("shell", rest);
    else if (program !== undefined) machine.runCode("shell", program, { stdin: UNKNOWN });
    else if (/^(?:\\ir?|\\include|\\\.|source|\.read|:r)$/.test(command)) machine.runFile("sql", argument);
    else if (/^(?:\\o|\.output|\.once|\.backup|\.save)$/.test(command) && argument)
      machine.files.write(argument);
    else if (command === ".restore" || command === ".drop")
      machine.emit("destroy", line, { domain: "database" });
  }

  private loses(tokens: readonly Token[], at: number): void {
    this.machine.emit("destroy", describe(tokens, at), { domain: "database" });
  }
}

/** A statement's first words and symbols, with nothing from inside its quotes. */
function outlineOf(tokens: readonly Token[], at: number): string {
  const head = tokens.slice(at, at + MAX_OUTLINE);
  return head
    .map(({ type, text }) => (type === "word" || type === "symbol" ? text.slice(0, MAX_OUTLINE) : "?"))
    .join(" ");
}

function describe(tokens: readonly Token[], at: number): string {
  const head = tokens.slice(at, at + 8).filter(({ type }) => type !== "string");
  return head
    .map(({ raw }) => raw)
    .join(" ")
    .replace(/ ?\. ?/g, ".")
    .replaceAll(" ,", ",");
}

function tableAt(tokens: readonly Token[], at: number): string {
  const head = tokens.slice(at, at + 10);
  const start = head.findIndex(({ type, text }) => type !== "word" || !NAME_PREFIX.test(text));
  const parts = head.slice(start, start + (head[start + 1]?.text === "." ? 3 : 1));
  return parts.map(({ text }) => text.toUpperCase()).join("");
}

function isLossy(tokens: readonly Token[], at: number): boolean {
  const outline = outlineOf(tokens, at);
  switch (tokens[at]?.text) {
    case "DROP":
      return !DEFINITION.test(outline)
        ? !outline.startsWith("DROP POLICY")
        : /^DROP (?:TYPE|DOMAIN|EXTENSION) .*CASCADE/.test(outline);
    case "UPDATE":
      return [...clauseFrom(tokens, at)].some(([token]) => isWord(token, "SET")) && !isFiltered(tokens, at);
    case "DELETE":
      return !isFiltered(tokens, at);
    case "ALTER":
      return tokens.some((token, index) => {
        const next = tokens[index + 1]?.text ?? "";
        if (index <= at || !outline.startsWith("ALTER TABLE")) return false;
        return (
          (isWord(token, "DROP") && !DROPS_NO_DATA.test(next)) ||
          (isWord(token, "TRUNCATE") && next === "PARTITION")
        );
      });
    default:
      return true;
  }
}

/** A transaction that only changes rows, and is then rolled back. */
function isRehearsal(statements: readonly Token[][]): boolean {
  const verbs = statements.map((tokens) => outlineOf(tokens.slice(0, 2), 0));
  const changesRows = (verb: string): boolean => /^(?:SELECT|INSERT|UPDATE|DELETE|WITH|EXPLAIN)\b/.test(verb);
  const isBare =
    statements[0] !== undefined &&
    statements[0].length <= 2 &&
    /^(?:BEGIN|BEGIN TRANSACTION|START TRANSACTION)$/.test(verbs[0] ?? "");
  return isBare && verbs.at(-1) === "ROLLBACK" && verbs.slice(1, -1).every(changesRows);
}

export const readSql: Reader = (machine, { code }) => {
  // Where dialects would split the text differently, each reading is judged.
  const readings = /\\['"]|#|--\S/.test(code) ? [false, true] : [false];
  const outputs = readings.map((mysql) => {
    const batch = new Batch(machine);
    const statements = splitStatements(
      mysql ? code.replace(/^[ \t]*--.*/gm, "") : code.replace(/^[ \t]*#.*/gm, ""),
      mysql,
    );
    const rehearsal = isRehearsal(statements);
    const connection = new Connection(machine);
    for (const tokens of statements) {
      const outline = outlineOf(tokens, 0);
      connection.run(tokens, outline, () => {
        batch.statement(tokens, rehearsal);
        if (!rehearsal) connection.noteWrite(tokens, outline, describe(tokens.slice(0, 4), 0));
      });
    }
    return batch.output;
  });
  return outputs.join("");
};
