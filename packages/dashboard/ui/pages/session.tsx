import type { DecisionPage, DecisionView, SessionRisk } from "@clawsentry/supervisor/wire";
import type { ComponentChildren } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { Link, useParams } from "wouter-preact";
import { Approvals } from "../approvals/queue.js";
import { Changes } from "../changes/changes.js";
import { Feed } from "../feed/feed.js";
import { DecisionRow } from "../feed/row.js";
import { sessionRoute, withQuery } from "../gateway/request.js";
import { useResource } from "../gateway/resource.js";
import { ReviewSummary } from "../parts/call-detail.js";
import { Enforcement } from "../parts/enforcement.js";
import { useQuery } from "../parts/filters.js";
import { count, RiskLabel, sessionPage } from "../parts/labels.js";
import { Empty, Fact, Loaded, Page, Section } from "../parts/layout.js";
import { Radar } from "../parts/radar.js";
import { Code, Text } from "../parts/text.js";
import { Ago, Clock } from "../parts/time.js";

const NOTABLE_LIMIT = 10;

/** The call that a link names, which may lie far down the timeline. */
function LinkedCall({ sessionId, eventId }: { sessionId: string; eventId: string }) {
  const page = useResource<DecisionPage>(
    withQuery("/report/decisions", { session_id: sessionId, event_id: eventId, event_type: "all", limit: 1 }),
    { on: ["decision", "defer_resolved"] },
  );
  const [open, toggle] = useReducer<boolean, unknown>((was) => !was, true);
  useEffect(() => scrollTo(0, 0), []);
  return (
    <Section title="The call">
      <Loaded from={page}>
        {({ decisions: [call] }) =>
          call ? (
            <ol class="feed">
              <DecisionRow call={call} open={open} onToggle={toggle} />
            </ol>
          ) : (
            <p class="quiet">Its record is past the gateway's retention.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

interface NotableProps {
  title: string;
  none: string;
  sessionId: string;
  having: "findings" | "reviewed";
  children(call: DecisionView): ComponentChildren;
}

/** The session's latest calls that have a finding in their output, or a review. */
function Notable({ title, none, sessionId, having, children }: NotableProps) {
  const path = withQuery("/report/decisions", {
    session_id: sessionId,
    [having]: true,
    event_type: having === "findings" ? "all" : undefined,
    limit: NOTABLE_LIMIT,
  });
  const page = useResource<DecisionPage>(path, { on: ["decision"], restMs: 2000 });
  return (
    <Section title={title}>
      <Loaded from={page}>
        {({ decisions, next_cursor }) => (
          <>
            <ol class="notable">
              {decisions.map((call) => (
                <li key={call.record_id}>
                  <Link class="what" href={sessionPage(sessionId, call.call_event_id ?? call.event_id)}>
                    <Clock at={call.timestamp} />
                    <Code line text={call.command || (call.tool_name ?? "")} />
                  </Link>
                  {children(call)}
                </li>
              ))}
            </ol>
            {decisions.length === 0 && <p class="quiet">{none}</p>}
            {next_cursor !== null && <p class="quiet">These are the latest {NOTABLE_LIMIT}.</p>}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Profile({ session }: { session: SessionRisk }) {
  return (
    <>
      <Radar latest={session.dimensions_latest} peak={session.dimensions_peak} />
      <dl class="facts">
        <Fact name="Agent">
          <Text>
            {[...new Set([session.agent_id, session.source_framework].filter(Boolean))].join(", ") ||
              "Not stated"}
          </Text>
        </Fact>
        {session.workspace_root && (
          <Fact name="Workspace">
            <Code text={session.workspace_root} />
          </Fact>
        )}
        <Fact name="Events">
          {count(session.event_count)}, of which {count(session.high_risk_event_count)} high-risk
        </Fact>
        {session.first_event_at && (
          <Fact name="Started">
            <Ago at={session.first_event_at} />
          </Fact>
        )}
        <Fact name="Enforcement">{session.enforcement.state === "enforced" ? "In force" : "None"}</Fact>
      </dl>
    </>
  );
}

function Session({ id, call }: { id: string; call?: string }) {
  const session = useResource<SessionRisk>(sessionRoute(id, "risk"), {
    on: ["decision", "session_enforcement_change"],
  });
  const heading = (
    <>
      <Link href="/sessions">Sessions</Link> <span aria-hidden>/</span> <Text>{id}</Text>
    </>
  );
  if (session.data?.event_count === 0) {
    return (
      <Page title="Session" heading={heading}>
        <Empty title="There is no such session">Its records may be past the gateway's retention.</Empty>
      </Page>
    );
  }
  return (
    <Page
      title="Session"
      heading={heading}
      tools={session.data && <RiskLabel risk={session.data.current_risk_level} />}
    >
      <Enforcement session={session} />
      {call && <LinkedCall key={call} sessionId={id} eventId={call} />}
      <Approvals sessionId={id} />
      <Changes sessionId={id} />
      <div class="split">
        <Feed title="Timeline" sessionId={id}>
          <Empty title="This session has called no tool" />
        </Feed>
        <div class="side">
          <Section title="Risk">
            <Loaded from={session}>{(data) => <Profile session={data} />}</Loaded>
          </Section>
          <Notable
            title="Findings in what it read"
            none="The scan has found nothing."
            sessionId={id}
            having="findings"
          >
            {({ risk_level, reason }) => (
              <p>
                <Text>{reason}</Text>. <RiskLabel risk={risk_level} />
              </p>
            )}
          </Notable>
          <Notable
            title="L2 and L3 findings"
            none="No model has reviewed a call."
            sessionId={id}
            having="reviewed"
          >
            {({ reviews }) =>
              reviews?.map((review) => (
                <div key={review.tier}>
                  <span class="tag">{review.tier}</span> <ReviewSummary review={review} />
                </div>
              ))
            }
          </Notable>
        </div>
      </div>
    </Page>
  );
}

export function SessionPage() {
  const params = useParams<{ id: string }>();
  const [{ id = params.id, call }] = useQuery();
  return <Session key={id} id={id} call={call} />;
}
