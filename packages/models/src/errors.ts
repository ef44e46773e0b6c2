import { scrub } from "@clawsentry/common";

export type ModelErrorKind =
  | "config"
  | "auth"
  | "quota"
  | "bad_request"
  | "context_overflow"
  | "rate_limit"
  | "server"
  | "network"
  | "timeout"
  | "broken_reply";

const TRANSIENT: readonly ModelErrorKind[] = ["rate_limit", "server", "network", "timeout", "broken_reply"];

export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly status?: number;
  readonly retryAfterMs?: number;

  constructor(
    readonly kind: ModelErrorKind,
    message: string,
    http: { status?: number; retryAfterMs?: number } = {},
  ) {
    super(message);
    this.status = http.status;
    this.retryAfterMs = http.retryAfterMs;
  }

  /** The same request may succeed later. */
  get transient(): boolean {
    return TRANSIENT.includes(this.kind);
  }
}

const SUMMARIES: Record<ModelErrorKind, string> = {
  config: "is not set up",
  auth: "refused the credentials",
  quota: "has no quota left",
  bad_request: "refused the request",
  context_overflow: "was sent more than its context window holds",
  rate_limit: "is rate limited",
  server: "failed",
  network: "could not be reached",
  timeout: "did not answer in time",
  broken_reply: "sent a broken reply",
};

const OVERFLOW =
  /context[_ ](length|window|size)|(prompt|input) is too long|too many (input )?tokens(?!, please wait)|maximum number of tokens|exceeded model token limit|range of input length|maximum prompt length|reduce the length of the messages/i;
const QUOTA =
  /insufficient[_ ](quota|balance)|credit balance|usage_limit_reached|arrearage|(free|hour|week|month) allocated quota/i;
/** DashScope reports its limit of tokens a minute with OpenAI's code for an empty account. */
const TOKENS_A_MINUTE = /error-code#token-limit|(?<!(free|hour|week|month) )allocated quota exceeded/i;
const MAX_DETAIL = 500;

/** The fields of the SDK's errors and of the error events in a stream. */
interface Failure {
  name?: string;
  message?: string;
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
  url?: string;
  error?: { message?: string };
}

function kindOf(
  { name, statusCode: status, url }: Failure,
  text: string,
  dashScope: boolean,
): ModelErrorKind {
  const throttled = TOKENS_A_MINUTE.test(text) || (dashScope && /exceeded your current quota/i.test(text));
  if (status === 429 && throttled) return "rate_limit";
  if (status === 402 || QUOTA.test(text)) return "quota";
  if (status === 429) return "rate_limit";
  if (status === 413 || OVERFLOW.test(text)) return "context_overflow";
  if (status === 401 || status === 403) return "auth";
  if (status === 408) return "timeout";
  if (status !== undefined && status >= 300)
    return status >= 500 || status === 409 ? "server" : "bad_request";
  if (name?.startsWith("AI_Load") || text.includes("requires AWS credentials")) return "config";
  if (name === "AI_InvalidArgumentError" || name === "AI_UnsupportedFunctionalityError") return "bad_request";
  return status === undefined && url ? "network" : "broken_reply";
}

function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const after = headers["retry-after"] ?? "";
  const candidates = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after) - Date.now(),
  ];
  return candidates.find((ms) => ms >= 0);
}

export const refusesTemperature = ({ kind, message }: ModelError): boolean =>
  kind === "bad_request" &&
  /temperature/i.test(message) &&
  /support|deprecated|only .{1,20} allowed/i.test(message);

/** Says in one line what went wrong. Providers echo keys in errors, so `secrets` are cut out. */
export function describeFailure(
  cause: unknown,
  who: string,
  secrets: readonly string[],
  dashScope = false,
): ModelError {
  if (cause instanceof ModelError) return cause;
  const failure: Failure = typeof cause === "object" && cause !== null ? cause : { message: String(cause) };
  const said = failure.error?.message ?? (failure.message || failure.responseBody) ?? "";
  const kind = kindOf(failure, `${said} ${failure.responseBody ?? ""}`, dashScope);
  const detail = scrub(said, secrets, "[redacted]");
  const status = failure.statusCode && failure.statusCode >= 300 ? failure.statusCode : undefined;
  return new ModelError(
    kind,
    `${who} ${SUMMARIES[kind]}${status ? ` (HTTP ${status})` : ""}: ${detail.replace(/\s+/g, " ").slice(0, MAX_DETAIL)}`,
    { status, retryAfterMs: retryAfterMs(failure.responseHeaders) },
  );
}
