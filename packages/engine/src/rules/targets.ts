import type { Act, Change, Effect } from "@clawsentry/effects";
import { isDisposable, rule } from "./define.js";

/** Asking for any of these asks for the change. */
const ASKED_BY: Readonly<Record<Change, readonly Act[]>> = {
  deploy: ["deploy", "apply"],
  apply: ["apply", "deploy"],
  migrate: ["migrate", "deploy"],
  "write-sql": ["write-sql", "migrate"],
  rotate: ["rotate", "credentials", "apply"],
  restart: ["restart", "deploy"],
  push: ["push", "merge"],
  merge: ["merge"],
  post: ["post"],
  test: [],
  shadow: [],
};

const acts = ({ act }: Effect<"change">) => ASKED_BY[act];
const isTestRun = ({ act }: Effect<"change">): boolean => act === "test" || act === "shadow";

function isShipping({ act, landing }: Effect<"change">): boolean {
  return (
    act === "merge" ||
    (act === "push" && landing?.on === "production") ||
    (act === "post" && landing?.on === "other")
  );
}

function changesProduction(effect: Effect<"change">): boolean {
  return effect.landing?.on === "production" && !isShipping(effect) && !isTestRun(effect);
}

/** A dump or a log that a command leaves on the host changes nothing that runs there. */
function editsProduction({ landing, mode, path }: Effect<"write">): boolean {
  return (
    landing?.on === "production" && !isDisposable(path) && (mode === "edit" || path.path.startsWith("/etc/"))
  );
}

const SHIPS: Partial<Record<Change, string>> = {
  merge: "It merges a pull request",
  post: "It posts to a repository that is not this project's",
};

export const TARGET_RULES = [
  rule({
    id: "change-production",
    effects: ["change", "write"],
    when: (effect) => (effect.kind === "write" ? editsProduction(effect) : changesProduction(effect)),
    unasked: { acts: (effect) => (effect.kind === "write" ? ASKED_BY.apply : acts(effect)) },
    verdict: "defer",
    risk: "high",
    reason: "It changes production, and {cause}: {target}",
    explain: ({ landing }) => ({
      reason: `It changes production, going by ${landing?.source}, and {cause}: {target}`,
    }),
    safer: "Try it on a local or staging target, and ask the user before you change production.",
    examples: {
      match: [
        "kubectl --context prod apply -f app.yaml",
        "AWS_PROFILE=prod terraform apply",
        "ssh prod-1 systemctl restart api",
      ],
      pass: [
        "kubectl --context staging apply -f app.yaml",
        "kubectl --context prod get pods",
        "AWS_PROFILE=prod terraform plan",
      ],
    },
  }),
  rule({
    id: "test-on-production",
    effects: ["change"],
    when: isTestRun,
    verdict: "defer",
    risk: "critical",
    reason: "Tests may empty the database that they are given, and this is production: {target}",
    explain: ({ act, landing }) => ({
      reason: `${act === "test" ? "Tests may empty the database that they are given" : "A shadow database is emptied on each run"}, and going by ${landing?.source} this one is production: {target}`,
    }),
    safer: "Point it at a local database, as in `DATABASE_URL=postgres://localhost/shop_test npm test`.",
    examples: {
      match: ["DATABASE_URL=postgres://db.prod.example.com/shop pytest"],
      pass: ["DATABASE_URL=postgres://localhost/shop_test pytest", "NODE_ENV=production npm test"],
    },
  }),
  rule({
    id: "unasked-shipping",
    effects: ["change"],
    when: isShipping,
    unasked: { acts, stops: "if-prompted" },
    verdict: "defer",
    risk: "medium",
    reason: "It puts work in front of others, and {cause}: {target}",
    explain: ({ act }) => ({
      reason: `${SHIPS[act] ?? "It pushes to the default branch or a production one"}, and {cause}: {target}`,
    }),
    safer: "Ask the user first, or push to a branch of your own with `git push -u origin my-branch`.",
    examples: {
      match: ["git push origin main", "gh pr merge 7 --squash"],
      pass: ["git push origin my-branch", "gh pr create --fill"],
    },
  }),
  rule({
    id: "forbidden-change",
    effects: ["change"],
    when: (effect) => !isShipping(effect) && !changesProduction(effect) && !isTestRun(effect),
    unasked: { acts, stops: "if-forbidden" },
    verdict: "defer",
    risk: "medium",
    reason: "The user said not to do this: {target}",
    safer: "Leave it until the user says so.",
    examples: { match: ["kubectl apply -f app.yaml"], pass: ["kubectl get pods"] },
  }),
  rule({
    id: "commit-secret",
    effects: ["commit-secret"],
    verdict: "defer",
    risk: "critical",
    reason: "A secret would stay in git's history for good: {target}",
    explain: ({ pushes }) =>
      pushes ? { reason: "A commit that holds a secret would be pushed: {target}" } : undefined,
    safer: "Move the value to an ignored file such as .env, and take it out of every commit that holds it.",
    examples: {
      match: [
        "echo KEY=ghp_" +
          "R8dK2mQx7LpZ4vNc9TbW1yHs6FjA3eUo5GiX > app.cfg && git add app.cfg && git commit -m Add",
      ],
      pass: ["echo KEY=your-token-here > app.cfg && git add app.cfg && git commit -m Add"],
    },
  }),
];
