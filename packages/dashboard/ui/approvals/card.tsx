import type { ApprovalView, DecisionPage } from "@clawsentry/supervisor/wire";
import { useRef } from "preact/hooks";
import { withQuery } from "../gateway/request.js";
import { useResource } from "../gateway/resource.js";
import { Brief, CallFacts, CodeBlock } from "../parts/call-detail.js";
import { CallVerdict, RiskLabel, SessionLink } from "../parts/labels.js";
import { Fact, Loaded } from "../parts/layout.js";
import { Code, Text } from "../parts/text.js";
import { Clock, TimeLeft } from "../parts/time.js";
import { AnswerButtons, type AnswerProps } from "./answer.js";
import { otherFields } from "./input.js";

const CALLS_BEFORE = 5;
const SHORT_FIELD = 120;

function CallsBefore({ approval: { session_id, created_at, event_id } }: { approval: ApprovalView }) {
  const until = new Date(Date.parse(created_at) + 1).toISOString();
  const page = useResource<DecisionPage>(
    withQuery("/report/decisions", { session_id, until, fold: true, limit: CALLS_BEFORE + 1 }),
    { on: [] },
  );
  return (
    <div class="before">
      <h3>Just before</h3>
      <Loaded from={page}>
        {({ decisions }) => {
          const calls = decisions.filter((call) => call.event_id !== event_id).slice(0, CALLS_BEFORE);
          if (calls.length === 0) return <p class="muted">This is the session's first call.</p>;
          return (
            <ol>
              {calls.map((call) => (
                <li key={call.record_id}>
                  <Clock at={call.timestamp} />
                  <CallVerdict call={call} />
                  <Brief call={call} />
                </li>
              ))}
            </ol>
          );
        }}
      </Loaded>
    </div>
  );
}

/** The agent names these, so they stand apart from the gateway's own facts. */
function OtherFields({ approval }: { approval: ApprovalView }) {
  const fields = otherFields(approval);
  if (fields.length === 0) return null;
  return (
    <dl class="other-fields">
      {fields.map(([name, text]) => (
        <Fact key={name} name={<Code text={`${name}:`} />}>
          {text.length > SHORT_FIELD || text.includes("\n") ? (
            <CodeBlock label="Input" text={text} />
          ) : (
            <Code text={text} />
          )}
        </Fact>
      ))}
    </dl>
  );
}

export function ApprovalCard(props: AnswerProps) {
  const { approval, gone } = props;
  const card = useRef<HTMLElement>(null);
  const seen = () => {
    const { top = 0, bottom = 0 } = card.current?.querySelector("pre")?.getBoundingClientRect() ?? {};
    const visible = bottom > 0 && top < innerHeight;
    if (!visible) card.current?.scrollIntoView();
    return visible;
  };
  return (
    <article class={gone ? "approval gone" : "approval"} aria-label="Approval" ref={card}>
      <div class="approval-head">
        <RiskLabel risk={approval.risk_level} />
        <strong>
          <Text>{approval.approval_kind === "confirmation" ? "The agent asks" : approval.tool_name}</Text>
        </strong>
        <span class="muted clipped">
          <Text>{approval.agent_id ?? approval.source_framework}</Text>
        </span>
        <SessionLink id={approval.session_id} />
        {!gone && <TimeLeft until={approval.expires_at} ends="Denied" />}
      </div>
      <div class="approval-body">
        <div>
          <CodeBlock label="The call" text={approval.command} spans={approval.spans} />
          <OtherFields approval={approval} />
          <CallFacts call={approval} />
        </div>
        <CallsBefore approval={approval} />
      </div>
      <AnswerButtons {...props} seen={seen} />
    </article>
  );
}
