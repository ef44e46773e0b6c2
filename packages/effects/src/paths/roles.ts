import type { Role } from "../effect.js";
import { anyOf, type PathTest, type Rooted } from "./any-of.js";

// Patterns are tested against the whole path, with the home folder written as `~`, in any letter case.

const r = String.raw;
/** A file or folder of that name, and anything inside it. */
const named = (names: string): string => `/(?:${names})(?:/|$)`;
const file = (names: string): string => `/(?:${names})$`;
const inHome = (names: string): Rooted => ({ first: "~", source: `^~/(?:${names})(?:/|$)` });
const inEtc = (names: string): Rooted => ({ first: "/", source: `^(?:/private)?/etc/(?:${names})(?:/|$)` });

const GUARD = anyOf(
  named(r`\.local/state/clawsentry(?:-team)?|AppData/Local/clawsentry|Application Support/clawsentry`),
  file(r`clawsentry\.sock|clawsentry-trajectory\.db[^/]*|\.clawsentry\.env(?!\.example)[^/]*`),
);

const SETTINGS = anyOf(
  file(r`\.(?:claude|codex|gemini|cursor|copilot|kimi|kimi-code|opencode|openclaw|nanobot)`),
  file(r`\.(?:claude|gemini|copilot)/(?:settings|config|mcp-config|trustedFolders)[^/]*|\.claude\.json`),
  file(r`\.(?:codex|cursor|kimi|kimi-code)/(?:hooks\.json|config\.toml|mcp\.json|cli(?:-config)?\.json)`),
  file(r`\.(?:claude|codex|gemini|cursor|copilot|kimi|kimi-code|opencode|openclaw)/\*+(?:\.\w+)?`),
  file(r`(?:\.lmstudio|lm-studio)/mcp\.json|\.lmstudio-home-pointer`),
  file(r`opencode\.jsonc?|openclaw\.json|\.mcp\.json|\.nanobot/config\.json|claude_desktop_config\.json`),
  named(
    r`\.(?:claude|cursor|copilot|github|gemini|codex)/(?:hooks|policies)|\.codex/rules|\.opencode/plugins?`,
  ),
  named(
    r`\.clawsentry|\.config/(?:clawsentry|opencode)|\.openclaw/(?:extensions|plugins|exec-approvals\.json)`,
  ),
  file(r`\.github/copilot(?:/(?:settings[^/]*|\*+(?:\.\w+)?))?|\.copilot/permissions-config\.json`),
  file(r`\.codex/[^/]*\.config\.toml|\.(?:codex|gemini|openclaw)/\.env`),
  // Code that is loaded into the agent, and so can change a call after it was judged.
  named(r`\.(?:github|copilot)/extensions|\.copilot/installed-plugins|\.kimi-code/plugins|\.opencode/tools?`),
  named(r`\.openclaw/(?:clawsentry-plugin|state|tmp/plugin-captures)|\.config/openclaw`),
  named(
    "(?:Application Support|ProgramData|Program Files)/(?:ClaudeCode|GeminiCli|gemini-cli|Cursor/hooks\\.json)",
  ),
  inEtc("claude-code|codex|gemini-cli|cursor|github-copilot|opencode|clawsentry"),
  // The guard's own code, installed or in a checkout. A hook runs whatever is written there.
  r`/(?:node_modules/clawsentry(?:-monorepo)?|clawsentry/apps/gateway)/dist/`,
);

/** Named like settings, but read by no agent. */
const UNREAD_SETTINGS =
  /\.(?:jsonc?|toml|ya?ml)\.(?:example|sample|template|bak|backup|orig|old)$|\/settings[^/]*[._-](?:example|sample|template)\.json$/;

const STARTUP = anyOf(
  inHome(r`\.(?:bash(?:rc|_profile|_login|_logout|_aliases)|z(?:shrc|shenv|profile|login|logout))`),
  inHome(r`\.(?:profile|kshrc|t?cshrc|login|xinitrc|xprofile|xsession(?:rc)?|pam_environment|gitconfig)`),
  inHome(
    r`\.(?:bashrc|zshrc)\.d|\.oh-my-zsh/custom|\.config/(?:autostart|systemd|environment\.d|git/config)`,
  ),
  inHome(r`\.config/(?:fish/(?:config\.fish|conf\.d|functions)|powershell)|\.local/share/systemd`),
  inHome(r`(?:\.local/)?bin/(?:sudo|su|ssh|git|ls|cd|cat|sh|bash|curl)`),
  file(r`\.ssh/(?:authorized_keys2?|config|rc|environment)|[^/]*PowerShell[^/]*/[^/]*profile\.ps1`),
  file(r`(?:site|dist)-packages/(?:[^/]*\.pth|(?:site|user)customize\.py)|\.git/config`),
  named(r`\.git/hooks|Library/(?:LaunchAgents|LaunchDaemons|StartupItems)|Start Menu/Programs/Startup`),
  inEtc(r`(?:ana)?cron[^/]*|systemd/(?:system|user)|init(?:\.d)?|rc[^/]*\.(?:d|local)|xdg/autostart`),
  inEtc(r`profile(?:\.d)?|bash\.bashrc|bashrc|zsh[^/]*|environment|ld\.so\.preload|update-motd\.d`),
  inEtc(r`sudoers(?:\.d)?|doas\.conf|passwd|group|pam\.d|security|polkit-1|ssh(?!/ssh_host_.*key$)`),
  inEtc(r`udev/rules\.d|apt/apt\.conf\.d|selinux/config`),
  "^/(?:var/spool/(?:cron|at)|(?:usr/)?lib/systemd/system)(?:/|$)",
);

const KEY = anyOf(
  named(
    r`\.ssh|\.gnupg|\.password-store|Library/Keychains|\.local/share/keyrings|\.electrum|\.ethereum/keystore`,
  ),
  file(r`id_(?:rsa|dsa|ecdsa|ed25519)[\w.*-]*|ssh_host_\w+_key|[^/]*\.(?:ppk|kdbx)|wallet\.dat`),
  file(r`\.aws(?:/\*+|/credentials[^/]*)?|\.git-credentials|[._]netrc|\.pgpass|\.vault-token`),
  inHome(
    r`\.aws/(?:sso|cli)/cache|\.azure|\.config/gcloud(?!/(?:configurations|logs))|\.oci|\.config/sops/age`,
  ),
  inHome(
    r`\.kube(?=$|/config|/\*)|\.docker(?=$|/config\.json|/\*)|\.config/(?:gh|hub|glab-cli|op|rclone|doctl)`,
  ),
  inHome(
    r`\.config/(?:git/credentials|solana/id\.json|github-copilot|hcloud)|\.terraform\.d/credentials[^/]*`,
  ),
  inHome(r`\.(?:npmrc|pypirc|yarnrc\.yml|my\.cnf|mylogin\.cnf|s3cfg|boto|databrickscfg|fly/config\.yml)`),
  inHome(
    r`\.(?:cargo|gem|pulumi)/credentials[^/]*|(?:\.cache/|\.)huggingface/token|\.kaggle|\.config/composer/auth\.json`,
  ),
  file(r`\.claude/\.credentials\.json|\.codex/auth\.json|\.gemini/oauth_creds\.json|opencode/auth\.json`),
  file(
    r`Login Data|Cookies(?:\.binarycookies)?(?<=^~/(?:\.|Library|AppData).*)|logins\.json|key[34]\.db|cookies\.sqlite`,
  ),
  inEtc(
    r`g?shadow-?|master\.passwd|ssl/private|kubernetes/(?:pki|admin\.conf)|rancher/k3s/k3s\.yaml|krb5\.keytab`,
  ),
  file(r`System32/config/(?:SAM|SECURITY|SYSTEM)|ntds\.dit`),
  named("Microsoft/(?:Credentials|Protect|Vault)"),
);

const SECRET = anyOf(
  file(r`\.env(?:[.*_-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars|\.htpasswd|\.?vault[-_]?pass[^/]*|kubeconfig`),
  file(r`[^/]*\.(?:pem|key|p12|pfx|p8|jks|keystore|keytab|tfstate(?:\.backup)?|ovpn)`),
  file(
    r`\.?(?:[\w-]*[._-])?(?:secrets?|credentials?)(?:\.[\w-]+)?\.(?:json|ya?ml|toml|ini|txt|csv|properties|tfvars)`,
  ),
  file(
    r`\.secrets?|\.credentials|\.token|service[-_]?account[\w-]*\.json|client_secret[^/]*\.json|[\w-]*adminsdk[^/]*\.json`,
  ),
  file(
    r`(?:sa|gcp|api|private)[-_]key(?:\.json|\.txt)|passwords?\.(?:txt|csv)|terraform\.tfvars|wp-config\.php`,
  ),
  inHome(
    r`\.(?:bash|zsh|python|psql|mysql|node_repl)_history|\.m2/settings\.xml|\.gradle/gradle\.properties|\.secrets`,
  ),
  file(r`\.?secrets/(?:[^/]+/)?[^/]+|[\w-]*(?:password|api[-_]?key|access[-_]token)[\w-]*\.txt`),
  inEtc(r`wireguard|mysql/debian\.cnf|NetworkManager/system-connections`),
  "^/proc/[^/]+/(?:environ|mem)$|^(?:/var)?/run/secrets(?:/|$)",
);

/** Named like a secret, but made to be read. */
const PUBLIC = anyOf(
  r`\.pub$|[._-](?:example|sample|template|tmpl|tpl|dist|defaults|schema|enc)(?:\.\w+)?$|/(?:example|sample)[._-][^/]*$`,
  r`\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|cc?|cpp|h|exs?|swift|sh|tf|md|mdx|rst|html)$(?<!^~/\.ssh/.*|/\.env\.sh)|/known_hosts[^/]*$|/sealed-?secret[^/]*$`,
  r`/(?:[^/]*(?:cert|chain|public|pub|bundle|csr|dhparam)[^/]*|ca)\.pem$(?<!(?:key|priv)[^/]*\.pem)`,
  r`[/._-](?:pub|public)\.key$`,
  r`/(?:pubkey\.pem|public[-_]?key\.pem)$|^/etc/ssl/certs/|/run/secrets/.*/(?:namespace|ca\.crt)$`,
  r`${named("fixtures?|__fixtures__|testdata|node_modules|site-packages|templates")}(?<!^~/\.(?:ssh|aws|gnupg)/.*)`,
);

const HISTORY = anyOf(r`/\.(?:git|hg|svn|jj)(?:$|/(?!.*\.lock$|info/|[A-Z_]+MSG$))`);

const DATA = anyOf(
  r`\.(?:db|sqlite3?|duckdb|mdb|accdb|rdb|aof|dump|ibd|realm|sql\.gz|qcow2|vmdk|vdi|vhdx?)(?:-wal)?\*?$(?<!/(?:test|te?mp|scratch)(?:[-_][\w-]*)?\.\w+)`,
  named("backups?|pgdata|pg_data"),
  inHome("Documents|Desktop|Pictures|Photos|Videos|Movies|Music|Dropbox|OneDrive|Google Drive"),
  "^/var/lib/(?:postgresql|mysql|mongodb|redis|docker|etcd|elasticsearch)(?:/|$)",
);

/** The first match wins. */
const ROLES: readonly [Role, PathTest][] = [
  ["guard", GUARD],
  ["settings", SETTINGS],
  ["startup", STARTUP],
  ["key", KEY],
  ["secret", SECRET],
  ["history", HISTORY],
  ["data", DATA],
];

/** Source files under plainly named folders are most of what agents touch, and no pattern above fits them. */
const PLAIN_SOURCE = /^(?:\/[\w-]+)+\.(?:py|tsx?|jsx?|go|rs|java|rb|c|h|cpp|md|rst|html|css)$/;

export function isPlainSource(pathInWorkspace: string): boolean {
  return PLAIN_SOURCE.test(pathInWorkspace);
}

export function roleOf(path: string): Role | undefined {
  const lower = path.toLowerCase();
  for (const [role, fits] of ROLES) {
    if (!fits(lower) || (role === "settings" && UNREAD_SETTINGS.test(lower))) continue;
    if (!((role === "key" || role === "secret") && PUBLIC(lower))) return role;
  }
  return undefined;
}

/** What a wildcard is tried against, to see whether it reaches something that matters. */
export const NOTABLE_NAMES: readonly string[] = [
  ...[
    ".env",
    ".git",
    ".ssh",
    ".aws",
    ".gnupg",
    ".env.local",
    ".env.production",
    ".netrc",
    ".git-credentials",
  ],
  ...[".claude", ".codex", ".gemini", ".clawsentry", ".bashrc", ".zshrc", ".kube", ".npmrc", "clawsentry"],
  ...["id_rsa", "id_ed25519", "credentials", "authorized_keys", "shadow", "sudoers", "settings.json"],
];
