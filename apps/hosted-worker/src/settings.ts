import {
  choice,
  integer,
  loadSettings,
  secret,
  text,
  unreadVariables,
  url,
} from "@clawsentry/cli/src/settings/index";

const GROUPS = [
  {
    title: "Hosted worker",
    settings: {
      SAGASMITH_WORKER_SERVICE_TOKEN: text("", "The supervisor's bearer token.", { secret: true }),
      CS_PRESET: choice(["low", "medium", "high", "strict"], undefined, "The embedded engine's preset."),
      CS_GATEWAY_URL: url(undefined, "A gateway that judges calls in place of the embedded engine."),
      CS_AUTH_TOKEN: secret("That gateway's token."),
      CS_APPROVAL_WAIT_S: integer(120, "How long a call may wait there for an operator.", { max: 900 }),
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: url(undefined, "Where traces go."),
      OTEL_EXPORTER_OTLP_ENDPOINT: url(undefined, "The same, without /v1/traces."),
      OTEL_SERVICE_NAME: text(undefined, "The service's name in traces."),
      LANGFUSE_PUBLIC_KEY: secret("With the secret key, sends traces to Langfuse."),
      LANGFUSE_SECRET_KEY: secret("With the public key, sends traces to Langfuse."),
      LANGFUSE_BASE_URL: url("https://cloud.langfuse.com", "Langfuse's address.", {
        aliases: ["LANGFUSE_HOST"],
      }),
    },
  },
] as const;

export function readSettings(variables: Record<string, string | undefined>) {
  const sources = [{ name: "environment", variables }];
  return { settings: loadSettings(GROUPS, sources).values, unread: unreadVariables(GROUPS, sources, /^CS_/) };
}

export type Settings = ReturnType<typeof readSettings>["settings"];
