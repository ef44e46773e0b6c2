import { choice, decimal, flag, integer, list, secret, text, url } from "../settings/index.js";

export const gatewaySettings = {
  title: "Gateway",
  settings: {
    CS_HTTP_HOST: text("127.0.0.1", "The address to listen on. Any but loopback needs `CS_AUTH_TOKEN`."),
    CS_HTTP_PORT: integer(8080, "The port to listen on; 0 picks a free one.", { max: 65535 }),
    CS_AUTH_TOKEN: secret("The agents' token. It asks for decisions and reads reports, but cannot approve."),
    CS_OPERATOR_TOKEN: secret("The token that approves, releases and acknowledges. Keep it from agents.", {
      otherwise: "generated into the state directory",
    }),
    CS_ALLOWED_HOSTS: list(undefined, "More host names that the gateway answers to, such as a proxy's."),
    CS_GATEWAY_URL: url(undefined, "Where commands find the gateway.", { otherwise: "the one running here" }),
    AHP_SSL_CERTFILE: text(undefined, "A PEM certificate chain. With the key, it turns on TLS."),
    AHP_SSL_KEYFILE: text(undefined, "The certificate's PEM private key."),
    CS_RATE_LIMIT_PER_MINUTE: integer(
      300,
      "Blocking events a minute for each session; 0 is no limit. With no gateway there is none unless this is set.",
    ),
    CS_MAX_CONNECTIONS: integer(4096, "Open connections on each listener. Past it, idle ones are closed.", {
      min: 8,
    }),
    CS_DRAIN_DELAY_S: decimal(
      0,
      "Seconds that a stopping gateway fails `/ready` but serves on, for a load balancer.",
    ),
    CS_METRICS_ENABLED: flag(true, "Serve Prometheus metrics at `/metrics`."),
    CS_METRICS_AUTH: flag(undefined, "Require a token for `/metrics`.", {
      otherwise: "true, except on loopback",
    }),
    CS_TEAM_POLICY: text(
      undefined,
      "The policy file that this gateway hands to its team's members, and follows itself.",
    ),
    CS_FRAMEWORK: text(undefined, "The agent that is guarded, such as `a3s-code`."),
    CS_ENABLED_FRAMEWORKS: list(undefined, "The agents that are guarded, when there are several."),
  },
};

export const stateSettings = {
  title: "State",
  settings: {
    CS_STATE_DIR: text(undefined, "The private folder for the socket, database and tokens.", {
      otherwise: "`$XDG_STATE_HOME/clawsentry`, else `~/.local/state/clawsentry`",
    }),
    CS_UDS_PATH: text(undefined, "The gateway's socket.", {
      otherwise: "`gateway.sock` in the state directory",
    }),
    CS_TRAJECTORY_DB_PATH: text(undefined, "The SQLite database.", {
      otherwise: "`clawsentry.db` in the state directory",
    }),
    CS_DATABASE_URL: secret("A `postgres://` URL. Gateways that share it act as one, and use no SQLite."),
    AHP_TRAJECTORY_RETENTION_SECONDS: integer(
      2_592_000,
      "How long records are kept; 0 is for ever. The resident judge deletes none unless this is set.",
    ),
    CS_RESIDENT_IDLE_S: decimal(1800, "Seconds without a call after which the resident judge leaves.", {
      min: 1,
    }),
  },
};

export const approvalSettings = {
  title: "Approvals",
  settings: {
    CS_DEFER_BRIDGE_ENABLED: flag(true, "Hold a deferred call while an operator is attached."),
    CS_DEFER_TIMEOUT_S: decimal(86_400, "Seconds that an approval stays open.", { min: 0.01 }),
    CS_DEFER_TIMEOUT_ACTION: choice(
      ["block", "allow"],
      "block",
      "An unanswered approval is always denied; `allow` is not supported.",
    ),
    CS_DEFER_MAX_PENDING: integer(1000, "Open approvals past which a defer is blocked; 0 is no limit."),
    CS_UNATTENDED: choice(
      ["off", "operator", "deny"],
      "off",
      "For a terminal that nobody watches: `operator` sends questions to the dashboard and chats, and `deny` refuses them with advice.",
    ),
    CS_CHANNELS_FILE: text(
      undefined,
      "A JSON file of chat channels, whose operators are sent each approval.",
    ),
  },
};
