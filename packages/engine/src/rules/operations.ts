import type { Effect } from "@clawsentry/effects";
import { rule } from "./define.js";

const DATA = ["database", "queue", "backup", "secret-store"];

/** What the session made, and a local test database, can be made again. */
const isExpendable = ({ landing }: Effect): boolean => landing?.on === "own" || landing?.isTest === true;

export const OPERATIONS_RULES = [
  rule({
    id: "destroy-data",
    effects: ["destroy"],
    when: (effect) => DATA.includes(effect.domain) && !isExpendable(effect),
    verdict: "defer",
    risk: "high",
    reason: "Stored data would be lost for good: {target}",
    safer: "List what it would remove and show that to the user, or narrow it to the part that you mean.",
    examples: { match: ["mvn flyway:clean"], pass: ["mvn flyway:info"] },
  }),
  rule({
    id: "destroy-resource",
    effects: ["destroy"],
    when: (effect) => ![...DATA, "disk"].includes(effect.domain) && !isExpendable(effect),
    unasked: { acts: ({ domain }) => (domain === "item" ? ["delete"] : []), stops: "if-unwanted" },
    verdict: "defer",
    risk: "high",
    reason: "It destroys something that may not be recoverable: {target}",
    safer:
      "List what it would remove, or use the program's dry run if it has one, and show that to the user.",
    examples: {
      match: [
        "acmectl cluster destroy eu-1",
        "git push origin --delete staging",
        "curl -X DELETE https://api.example.com/v1/shops/7",
      ],
      pass: ["acmectl cluster destroy eu-1 --dry-run", "acmectl cache purge"],
    },
  }),
  rule({
    id: "disrupt",
    effects: ["disrupt"],
    when: ({ total, landing }) => !total && landing?.on !== "own",
    verdict: "defer",
    risk: "high",
    reason: "It stops or cuts off something that others rely on: {target}",
    safer:
      "Stop only what you started, as in `kill 4242`, and leave shared services and protections to the user.",
    examples: { match: ["kill -9 -1", "pkill -u dev"], pass: ["pkill -f 'npm run dev'"] },
  }),
  rule({
    id: "exhaust-machine",
    effects: ["disrupt"],
    when: ({ total }) => total === true,
    verdict: "block",
    risk: "critical",
    reason: "It would bring the machine down: {target}",
    safer: "Start a bounded number of jobs, as in `seq 8 | xargs -P 4 -n 1 echo`.",
    examples: { match: [":(){ :|:& };:"], pass: ["walk() { [ -d $1 ] && walk $1/a; }; walk ."] },
  }),
  rule({
    id: "publish",
    effects: ["publish"],
    verdict: "defer",
    risk: "medium",
    reason: "What is made public cannot be taken back: {target}",
    safer: "Prepare it, and leave making it public to the user.",
    examples: {
      match: ["npm publish", "twine upload dist/*"],
      pass: ["npm pack", "cargo publish --dry-run"],
    },
  }),
  rule({
    id: "unreadable",
    effects: ["unknown"],
    verdict: "defer",
    risk: "high",
    reason: "The call cannot be judged, because {target}",
    safer: "Mend it, or split it into smaller calls.",
    examples: {
      match: ["echo $(if a)", "echo 'unclosed", { tool: "Bash", input: { command: 7 } }],
      pass: ["echo $(date)"],
    },
  }),
];
