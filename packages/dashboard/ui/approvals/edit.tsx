import type { ApprovalView, CallView } from "@clawsentry/supervisor/wire";
import { approvalRoute, request } from "../gateway/request.js";
import { useTrial } from "../gateway/resource.js";
import { Trial } from "../parts/call-detail.js";
import { ALLOW_KEYS, AllowButton } from "./allow-button.js";
import { rewriteOf } from "./input.js";

export const judgeEdit = async (approval: ApprovalView, text: string) =>
  request<CallView>(approvalRoute(approval.approval_id, "/check"), rewriteOf(approval, text));

interface EditVerdictProps {
  approval: ApprovalView;
  text: string;
  busy?: boolean;
  /** Given once the operator has asked to allow this text, which the rules would defer. */
  onConfirm?(): unknown;
}

/** The edit's own verdict, as it is typed. */
export function EditVerdict({ approval, text, busy, onConfirm }: EditVerdictProps) {
  const trial = useTrial(text, () => judgeEdit(approval, text));
  return (
    <>
      {onConfirm && (
        <div class="banner" role="alert">
          <span>
            <strong>This edit needs approval too.</strong> It will run with no further question.
          </span>
          <AllowButton class="danger" busy={busy} hint={ALLOW_KEYS} takesFocus onAllow={onConfirm}>
            Confirm this edit
          </AllowButton>
        </div>
      )}
      <Trial label="Verdict on the edit" {...trial} brief />
    </>
  );
}
