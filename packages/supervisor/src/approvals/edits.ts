// Some clients cannot change a call's input, and are told to make the operator's call instead. A person
// wrote and allowed that call, so it does not wait a second time.
import { isDeepStrictEqual } from "node:util";
import type { Grant, Json, SessionState, ToolCall } from "@clawsentry/engine";

const KEY = "supervisor:edits";
const MAX_EDITS = 32;

interface Edit {
  grant: Grant;
  tool: string | null;
  input: Json;
  cwd?: string;
  principal?: string;
  expiresAt: number;
  /** The fingerprint of the call that it replaces, until a retry of that call has used its grant. */
  replaces?: string;
}

const editsIn = (state: SessionState) => state.get(KEY) as Edit[] | undefined;

function save(state: SessionState, edits: readonly Edit[]): void {
  if (edits.length > 0) state.set(KEY, edits.slice(-MAX_EDITS));
  else state.delete(KEY);
}

/** A model words its note about a command afresh on each call. */
function essence(input: unknown): unknown {
  const given = Object(input);
  return "command" in given ? { ...given, description: undefined } : { ...given };
}

export function keepEdit(state: SessionState, edit: Edit, at: number): void {
  save(state, [...(editsIn(state) ?? []).filter(({ expiresAt }) => at < expiresAt), edit]);
}

/** Uses up the edit that this call is, if it is one. The call that it replaces has no grant after that. */
export function takeEdit(state: SessionState, call: ToolCall, at: number, by?: string): Edit | undefined {
  const edits = editsIn(state);
  const edit = edits?.find(
    ({ tool, cwd, input, principal, expiresAt }) =>
      at < expiresAt &&
      principal === by &&
      tool === call.tool &&
      cwd === (call.cwd || call.workspace) &&
      isDeepStrictEqual(essence(input), essence(call.input)),
  );
  if (edits && edit)
    save(
      state,
      edits.filter((other) => other !== edit),
    );
  return edit;
}

export function dropEdit(state: SessionState, approvalId: string): void {
  save(state, editsIn(state)?.filter(({ grant }) => grant.approvalId !== approvalId) ?? []);
}

/** The agent has been told to make the edited call. */
export function markEditTold(state: SessionState, approvalId: string): void {
  const told = (edit: Edit) =>
    edit.grant.approvalId === approvalId ? { ...edit, replaces: undefined } : edit;
  save(state, editsIn(state)?.map(told) ?? []);
}
