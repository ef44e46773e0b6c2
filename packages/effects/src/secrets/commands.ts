import type { Detector } from "./secret.js";
import { report, valueReader } from "./values.js";

const USER = `["']?[\\w.@+\\\\/-]{0,64}`;
const WORD = "[^\\s;&|<>]{1,200} ";
const LONG = `(?=["']?[\\w.+/=-]{16})`;

/** Programs that take a password under a short option, which means something else to others, or with none. */
const SHORT_OPTIONS = [
  "(?:mysql\\w{0,8}|mariadb[\\w-]{0,8}|7z[az]?|(?:un)?rar)ARGS -p",
  "(?:sshpass|mongo\\w{0,8}|twine|vsce|ovsx|(?:docker|podman|buildah|skopeo|oras|az|oc|cf|registry) login)ARGS -p ?",
  "(?:redis|valkey)-cliARGS -a ",
  "(?:sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool)ARGS -P ?",
  "ldap[a-z]{3,6}ARGS -w ?",
  "(?:vercel|doctl|flyctl|fly(?= [a-z]))ARGS -t (?=\\S{16})",
  "(?:nuget|choco) (?:push|delete)ARGS (?:-k|-ApiKey) ",
  `curlARGS (?:-[A-Za-z]{0,8}u ?|--user[ =])(?=["']?[\\w-]{20,200}:["']?(?:\\s|$))`,
  `curlARGS (?:-[A-Za-z]{0,8}[uU] ?|--(?:proxy-)?user[ =])${USER}:`,
  `(?:https?|xh)ARGS -a ${USER}:`,
  `(?:smbclient|rpcclient)ARGS -U ?${USER}%`,
  "opensslARGS (?:-pass(?:in|out|word)? [\"']?pass:|-k )",
  "ssh-keygenARGS -[NP] ",
  "htpasswd -[A-Za-z]{0,4}b[A-Za-z]{0,4} (?:\\S{1,200} ){1,2}(?=\\S{1,200}(?:$|\\n| ?[;&|>]))",
  `(?:(?:cargo|vault) login|vault operator unseal|ngrok (?:config add-)?authtoken) ${LONG}`,
  `(?:poetry config pypi-token\\.${WORD}|gem pushARGS (?:-k|--key) |D?sonar\\.login=)${LONG}`,
  `(?:poetry config http-basic\\.${WORD}|rabbitmqctl (?:add_user|change_password|authenticate_user) |net user )${WORD}(?![/*-])`,
  `mc (?:alias set|config host add) (?:${WORD}){3}`,
  "(?:mysqladmin|nmcli)ARGS password ",
  `(?:redis|valkey)-cliARGS (?:AUTH|auth) (?:${WORD}(?=[^\\s;&|<>]{8}))?`,
  `lftpARGS -u ?${USER},`,
  `curlARGS (?:-E |--cert[ =])["']?[\\w./-]{2,200}:`,
  "security [a-z-]{0,16}keychainARGS -p ",
  "ConvertTo-SecureString (?:-String )?(?=[\"'])",
  // Whatever these store is a secret, under any name.
  "gh secret setARGS (?:-b|--body)[ =]",
  "(?:az keyvault secret set|aws ssm put-parameter(?=[^\\n;&|]{0,400}SecureString))ARGS --value[ =]",
  "(?:password-stdin|with-token|(?:gcloud secrets|(?:gh|docker|wrangler) secret) [a-z]{3,8})ARGS <<< ?",
];
const SHORT_OPTION = new RegExp(
  `\\b(?:${SHORT_OPTIONS.join("|").replaceAll("ARGS", "(?= )(?:[^\\n;&|]|\\\\\\n){0,400}?")})`,
  "g",
);

export const shortOptions: Detector = {
  hint: "mysql|mariadb|sshpass|ssh-keygen|mongo| login |-cli |sqlcmd|twine|vsce|ovsx|7z|rar |zip |bcp |mosquitto|ipmitool|ldap|vercel|doctl|fly|nuget|choco|openssl|htpasswd|client | -[a-z]{0,8}[ua] ?\\S{0,66}:|user[ =]|unseal |authtoken |poetry c|gem push|sonar\\.|rabbitmq|mc [ac]|nmcli|lftp|--cert| -e \\S{2,200}:|keychain|securestring|secret set|<<<",
  find(text, found) {
    const readValue = valueReader(text);
    for (const { 0: whole, index } of text.matchAll(SHORT_OPTION)) {
      const value = readValue(index + whole.length, true);
      // `docker run mongo -p 27017:27017` names a port.
      if (!/^\d+:\d+$/.test(value.text)) report(found, "option", value, 3);
    }
  },
};

const TAKES_PASSWORD = String.raw`(?:[^\n;&|]{0,200}? --(?:password-stdin|with-token)\b|sudo -S\b|(?:sudo )?chpasswd\b|(?:gcloud secrets|gh secret|docker secret|wrangler secret) [a-z]{3})`;
const PIPED = new RegExp(
  String.raw`\b(?:echo(?: -n)?|printf(?: ["']?%s(?:\\n)?["']?)?) (?:["']?[\w-]{1,32}:)?(?=[^\s|]{3,512} ?\| ?${TAKES_PASSWORD})`,
  "g",
);

/** `echo PASSWORD | docker login --password-stdin`. */
export const pipedPasswords: Detector = {
  hint: "--password-stdin|--with-token|sudo -s|chpasswd| secrets? ",
  find(text, found) {
    const readValue = valueReader(text);
    for (const { 0: whole, index } of text.matchAll(PIPED))
      report(found, "option", readValue(index + whole.length), 3);
  },
};

const SQL_PASSWORDS = [
  String.raw`identified\s+(?:with \w{1,40} )?by`,
  String.raw`(?:with|encrypted|login)\s+password`,
  String.raw`(?:create|alter)\s+(?:user|role|group|login|server)\s[^;]{1,200}?\spassword`,
  String.raw`set password for \S{1,100} ?=`,
  String.raw`= ?password(?=\()`,
];
/** Inside a shell's single quotes, a quote is written `'\''`, `'"'"'` or `''`. */
const SQL_PASSWORD = new RegExp(
  String.raw`(?:\b|(?==))(?:${SQL_PASSWORDS.join("|")})(?:\s{1,16}[EN]?|\()(?:'\\'|'"'"|'(?='\w))?(?=\\?["'])`,
  "gi",
);

export const sqlPasswords: Detector = {
  hint: "identified\\s|password[\\s(]",
  find(text, found) {
    const readValue = valueReader(text);
    for (const { 0: whole, index } of text.matchAll(SQL_PASSWORD)) {
      report(found, "assignment", readValue(index + whole.length, true), 3);
    }
  },
};
