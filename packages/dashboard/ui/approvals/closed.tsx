import type { ApprovalView } from "@clawsentry/supervisor/wire";
import { approvalRoute } from "../gateway/request.js";
import { useResource } from "../gateway/resource.js";
import { SteadyButton } from "../parts/steady.js";
import { Text } from "../parts/text.js";
import { outcomeOf } from "./outcome.js";

interface ClosedProps {
  approvalId: string;
  /** The operator's own answer came too late. */
  tooLate: boolean;
  next: { words: string; go(): void };
}

/** Stands in for the buttons of a call that closed elsewhere, until the operator has seen that. */
export function Closed({ approvalId, tooLate, next }: ClosedProps) {
  const { data } = useResource<ApprovalView>(approvalRoute(approvalId), { on: ["decision"] });
  return (
    <div class="banner">
      <p role="alert">
        <strong>{tooLate ? "Your answer was not used." : "This call no longer waits."}</strong>{" "}
        <Text>{data && outcomeOf(data)?.words}</Text>
      </p>
      <SteadyButton onPress={next.go}>{next.words}</SteadyButton>
    </div>
  );
}
