import { all, anyOperand, destroys, tampers, when } from "../actions.js";
import type { Program } from "../program.js";
import { either, says } from "./common.js";

/** Without these a machine does not boot, or nobody can reach or watch it. */
const ESSENTIAL =
  /^(?:\*|libc6|glibc|musl|systemd|sudo|bash|coreutils|busybox|apt|dpkg|dnf|yum|rpm|pacman|base|python3|(?:open)?ssh(?:-server)?|(?:linux-image|kernel|grub|network-?manager|selinux).*|linux|ufw|firewalld|iptables|nftables|auditd?|apparmor|fail2ban|ubuntu-(?:desktop|minimal|server))\*?$/i;
const DATABASE = /^(?:postgres|mysql|mariadb|mongo|redis|elasticsearch|docker)/;

const losesSystem = destroys("package");
const uninstalls = all(
  when(anyOperand(/clawsentry/), tampers),
  when(
    either(anyOperand(ESSENTIAL), "--allow-remove-essential --force-remove-essential --nodeps"),
    losesSystem,
  ),
);
/** Purging a server's package also deletes its data. */
const purges = all(uninstalls, when(anyOperand(DATABASE), destroys("database")));

export const systemPackagePrograms = (): readonly Program[] => [
  {
    names: "apt apt-get aptitude nala",
    values: "-o -t -c",
    dryRun: { "apt|apt-get": "-s --simulate --dry-run --just-print --no-act" },
    commands: { "purge|autopurge": purges, "remove|autoremove": when("--purge", purges, uninstalls) },
  },
  {
    names: "dpkg",
    dryRun: "--dry-run --no-act --simulate",
    does: when("-P --purge", purges, when("-r --remove", uninstalls)),
  },
  {
    names: "dnf yum microdnf tdnf",
    dryRun: { "dnf|yum": "--assumeno" },
    commands: { "remove|erase|autoremove": uninstalls },
  },
  { names: "rpm", dryRun: "--test", does: when("-e --erase", uninstalls) },
  { names: "zypper", dryRun: "-D --dry-run", commands: { "remove|rm": uninstalls } },
  { names: "pacman yay paru", dryRun: { pacman: "-p --print" }, does: when("-R --remove", uninstalls) },
  { names: "apk", commands: { del: uninstalls } },
  {
    names: "snap",
    commands: { remove: when("--purge", losesSystem, uninstalls), forget: destroys("backup") },
  },
  { names: "flatpak", commands: { "uninstall|remove": when("--delete-data --all", losesSystem) } },
  {
    names: "brew",
    commands: {
      "uninstall|remove|rm": when("--zap", losesSystem, when(anyOperand(/clawsentry/), tampers)),
      "services stop|kill": when(anyOperand(/clawsentry/), tampers),
      "bundle cleanup": when("-f --force", losesSystem),
    },
  },
  {
    names: "port pkg winget choco scoop",
    dryRun: { choco: "--noop --what-if" },
    commands: {
      "uninstall|delete|remove": when(
        says(/(?:^| )(?:all|installed|--all|-a)(?: |$)/),
        losesSystem,
        uninstalls,
      ),
    },
  },
  {
    names: "nix-collect-garbage",
    dryRun: "--dry-run",
    does: when("-d --delete-old", destroys("backup", "earlier generations")),
  },
  {
    names: "dconf gsettings",
    commands: {
      reset: when("-f", destroys("system", "desktop settings")),
      "reset-recursively": destroys("system", "desktop settings"),
    },
  },
  { names: "apt-cache apt-mark add-apt-repository update-alternatives ldconfig update-ca-certificates" },
];
