import { shellQuoted } from "@clawsentry/common";
import type { NewRecord } from "@clawsentry/store";

/** One line of printable ASCII, which a person can check before pasting it. */
const PASTABLE = /^[ -~]{1,300}$/;

const quoted = (word: string) => (/^[\w/.][\w/.@:-]*$/.test(word) ? word : shellQuoted(word));

/** What the user types to grant a redacted record's call for good. */
export function allowCommand({ subject, detail, workspace, event_id }: NewRecord): string {
  const cwd = detail.cwd ?? workspace ?? "";
  const isShell = detail.input === undefined || detail.less_command;
  // Any other field, such as a `workdir`, might change what the command does.
  const isWhole = Object.keys(Object(detail.input)).every((key) =>
    /^(?:description|timeout|run_in_background)$/.test(key),
  );
  const canRetype =
    isShell &&
    !detail.offer?.byVariable &&
    isWhole &&
    PASTABLE.test(subject) &&
    PASTABLE.test(cwd) &&
    !/^-|\[REDACTED\]/.test(subject);
  return canRetype
    ? `clawsentry allow '${subject.replaceAll("'", "'\\''")}' --cwd ${quoted(cwd)}`
    : `clawsentry allow --event ${quoted(event_id.replace(/[^ -~]/g, "?"))}`;
}
