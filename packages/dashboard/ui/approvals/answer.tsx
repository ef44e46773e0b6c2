import type { ApprovalView } from "@clawsentry/supervisor/wire";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { GatewayError, request } from "../gateway/request.js";
import { useAction } from "../gateway/resource.js";
import { Problem } from "../parts/layout.js";
import { announcement, InboxContext } from "../shell/inbox.js";
import { nameOf, useKeys } from "../shell/keys.js";
import { ALLOW_KEYS, AllowButton, triedPlainKey } from "./allow-button.js";
import { Always } from "./always.js";
import { Closed } from "./closed.js";
import { draftOf, dropDraft } from "./draft.js";
import { EditVerdict, judgeEdit } from "./edit.js";
import { editable, rewriteOf } from "./input.js";

const MAX_MESSAGE_CHARACTERS = 1000;

export interface AnswerProps {
  approval: ApprovalView;
  /** It has left the list of open approvals. */
  gone?: boolean;
  /** False beside a text box, where words that miss it must do nothing. */
  keys: boolean;
  /** Leaves this call, once it is answered here or its end has been seen. */
  next: { words: string; go(): void };
}

/** `seen`: whether the call is on screen. If it is not, that scrolls to it. */
export function AnswerButtons({ approval, gone, keys, next, seen }: AnswerProps & { seen(): boolean }) {
  const { approval_id } = approval;
  const { approvals, operator } = useContext(InboxContext);
  const [draft, change] = draftOf(approval_id);
  const [tooLate, setTooLate] = useState(false);
  const [toConfirm, setToConfirm] = useState<string>();
  const { busy, error, run, clear } = useAction();
  const box = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const latestNext = useRef(next);
  latestNext.current = next;

  const { mode, message = "", edit = editable(approval).text } = draft;
  const closed = tooLate || (gone && !busy);
  const isCall = approval.approval_kind === "defer";
  const canEdit = isCall && !approval.truncated;
  const choosing = operator && !closed && !mode;

  const leave = () => {
    latestNext.current.go();
    dropDraft(approval_id);
    triedPlainKey.value = false;
  };
  const attempt = (work: () => Promise<unknown>) => !busy && !closed && run(work);
  async function send(done: string, fields: object) {
    try {
      await request("/ahp/resolve", { approval_id, resolver_identity: "dashboard", ...fields });
      announcement.value = done;
      leave();
    } catch (failure) {
      if (!(failure instanceof GatewayError) || failure.status !== 409) throw failure;
      setTooLate(true);
    }
    approvals.refresh();
  }
  const allow = (done: string, decision: string) => () => attempt(() => send(done, { decision }));
  const allowAlways = (lasts_s?: number) =>
    attempt(() => send("Allowed always, in this project", { decision: "allow-always", lasts_s }));
  const deny = (text: string) =>
    attempt(() => send("Denied", { decision: "deny", reason: text.trim() || undefined }));
  const sendEdit = (text: string) =>
    send("Allowed as edited", { decision: "allow-once", resolution_payload: rewriteOf(approval, text) });
  const allowEdit = (text: string) =>
    attempt(async () => {
      const { decision, shadowed } = await judgeEdit(approval, text);
      if (decision === "defer" || shadowed) setToConfirm(text);
      else await sendEdit(text);
    });

  const [openings, setOpenings] = useState(0);
  useLayoutEffect(() => {
    if (openings > 0) (field.current ?? box.current)?.focus();
  }, [openings]);
  const show = (shown?: "deny" | "edit") => {
    change({ mode: shown });
    setOpenings((count) => count + 1);
    setToConfirm(undefined);
    clear();
  };
  const explainKeys = () => {
    triedPlainKey.value = true;
  };
  // Denying is safe, so these wait for nothing: a dropped D would turn a message into shortcuts.
  const active = keys && operator && !closed;
  useKeys(active ? { a: explainKeys, d: () => show("deny"), ...(canEdit && { e: () => show("edit") }) } : {});

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    const name = nameOf(event);
    if (event.isComposing) return;
    if (name === "Escape") show();
    // In a command, a plain Enter is a new line.
    if (name !== ALLOW_KEYS && (name !== "Enter" || mode === "edit")) return;
    event.preventDefault();
    if (!event.repeat) (mode === "deny" ? deny : allowEdit)(event.currentTarget.value);
  };
  const onInput = (typed: string) => {
    change(mode === "deny" ? { message: typed } : { edit: typed });
    setToConfirm(undefined);
    clear();
  };

  const shortcut = (names: string) => (keys ? { keys: names, seen } : undefined);
  const opener = (words: string, key: string, opens: "deny" | "edit") => (
    <button type="button" aria-keyshortcuts={keys ? key : undefined} onClick={() => show(opens)}>
      {words} {keys && <kbd aria-hidden>{key}</kbd>}
    </button>
  );
  const text = mode === "deny" ? message : edit;
  return (
    <div class="answer" ref={box} tabIndex={-1}>
      {mode && (
        <label class="field">
          {mode === "deny" ? "Message for the agent (optional)" : editable(approval).label}
          <textarea
            ref={field}
            class={mode === "edit" ? "code" : undefined}
            rows={Math.min(12, text.split("\n").length + 1)}
            maxLength={mode === "deny" ? MAX_MESSAGE_CHARACTERS : undefined}
            spellcheck={mode === "deny"}
            autocapitalize="off"
            value={text}
            onInput={(event) => onInput(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </label>
      )}
      {closed && <Closed approvalId={approval_id} tooLate={tooLate} next={{ ...next, go: leave }} />}
      {choosing && (
        <div class="actions" key="choose">
          <AllowButton
            class="primary"
            busy={busy}
            shortcut={shortcut(ALLOW_KEYS)}
            onAllow={allow("Allowed once", "allow-once")}
          >
            Allow once
          </AllowButton>
          {isCall && (
            <AllowButton
              busy={busy}
              shortcut={shortcut("Control+Shift+Enter")}
              onAllow={allow("Allowed for the session", "allow-session")}
            >
              Allow for session
            </AllowButton>
          )}
          {opener("Deny", "D", "deny")}
          {canEdit && opener("Edit", "E", "edit")}
        </div>
      )}
      {choosing && approval.always && <Always always={approval.always} busy={busy} onAllow={allowAlways} />}
      {mode && !closed && (
        <div class="actions" key={mode}>
          {mode === "deny" ? (
            <button type="button" class="danger" aria-disabled={busy} onClick={() => deny(message)}>
              Deny <kbd aria-hidden>↵</kbd>
            </button>
          ) : (
            <AllowButton class="primary" busy={busy} hint={ALLOW_KEYS} onAllow={() => allowEdit(edit)}>
              Allow as edited
            </AllowButton>
          )}
          <button type="button" onClick={() => show()}>
            Cancel <kbd aria-hidden>Esc</kbd>
          </button>
        </div>
      )}
      <Problem>{closed ? undefined : error}</Problem>
      {mode === "edit" && !closed && (
        <EditVerdict
          approval={approval}
          text={edit}
          busy={busy}
          onConfirm={toConfirm === edit ? () => attempt(() => sendEdit(edit)) : undefined}
        />
      )}
      {triedPlainKey.value && !closed && (
        <p class="muted" role="status">
          Typing never allows a call. Click, or press Ctrl+Enter.
        </p>
      )}
    </div>
  );
}
