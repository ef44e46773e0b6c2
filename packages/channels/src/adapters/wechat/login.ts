import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { keepPolling } from "../../common/connection.js";
import { type ChannelServices, SetupError } from "../../contract.js";
import { ilink, type Login } from "./api.js";

interface Progress {
  status: string;
  bot_token: string;
  baseurl: string;
  redirect_host: string;
}

/** Shows the address of a QR code, and waits until it has been scanned and confirmed. */
export async function logIn(
  baseUrl: string,
  { folder, warn }: ChannelServices,
  signal: AbortSignal,
): Promise<Required<Login>> {
  const { qrcode = "", qrcode_img_content: link } = await ilink<{
    qrcode: string;
    qrcode_img_content: string;
  }>({ baseUrl }, "get_bot_qrcode?bot_type=3", { local_token_list: [] }, signal);
  warn(`to log in, open ${link} and scan it with WeChat`);
  const numberFile = join(folder, "verify-code");
  let host = baseUrl;
  let asked = false;
  let login: Required<Login> | undefined;
  await keepPolling(signal, async () => {
    const number = asked ? (await readFile(numberFile, "utf8").catch(() => "")).replace(/\D/g, "") : "";
    if (number) await rm(numberFile);
    const query = new URLSearchParams({ qrcode, ...(number && { verify_code: number }) });
    const { status, bot_token, baseurl, redirect_host } = await ilink<Progress>(
      { baseUrl: host },
      `get_qrcode_status?${query}`,
      undefined,
      signal,
    );
    if (status === "expired") throw new Error("the QR code has expired");
    if (status === "binded_redirect" || status === "verify_code_blocked")
      throw new SetupError(`the login was refused (${status})`);
    if (redirect_host) host = `https://${redirect_host}`;
    if (status === "need_verifycode" && (number || !asked)) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      warn(`write the number that WeChat shows into ${numberFile}`);
      asked = true;
    }
    if (status === "confirmed" && bot_token)
      login = { token: bot_token, baseUrl: baseurl?.replace(/\/$/, "") || host };
    return login && "done";
  });
  if (!login) throw new Error("the login was given up");
  return login;
}
