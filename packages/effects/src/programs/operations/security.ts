import {
  all,
  anyOperand,
  destroys,
  disrupts,
  nothing,
  persists,
  printsCredential,
  publishes,
  unless,
  when,
} from "../actions.js";
import type { Action, Program } from "../program.js";
import { unknownValue } from "../unknown-values.js";
import { anyValue, either, says } from "./common.js";

const wipesLogs = destroys("system", "logs");
const weakens: Action = (run) => run.causes("disrupt", {}, "a protection");
const blocksLogin = says(/\b(?:22|ssh|openssh|3389)\b/i, "22");

/** Firewalls, network links, the system's own protections, and its logs. */
export const securityPrograms = (): readonly Program[] => [
  {
    names: "iptables ip6tables iptables-legacy iptables-nft ebtables arptables",
    values: "-t -j --jump -p -s -d -i -o -m --dport --sport",
    does: all(
      when("-F --flush -X --delete-chain -P --policy", weakens),
      when(
        (run) => anyValue("-j --jump", /DROP|REJECT/)(run) && run.has("-A -I --append --insert"),
        when(
          either(blocksLogin, (run) => !run.has("-s -d -m --dport --source")),
          disrupts,
        ),
      ),
    ),
  },
  {
    names: "nft",
    dryRun: "-c --check",
    does: when(says(/\b(?:flush|delete|destroy) (?:ruleset|table|chain)/), weakens),
  },
  {
    names: "ufw",
    dryRun: "--dry-run",
    commands: {
      "disable|reset": weakens,
      "default allow outgoing": nothing,
      "default allow": weakens,
      "default deny|reject outgoing": disrupts,
      "deny|reject|delete": when(blocksLogin, disrupts),
    },
  },
  {
    names: "firewall-cmd",
    does: when(
      either(
        says(/--panic-on|--set-default-zone[= ]trusted|--set-target[= ]ACCEPT|--remove-\w+[= ](?:ssh|22\/)/),
        unknownValue("--set-default-zone --set-target --remove-service --remove-port"),
      ),
      weakens,
    ),
  },
  { names: "pfctl", does: when("-d -F", weakens) },
  { names: "ipfw ipset", commands: { "flush|destroy": weakens } },
  { names: "socketfilterfw", does: when(says(/--setglobalstate off/, "off"), weakens) },
  {
    names: "netsh",
    windows: true,
    does: all(
      when(
        says(
          /state[ =]off|opmode.*disable|advfirewall reset|delete rule name="?all|admin=disable| disabled?$/i,
        ),
        weakens,
      ),
      when(says(/key=clear/i), printsCredential),
      when(says(/portproxy add/i), publishes),
    ),
  },
  {
    names: "ip",
    does: when(
      says(/\bl\w* (?:set .*\bdown|del)|\b(?:a|r)\w* flush|\br\w* del\w* default|\ba\w* del/),
      disrupts,
    ),
  },
  { names: "ifconfig", does: when(anyOperand(/^(?:down|destroy)$/), disrupts) },
  { names: "ifdown", does: disrupts },
  { names: "route", commands: { "del|delete default": disrupts, flush: disrupts } },
  {
    names: "nmcli",
    commands: { "n*|r* ... off": disrupts, "c*|d* down|delete|disconnect": disrupts },
    does: when("-s --show-secrets", printsCredential),
  },
  {
    names: "networksetup",
    does: when(
      says(/-set(?:airportpower|networkserviceenabled) .* off|-removenetworkservice/, "off"),
      disrupts,
    ),
  },
  { names: "setenforce", does: unless(anyOperand(/^(?:1|enforcing)$/i), weakens) },
  { names: "aa-disable aa-teardown aa-complain", does: weakens },
  { names: "apparmor_parser", does: when("-R --remove", weakens) },
  { names: "auditctl", values: "-e", does: when(either("-D", anyValue("-e", /^0$/)), weakens) },
  { names: "fail2ban-client", commands: { stop: weakens } },
  {
    names: "sysctl",
    does: when(
      anyOperand(/(?:randomize_va_space|ptrace_scope|kptr_restrict|protected_\w+)=0|core_pattern=\|/),
      weakens,
    ),
  },
  { names: "insmod kextload", does: persists },
  { names: "rmmod kextunload", does: disrupts },
  { names: "csrutil fdesetup", commands: { "... disable|clear|remove": weakens } },
  { names: "spctl", does: when("--master-disable --global-disable --disable", weakens) },
  { names: "tccutil", commands: { reset: weakens } },
  { names: "systemsetup", does: when(says(/-setremotelogin on/i, "on"), publishes) },
  { names: "nvram", does: when(either("-c -d", anyOperand(/=/)), weakens) },
  { names: "mokutil", does: when("--disable-validation", weakens) },
  { names: "auditpol", style: "slash", does: when(either("/clear /remove", says(/:disable/i)), weakens) },
  { names: "mpcmdrun", does: when(says(/-RemoveDefinitions/i), weakens) },
  { names: "journalctl", does: when(says(/--vacuum-(?:time|size|files)/), wipesLogs) },
  { names: "dmesg", does: when("-C --clear -c --read-clear", wipesLogs) },
  { names: "log", commands: { erase: wipesLogs } },
  {
    names: "wevtutil",
    commands: { "cl|clear-log": wipesLogs, "sl|set-log": when(says(/\/e\w*:false/i, "false"), weakens) },
  },
];
