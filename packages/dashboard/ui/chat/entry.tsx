import type { ChatEntry } from "@clawsentry/local-agent/chat";
import { useContext } from "preact/hooks";
import { ApprovalCard } from "../approvals/card.js";
import { request, withQuery } from "../gateway/request.js";
import { useAction } from "../gateway/resource.js";
import { CodeBlock } from "../parts/call-detail.js";
import { Problem } from "../parts/layout.js";
import { Code, Text } from "../parts/text.js";
import { InboxContext } from "../shell/inbox.js";
import { Markdown, plain } from "./markdown.js";
import { Media } from "./media.js";

const STATUS = { running: "Pending", done: "Done", failed: "Failed", refused: "Refused" };

function ToolCall({ name, input, status, output }: ChatEntry & { kind: "tool" }) {
  return (
    <details>
      <summary>
        <strong>
          <Text>{name}</Text>
        </strong>
        <Code line text={/^\w+: (.*)/.exec(input)?.[1] ?? ""} />
        <span class={`status ${status}`}>{STATUS[status]}</span>
      </summary>
      {input && <CodeBlock label="Input" text={input} />}
      {output && <CodeBlock label="Result" text={output} />}
    </details>
  );
}

function Approval({ approvalId, outcome }: ChatEntry & { kind: "approval" }) {
  const { approvals } = useContext(InboxContext);
  const open = approvals.data?.approvals.find((each) => each.approval_id === approvalId);
  if (!open || outcome) return <p class="muted">{outcome ?? "Approval was asked for"}</p>;
  return <ApprovalCard approval={open} keys={false} next={{ words: "Dismiss", go: approvals.refresh }} />;
}

function Unanswered({ chat, id, canRetry }: { chat: string; id: string; canRetry: boolean }) {
  const { busy, error, run } = useAction();
  const retry = () => run(() => request(withQuery("/agent/retry", { chat }), { id }));
  return (
    <div class="unanswered">
      <span class="muted">Not answered</span>
      {canRetry && (
        <button type="button" disabled={busy} onClick={retry}>
          Retry
        </button>
      )}
      <Problem>{error}</Problem>
    </div>
  );
}

function Body({ chat, entry }: { chat: string; entry: ChatEntry }) {
  if (entry.kind === "tool") return <ToolCall {...entry} />;
  if (entry.kind === "approval") return <Approval {...entry} />;
  if (entry.kind === "media") return <Media chat={chat} entry={entry} />;
  if (entry.kind === "assistant") return <Markdown text={entry.text} />;
  return <p class="as-typed">{plain(entry.text)}</p>;
}

export function Entry({ chat, entry, canRetry }: { chat: string; entry: ChatEntry; canRetry: boolean }) {
  return (
    <li class={`said-${entry.kind}${"own" in entry ? " own" : ""}`}>
      {entry.kind === "user" && <span class="screen-reader">You:</span>}
      <Body chat={chat} entry={entry} />
      {entry.kind === "user" && entry.unanswered && (
        <Unanswered chat={chat} id={entry.id} canRetry={canRetry} />
      )}
    </li>
  );
}
