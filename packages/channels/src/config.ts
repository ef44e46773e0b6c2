import * as v from "valibot";

const text = v.pipe(v.string(), v.trim(), v.nonEmpty("is empty"));
const flag = (fallback: boolean) => v.optional(v.boolean(), fallback);
const port = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65_535));

function address(scheme: "http" | "ws") {
  const message = `expected an address that starts with ${scheme}:// or ${scheme}s://`;
  return v.pipe(
    text,
    v.check((url) => URL.canParse(url) && new RegExp(`^${scheme}s?:$`).test(new URL(url).protocol), message),
    v.transform((url) => url.replace(/\/+$/, "")),
  );
}
const service = (fallback: string) =>
  v.optional(address(fallback.startsWith("ws") ? "ws" : "http"), fallback);

const id = v.pipe(
  v.union([v.string(), v.number()]),
  v.check(
    (value) => typeof value === "string" || Number.isSafeInteger(value),
    "put this id in quotes: as a number it loses digits",
  ),
  v.transform(String),
  text,
);

const asPhoneNumber = (value: string) => (/^[\d\s()+-]+$/.test(value) ? value.replace(/\D/g, "") : value);

function accessEntries({
  pairing = true,
  allowFrom = [] as string[],
  normalize = (value: string) => value,
} = {}) {
  const sender = v.pipe(id, v.transform(normalize));
  return {
    enabled: flag(false),
    /** Sender ids, or `*` for anyone. */
    allowFrom: v.optional(v.array(sender), allowFrom),
    /** Those who may answer approvals. They may also talk to the agent. */
    operators: v.optional(v.array(v.pipe(sender, v.notValue("*", "an operator must be named by id"))), []),
    /** Those who have the owner's rights in the agent without answering approvals. They may also talk to it. */
    owners: v.optional(v.array(v.pipe(sender, v.notValue("*", "an owner must be named by id"))), []),
    /** Where approvals go. By default, to each operator directly. */
    approvalChat: v.optional(sender),
    groupPolicy: v.optional(v.picklist(["mention", "open"]), "mention"),
    pairing: flag(pairing),
    streaming: flag(true),
  };
}

/** A section that is not enabled may be incomplete, and parses to undefined. */
function section<Entries extends v.ObjectEntries>(entries: Entries, access = accessEntries()) {
  const complete = v.object({ ...access, ...entries });
  const schema: v.GenericSchema = v.pipe(
    v.partial(complete) as v.GenericSchema<unknown, { enabled?: boolean }>,
    v.transform((config): unknown => (config.enabled ? config : undefined)),
    v.optional(complete as v.GenericSchema),
  );
  return v.optional(schema as v.GenericSchema<unknown, v.InferOutput<typeof complete> | undefined>);
}

const onebot = section({ wsUrl: service("ws://127.0.0.1:3001"), accessToken: text });
const wechat = section({
  token: v.optional(text),
  baseUrl: service("https://ilinkai.weixin.qq.com"),
  cdnBaseUrl: service("https://novac2c.cdn.weixin.qq.com/c2c"),
});

const sections = v.object({
  telegram: section({ token: text, apiRoot: service("https://api.telegram.org") }),
  discord: section({ token: text, apiRoot: service("https://discord.com/api") }),
  slack: section({ botToken: text, appToken: text, apiRoot: service("https://slack.com/api") }),
  feishu: section({
    appId: v.pipe(text, v.regex(/^cli_[0-9a-f]{16}$/i, "expected cli_ and 16 hexadecimal digits")),
    appSecret: text,
    domain: v.optional(v.pipe(text, v.toLowerCase(), v.picklist(["feishu", "lark"])), "feishu"),
    apiRoot: v.optional(address("http")),
  }),
  dingtalk: section({
    clientId: text,
    clientSecret: text,
    apiRoot: service("https://api.dingtalk.com"),
    uploadRoot: service("https://oapi.dingtalk.com"),
  }),
  wecom: section({ botId: text, secret: text, wsUrl: service("wss://openws.work.weixin.qq.com") }),
  wechat,
  weixin: wechat,
  qq: section({
    appId: id,
    secret: text,
    apiRoot: service("https://api.sgroup.qq.com"),
    tokenUrl: service("https://bots.qq.com/app/getAppAccessToken"),
  }),
  onebot,
  napcat: onebot,
  snowluma: onebot,
  // These two are often a person's own account, which must not answer strangers.
  whatsapp: section(
    {
      phoneNumber: v.pipe(
        id,
        v.transform(asPhoneNumber),
        v.digits("expected a phone number with its country code"),
      ),
      wsUrl: v.optional(address("ws")),
    },
    accessEntries({ pairing: false, normalize: asPhoneNumber }),
  ),
  email: section(
    {
      imapHost: text,
      imapPort: v.optional(port, 993),
      imapUsername: text,
      imapPassword: v.string(),
      imapMailbox: v.optional(text, "INBOX"),
      imapUseSsl: v.optional(v.boolean()),
      smtpHost: text,
      smtpPort: v.optional(port, 587),
      smtpUsername: v.optional(text),
      smtpPassword: v.optional(v.string()),
      smtpUseSsl: v.optional(v.boolean()),
      fromAddress: v.pipe(text, v.toLowerCase(), v.rfcEmail("expected an email address")),
      /** The name that the receiving server puts first in its `Authentication-Results` header. */
      authservId: v.pipe(text, v.toLowerCase()),
    },
    accessEntries({ pairing: false, normalize: (value) => value.toLowerCase() }),
  ),
  matrix: section({ homeserver: address("http"), accessToken: text }),
  websocket: section(
    {
      host: v.optional(text, "127.0.0.1"),
      port: v.optional(port, 8765),
      /** Each sender id's secret token. */
      tokens: v.pipe(
        v.record(
          v.pipe(text, v.regex(/^(?!group:)/, "a sender id cannot start with group:")),
          v.pipe(text, v.minLength(16, "a token needs at least 16 characters")),
        ),
        v.check(
          (tokens) => new Set(Object.values(tokens)).size === Object.keys(tokens).length,
          "two senders share a token",
        ),
      ),
      /** Group chats, each with its members' sender ids. */
      rooms: v.optional(v.record(text, v.array(id)), {}),
    },
    // Whoever holds a token was let in by the config.
    accessEntries({ allowFrom: ["*"] }),
  ),
});

export type ChannelsConfig = v.InferOutput<typeof sections>;
export type ChannelName = keyof ChannelsConfig;
export type ConfigOf<Name extends ChannelName> = NonNullable<ChannelsConfig[Name]>;
export type Access = v.InferOutput<v.ObjectSchema<ReturnType<typeof accessEntries>, undefined>>;

export type Roles = Partial<Pick<Access, "allowFrom" | "operators" | "owners">>;

/** The owners are those named as such or as operators. Where there are none, it is the only id in `allowFrom`. */
export function ownersOf({ allowFrom = [], operators = [], owners = [] }: Roles): string[] {
  const named = [...new Set([...operators, ...owners])];
  const allowed = [...new Set(allowFrom)].filter((id) => id !== "*");
  return named.length === 0 && allowed.length === 1 ? allowed : named;
}

/** The `channels` key of a config file. Only the enabled sections have a value in its output. */
export const channelsSchema: v.GenericSchema<unknown, ChannelsConfig> = v.optional(sections, {});

/** A file that holds nothing else. */
export const channelsFileSchema = v.object({ channels: channelsSchema });
