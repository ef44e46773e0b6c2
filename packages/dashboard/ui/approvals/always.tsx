import type { ApprovalView } from "@clawsentry/supervisor/wire";
import { useState } from "preact/hooks";
import { Code, Text } from "../parts/text.js";
import { AllowButton } from "./allow-button.js";

const DAY_S = 86_400;
const TERMS = [
  [0, "Until revoked"],
  [DAY_S, "For a day"],
  [7 * DAY_S, "For 7 days"],
  [30 * DAY_S, "For 30 days"],
] as const;

interface AlwaysProps {
  always: NonNullable<ApprovalView["always"]>;
  busy?: boolean;
  /** With no number of seconds, the grant lasts until it is revoked. */
  onAllow(seconds?: number): unknown;
}

/** The answer that makes a lasting grant, beside what that would free. It has no key. */
export function Always({ always: { frees, project }, busy, onAllow }: AlwaysProps) {
  const [seconds, setSeconds] = useState(0);
  return (
    <fieldset class="always" aria-label="Lasting grant">
      <div>
        <p class="muted">
          Or stop asking, in any session in <Code text={project} />, about a call that:
        </p>
        {frees.map((freed) => (
          <p key={freed} class="effect">
            <Text>{freed}</Text>
          </p>
        ))}
      </div>
      <div class="actions">
        <select
          aria-label="How long"
          value={seconds}
          onChange={(event) => setSeconds(Number(event.currentTarget.value))}
        >
          {TERMS.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
        <AllowButton busy={busy} onAllow={() => onAllow(seconds || undefined)}>
          Always, in this project
        </AllowButton>
      </div>
    </fieldset>
  );
}
