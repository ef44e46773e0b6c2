import { accessToken } from "../../common/access-token.js";
import { type Call, download, type HttpReply, rateLimited, refusal, request } from "../../common/http.js";
import type { ConfigOf } from "../../config.js";
import { SetupError } from "../../contract.js";

const ROOTS = { feishu: "https://open.feishu.cn", lark: "https://open.larksuite.com" };
/** Both come with HTTP 400 too. */
const RATE_LIMITS = new Set([99991400, 230020]);
const STALE_TOKEN = 99991663;
const BAD_CREDENTIALS = new Set([10003, 10014, 10015]);

interface Result {
  code: number;
  msg: string;
  data: { message_id?: string; reaction_id?: string; image_key?: string; file_key?: string };
  bot: { open_id: string };
  tenant_access_token: string;
  expire: number;
}

function checked({ status, headers, body }: HttpReply<Result>): Partial<Result> {
  const { code = -1, msg } = body;
  if (status === 429 || RATE_LIMITS.has(code)) throw rateLimited(headers, "x-ogw-ratelimit-reset");
  if (BAD_CREDENTIALS.has(code)) throw new SetupError(`appId or appSecret was refused: ${msg}`);
  if (code !== 0) throw new Error(refusal(status, body.code, msg));
  return body;
}

/** The SDK's own REST client has no timeout, and hides the code of a rate limit. */
export function feishuApi({ appId, appSecret, domain, apiRoot: root = ROOTS[domain] }: ConfigOf<"feishu">) {
  const token = accessToken(async () => {
    const json = { app_id: appId, app_secret: appSecret };
    const body = checked(await request(`${root}/open-apis/auth/v3/tenant_access_token/internal`, { json }));
    return { token: body.tenant_access_token ?? "", seconds: body.expire ?? 0 };
  });
  const bearer = (value: string) => ({ authorization: `Bearer ${value}` });
  return {
    root,
    call: (path: string, call: Call) =>
      token
        .use(
          (value) => request<Result>(`${root}/open-apis/${path}`, { ...call, headers: bearer(value) }),
          ({ body }) => body.code === STALE_TOKEN,
        )
        .then(checked),
    download: async (path: string) => download(`${root}/open-apis/${path}`, bearer(await token.get())),
  };
}
