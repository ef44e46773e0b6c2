import { randomInt } from "node:crypto";
import { refusal, request } from "../../common/http.js";
import { RateLimited } from "../../contract.js";

const STALE_TOKEN = -14;
const TOO_MANY_UNANSWERED = -2;

/** The release of Tencent's own client whose protocol this one speaks. */
const PROTOCOL = { version: "2.4.9", packed: String(0x02_04_09) };

/** Tencent's own client keeps the login, and rests for this long. */
const STALE_PAUSE_MS = 60 * 60_000;

export class StaleToken extends RateLimited {
  override message = "WeChat refused the login. It is kept, and tried again in an hour";

  constructor() {
    super(STALE_PAUSE_MS);
  }
}

/** The bot has sent all that it may until the person writes again. */
export class Unanswered extends RateLimited {}

export class Refused extends Error {}

export interface Login {
  token?: string;
  baseUrl: string;
}

/** Calls the iLink API: a GET without `json`. */
export async function ilink<Body>(
  { token, baseUrl }: Login,
  path: string,
  json?: object,
  signal?: AbortSignal,
) {
  const { ok, status, body } = await request<Body & { ret: number; errcode: number; errmsg: string }>(
    `${baseUrl}/ilink/bot/${path}`,
    {
      signal,
      json: json && { ...json, base_info: { channel_version: PROTOCOL.version, bot_agent: "ClawSentry/1" } },
      headers: {
        "ilink-app-id": "bot",
        "ilink-app-clientversion": PROTOCOL.packed,
        "x-wechat-uin": btoa(String(randomInt(2 ** 32))),
        authorizationtype: "ilink_bot_token",
        ...(token && { authorization: `Bearer ${token}` }),
      },
    },
  );
  const code = body.errcode || body.ret;
  if (code === STALE_TOKEN) throw new StaleToken();
  if (code === TOO_MANY_UNANSWERED) throw new Unanswered();
  if (status === 429) throw new RateLimited();
  if (code || !ok) throw new (code ? Refused : Error)(refusal(status, code, body.errmsg));
  return body;
}
