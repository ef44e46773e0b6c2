import type { DecisionView } from "@clawsentry/supervisor/wire";
import { useMemo } from "preact/hooks";
import { outcomeOf } from "../approvals/outcome.js";
import { CallFacts, CodeBlock, inputText } from "../parts/call-detail.js";
import { CallVerdict, higherRisk, RiskLabel, SessionLink } from "../parts/labels.js";
import { Fact } from "../parts/layout.js";
import { Code, Text } from "../parts/text.js";
import { Clock, fullTime } from "../parts/time.js";

function noteOn(call: DecisionView): string | undefined {
  if (call.shadowed) return `would ${call.shadowed}`;
  if (call.grant && !call.approval) return `granted by ${call.grant.by}`;
  return call.checkpoint ? "checkpoint" : call.rules[0];
}

/** What came after the verdict: a person's answer, and what the call brought back. */
function Afterwards({ call: { approval, modified_input, output } }: { call: DecisionView }) {
  return (
    <>
      {approval && (
        <span class={approval.heard === false ? "after owed" : "after"}>
          <Text>{outcomeOf(approval)?.words ?? "Waits for an answer."}</Text>
          {modified_input !== undefined && (
            <>
              {" "}
              Changed to <Code line text={inputText(modified_input)} />
            </>
          )}
        </span>
      )}
      {output && (
        <span class="after urgent">
          In its output: <Text>{output.reason.replace(/^Found /, "")}</Text>.
        </span>
      )}
    </>
  );
}

interface RowProps {
  call: DecisionView;
  open: boolean;
  /** Must keep its identity between renders. */
  onToggle(id: number): void;
}

export function DecisionRow({ call, open, onToggle }: RowProps) {
  const { approval, output } = call;
  // Only what follows a verdict changes, so a refresh redraws few rows.
  return useMemo(
    () => (
      <li class={open ? "open" : undefined}>
        <button
          type="button"
          class={output ? "row decision flagged" : "row decision"}
          aria-expanded={open}
          onClick={() => onToggle(call.record_id)}
        >
          <Clock at={call.timestamp} />
          <CallVerdict call={call} />
          <span class="muted clipped tool">
            <Text>{call.tool_name}</Text>
          </span>
          <span class="what">
            <Code line text={call.command} spans={call.spans} />
            <span class="note">
              <Text>{noteOn(call)}</Text>
            </span>
          </span>
          <RiskLabel risk={higherRisk(call.risk_level, output?.risk_level)} />
          <span class="muted clipped agent">
            <Text>{call.origin?.member ?? call.agent_id ?? call.source_framework}</Text>
          </span>
          <Afterwards call={call} />
        </button>
        {open && (
          <div class="detail">
            {call.command && <CodeBlock label="The call" text={call.command} spans={call.spans} />}
            <CallFacts call={call}>
              <Fact name="Session">
                <SessionLink id={call.session_id} />
              </Fact>
              <Fact name="Judged">
                {fullTime(call.timestamp)}, at {call.actual_tier}, with score{" "}
                {call.composite_score.toFixed(2)}
              </Fact>
            </CallFacts>
          </div>
        )}
      </li>
    ),
    [call.event_id, call.record_id, open, JSON.stringify([approval, output])],
  );
}
