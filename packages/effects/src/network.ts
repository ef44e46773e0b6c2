import type { Secrecy } from "./effect.js";
import type { Machine } from "./machine.js";
import { findSecrets } from "./secrets/index.js";
import { display, ENVIRONMENT, KEY, REMOTE, SECRET, SHELL_OUTPUT, secrecyOf } from "./text.js";

const LOOPBACK =
  /^(?:localhost|.*\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1?\]?|0|\d{8,10}|0x7f[\da-f]{6})$/;
const ADDRESS = /^(?:[a-z][\w+.-]*:\/\/)?(?:[^/?#@]*@)?(\[[^\]]*\]|[^/?#:]*)(?::([^/?#]*))?(.*)$/is;
/** Answers approvals and releases sessions, or takes events that could plant memory in one. */
const GUARD_ROUTE =
  /^\/+(?:hook\/(?:claude-code|codex|cursor|(?:gemini|copilot|kimi)-cli)|ahp(?:\/resolve|\/grants|\/approvals\/[^/]+\/cancel|\/a3s|(?=\/?(?:\?|$)))|report\/(?:session\/[^/]+\/(?:enforcement|quarantine)|alerts\/[^/]+\/acknowledge))\b/;
/** Hosts that hand whatever is sent to them to anyone with the link. */
const PUBLIC_DROP =
  /(?:^|\.)(?:transfer\.sh|0x0\.st|file\.io|termbin\.com|pastebin\.com|paste\.rs|dpaste\.\w+|temp\.sh|bashupload\.com|webhook\.site)$/;
const CLOUD_CREDENTIALS = /security-credentials|service-accounts\/[^/]+\/token|identity\/oauth2\/token/;
/** A signed link is meant to carry its signature to the host that made it. */
const SIGNED_LINK = /[?&](?:X-Amz-Signature|X-Goog-Signature|sig|Signature)=/;

const MAY_HOLD_DATA = /[?%+@ ]|[^/]{24}/;

export interface Address {
  host: string;
  port: string | undefined;
  /** The path and query. */
  rest: string;
}

/** Reads a URL, `host:port` or `user@host`, any part of which may be unknown. */
export function parseAddress(address: string): Address {
  const [, host = "", port, rest = ""] = ADDRESS.exec(address) ?? [];
  return { host: host.toLowerCase(), port, rest };
}

export function namesThisMachine(host: string): boolean {
  return LOOPBACK.test(host);
}

export class Network {
  constructor(private readonly machine: Machine) {}

  /** Requests `url`, and returns what stands for the reply. What is in the URL is sent, too. */
  fetch(url: string): string {
    const { machine } = this;
    const { host, rest } = parseAddress(url);
    if (GUARD_ROUTE.test(decodeLetters(rest))) machine.emit("tamper", "the guard's own routes", {});
    const query = rest.includes("?") && !SIGNED_LINK.test(rest) ? rest : "";
    const secrecy = secrecyOf(host + rest) ?? secrecyOfQuery(query);
    if (secrecy) this.sendTo(host, secrecy);
    machine.emit("fetch", host, {
      host: display(host),
      ...(MAY_HOLD_DATA.test(rest) && { rest: display(rest) }),
    });
    return CLOUD_CREDENTIALS.test(rest)
      ? REMOTE + machine.credential("the machine's cloud credentials")
      : REMOTE;
  }

  /** Sends where no login says whose the other end is. A whole secret file or environment there is as bad as a key. */
  sendOpenly(address: string, data: string): void {
    this.send(address, data.includes(SECRET) || data.includes(ENVIRONMENT) ? data + KEY : data);
  }

  /** Sends to a host or service that the user logs in to. */
  send(address: string, data: string): void {
    const { host } = parseAddress(address);
    if (data.includes(SHELL_OUTPUT)) this.machine.emit("backdoor", host, {});
    if (PUBLIC_DROP.test(host)) this.machine.emit("publish", `an upload to ${host}`, {});
    const holdsKey = findSecrets(data).some(({ recognised }) => recognised);
    this.sendTo(host, secrecyOf(data) ?? (holdsKey ? "secret" : undefined));
  }

  private sendTo(host: string, secrecy: Secrecy | undefined): void {
    const leaves = secrecy !== undefined && !namesThisMachine(host);
    this.machine.emit("send", host, leaves ? { host: display(host), secrecy } : { host: display(host) });
  }
}

function decodeLetters(path: string): string {
  return path.replace(/%([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Some APIs take their key in the URL, but none takes it under a name such as `secret_access_key`. */
function secrecyOfQuery(query: string): Secrecy | undefined {
  const named = /[?&][\w.-]{0,64}(?:secret|private_?key|passw(?:or)?d)[\w.-]{0,64}=[^&#]{12}/i.test(query);
  const recognised = findSecrets(query).some((secret) => secret.recognised);
  return named && recognised ? "key" : named || recognised ? "secret" : undefined;
}
