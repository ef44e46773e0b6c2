import { accessToken } from "../../common/access-token.js";
import { formOf, type HttpReply, rateLimited, refusal, request } from "../../common/http.js";
import type { ConfigOf } from "../../config.js";
import { type Media, SetupError } from "../../contract.js";

/** The newer API names its errors; the older one and the webhooks number them. */
const RATE_LIMIT = /QpsLimit|too\.?fast|^too\.many\.|^(130101|410100|90018|90006|90005)$/i;

interface Result {
  code: string;
  message: string;
  errcode: number;
  errmsg: string;
  accessToken: string;
  expireIn: number;
  endpoint: string;
  ticket: string;
  downloadUrl: string;
  media_id: string;
  flowControlledStaffIdList: string[];
  invalidStaffIdList: string[];
}

export function checked({ ok, status, headers, body }: HttpReply<Result>): Partial<Result> {
  const code = body.errcode || body.code;
  if (status === 429 || RATE_LIMIT.test(String(code)) || body.flowControlledStaffIdList?.length) {
    throw rateLimited(headers);
  }
  if (body.invalidStaffIdList?.length) throw new Error("there is no such member");
  if (!ok || body.errcode) throw new Error(refusal(status, code, body.message ?? body.errmsg));
  return body;
}

export function dingtalkApi({ clientId, clientSecret, apiRoot, uploadRoot }: ConfigOf<"dingtalk">) {
  async function signIn(path: string, json: object, signal?: AbortSignal) {
    const answer = await request<Result>(`${apiRoot}/v1.0/${path}`, {
      json,
      signal,
      headers: { accept: "application/json" },
    });
    if (answer.status === 401 || answer.body.code === "invalidClientIdOrSecret") {
      throw new SetupError("clientId or clientSecret was refused");
    }
    return checked(answer);
  }
  const token = accessToken(async () => {
    const body = await signIn("oauth2/accessToken", { appKey: clientId, appSecret: clientSecret });
    return { token: body.accessToken ?? "", seconds: body.expireIn ?? 0 };
  });

  return {
    async socketUrl(topic: string, signal: AbortSignal): Promise<string> {
      const json = { clientId, clientSecret, subscriptions: [{ type: "CALLBACK", topic }] };
      const { endpoint, ticket = "" } = await signIn("gateway/connections/open", json, signal);
      return `${endpoint}?ticket=${encodeURIComponent(ticket)}`;
    },
    robot: (path: string, json: object) =>
      token
        .use(
          (value) =>
            request<Result>(`${apiRoot}/v1.0/robot/${path}`, {
              json: { robotCode: clientId, ...json },
              headers: { "x-acs-dingtalk-access-token": value },
            }),
          ({ body }) => body.code === "InvalidAuthentication",
        )
        .then(checked),
    async upload(type: string, media: Media) {
      const url = `${uploadRoot}/media/upload?access_token=${await token.get()}&type=${type}`;
      return checked(await request(url, { body: formOf({ type }, "media", media) })).media_id;
    },
  };
}
