import type { CallView } from "@clawsentry/supervisor/wire";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { withQuery } from "../gateway/request.js";
import type { Span } from "./invisible.js";
import { count, RiskLabel, VerdictLabel } from "./labels.js";
import { Fact, Problem } from "./layout.js";
import { Code, Prose, Text } from "./text.js";

type Review = NonNullable<CallView["reviews"]>[number];

const SCOPES = { once: "Once", session: "For the session", always: "Always, in this project" };

/** Padding must not push the harm out of sight: it opens on the guilty span, and says when there is more. */
export function CodeBlock({ text, spans, label }: { text: string; spans?: readonly Span[]; label: string }) {
  const box = useRef<HTMLPreElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const block = box.current;
    if (!block) return;
    setScrolls(block.scrollHeight > block.clientHeight + 1);
    block.scrollTop = (block.querySelector("mark")?.offsetTop ?? 0) - block.clientHeight / 2;
  }, [text]);
  return (
    <figure class="code-block" aria-label={label}>
      <pre ref={box} tabIndex={scrolls ? 0 : undefined}>
        <Code text={text} spans={spans} />
      </pre>
      {scrolls && (
        <figcaption>There is more than fits: scroll to read all {count(text.length)} characters.</figcaption>
      )}
    </figure>
  );
}

/** A call on one line. */
export function Brief({ call }: { call: CallView }) {
  return (
    <span class="what brief">
      <span class="muted clipped tool">
        <Text>{call.tool_name}</Text>
      </span>
      <Code line text={call.command} spans={call.spans} />
    </span>
  );
}

export function ReviewSummary({ review }: { review: Review }) {
  if (review.status !== "completed") {
    return (
      <span class="muted">
        Did not complete: <Text>{review.reason}</Text>
      </span>
    );
  }
  return (
    <>
      <RiskLabel risk={review.risk} />{" "}
      <span class="muted">{Math.round(review.confidence * 100)}% confident</span>
      {review.reasons.map((reason) => (
        <p key={reason}>
          <Text>{reason}</Text>
        </p>
      ))}
    </>
  );
}

/** An input that is only a command, as that command. */
export function inputText(input: unknown): string {
  const { command, description: _, ...rest } = Object(input);
  return typeof command === "string" && Object.keys(rest).length === 0 ? command : JSON.stringify(input);
}

/** Why a call got its verdict. */
export function CallFacts({ call, children }: { call: CallView; children?: ComponentChildren }) {
  return (
    <dl class="facts">
      <Fact name="Why">
        <Prose>{call.reason}</Prose>
      </Fact>
      {call.effects.length > 0 && (
        <Fact name="Effects">
          {[...new Set(call.effects)].map((effect) => (
            <p key={effect} class="effect">
              <Text>{effect}</Text>
            </p>
          ))}
        </Fact>
      )}
      {call.safer && (
        <Fact name="Safer">
          <Prose>{call.safer}</Prose>
        </Fact>
      )}
      {call.rules.length > 0 && (
        <Fact name="Rule">
          {[...new Set(call.rules)].map((rule) => (
            <Link key={rule} class="tag" href={withQuery("/rules", { q: rule })}>
              <Text>{rule}</Text>
            </Link>
          ))}
        </Fact>
      )}
      {call.reviews?.map((review) => (
        <Fact key={review.tier} name={`${review.tier} review`}>
          <ReviewSummary review={review} />
        </Fact>
      ))}
      {call.shadowed && <Fact name="Shadow mode">It ran, but the policy would {call.shadowed} it.</Fact>}
      {call.grant && (
        <Fact name="Granted">
          {SCOPES[call.grant.scope]}, by <Text>{call.grant.by}</Text>
        </Fact>
      )}
      {call.modified_input !== undefined && (
        <Fact name="Changed to">
          <Code text={inputText(call.modified_input)} />
        </Fact>
      )}
      {call.checkpoint && (
        <Fact name="Checkpoint">
          <Code text={`clawsentry undo ${call.checkpoint}`} />
        </Fact>
      )}
      {call.principal && (
        <Fact name="On behalf of">
          <Text>{call.principal}</Text>
        </Fact>
      )}
      {call.origin && (
        <Fact name="Member">
          <Text>{`${call.origin.member} on ${call.origin.machine}${call.origin.project ? `, in ${call.origin.project}` : ""}`}</Text>
        </Fact>
      )}
      {call.operators_only && <Fact name="Who may allow">Only the team's operators</Fact>}
      {call.cwd && (
        <Fact name="Folder">
          <Code text={call.cwd} />
        </Fact>
      )}
      {call.truncated && (
        <Fact name="Incomplete">
          <strong class="urgent">
            This call is longer than the gateway keeps, so part of it is not shown.
          </strong>
        </Fact>
      )}
      {children}
    </dl>
  );
}

interface TrialProps {
  label: string;
  data?: CallView;
  error?: string;
  /** The text has changed since. */
  stale: boolean;
  /** The verdict and its reason alone. */
  brief?: boolean;
}

/** The verdict on something that is only being tried. */
export function Trial({ label, data: call, error, stale, brief }: TrialProps) {
  return (
    <div class="trial" role="status" aria-label={label} aria-busy={stale}>
      <Problem>{error}</Problem>
      {call && (
        <>
          <div class="what">
            <VerdictLabel verdict={call.shadowed ?? call.decision} />
            <RiskLabel risk={call.risk_level} />
            <Code text={call.command} spans={call.spans} line={brief} />
          </div>
          {brief ? <Prose>{call.reason}</Prose> : <CallFacts call={call} />}
        </>
      )}
    </div>
  );
}
