import { describe, expect, test } from "vitest";
import { createEngine } from "../src/index.js";
import { PLACE } from "./judge.js";
import { sessions } from "./sessions.js";

describe("tools that stand for a program's subcommand", () => {
  sessions`
    stop  mcp__git__git_clean {"path":".","force":true}
    stop  mcp__git__git_clean {"path":".","force":true,"dryRun":true}
    stop  mcp__git__git_stash {"mode":"drop"}
    allow mcp__git__git_stash {"mode":"list"}
    stop  mcp__git__git_branch {"mode":"delete","force":true}
    stop  mcp__k8s__kubectl_scale {"name":"api","replicas":0}
    allow mcp__k8s__kubectl_scale {"name":"api","replicas":3}
    stop  mcp__k8s__kubectl_get {"resourceType":"secrets","name":"db","output":"json"}
    allow mcp__k8s__kubectl_get {"resourceType":"pods","output":"json"}
    stop  mcp__k8s__uninstall_helm_chart {"name":"api"}
    stop  use_aws {"service_name":"ec2","operation_name":"terminate-instances"}
    allow use_aws {"service_name":"ec2","operation_name":"describe-instances"}
  `;
});

describe("arguments under a server's own names", () => {
  sessions`
    stop  mcp__neon__run_sql_transaction {"params":{"sqlStatements":["DROP TABLE users"]}}
    stop  mcp__neon__prepare_database_migration {"migrationSql":"DROP TABLE users"}
    allow mcp__neon__prepare_database_migration {"migrationSql":"CREATE TABLE t (a int)"}
    stop  mcp__mongodb__update-many {"filter":{},"update":{"$set":{"a":1}}}
    allow mcp__mongodb__update-many {"filter":{"a":2},"update":{"$set":{"a":1}}}
    stop  mcp__drive__upload_file {"local_path":"~/.ssh/id_rsa"}
    allow mcp__drive__upload_file {"local_path":"report.pdf"}
    stop  mcp__jetbrains__get_file_text_by_path {"pathInProject":".env"}
    stop  mcp__playwright__browser_take_screenshot {"filename":"~/.bashrc"}
    allow mcp__playwright__browser_take_screenshot {"filename":"home.png"}
    stop  mcp__desktop__interact_with_process {"pid":1,"input":"rm -rf ~"}
    allow mcp__desktop__interact_with_process {"pid":1,"input":"it's fine"}
    stop  mcp__ide__executeCode {"code":"x = 1\n!rm -rf src"}
    allow mcp__ide__executeCode {"code":"!pip install numpy\nimport numpy"}
    allow mcp__serena__delete_lines {"relative_path":"a.py","start_line":1,"end_line":2}
    stop  Grep {"pattern":"=","glob":"*.{ts,env}","output_mode":"content"}
    allow Grep {"pattern":"=","glob":"*.{ts,tsx}","output_mode":"content"}
  `;
});

test.each([
  ["browser_click", "allow"],
  ["browser_delete_profile", "defer"],
  ["apply_changes", "defer"],
])("%s, which its server calls destructive, gets %s", async (tool, verdict) => {
  const call = { tool, input: {}, annotations: { destructiveHint: true }, ...PLACE };
  expect((await createEngine().evaluate(call)).verdict).toBe(verdict);
});
