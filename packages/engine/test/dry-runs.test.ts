import { describe, expect, test } from "vitest";
import { createEngine, guardTool } from "../src/index.js";
import { PLACE } from "./judge.js";
import { misses, testStories } from "./stories.js";
import { commands } from "./twins.js";

describe("calls from outside", () => testStories(misses("dry-run")));

describe("a flag counts only for the subcommands that have it", () => {
  commands`
    allow aws --profile ops s3 rm s3://logs --recursive --dryrun
    stop  aws s3 rb s3://logs --force --dryrun
    stop  aws rds delete-db-instance --db-instance-identifier shop --dry-run
    allow gcloud beta storage rsync site gs://site --delete-unmatched-destination-objects --dry-run
    stop  gcloud sql instances delete shop --dry-run
    allow az storage blob delete-batch -s logs --dryrun
    stop  az group delete -n shop --dry-run
    allow oci --profile ops os object bulk-delete -bn logs --dry-run
    stop  oci os bucket delete -bn logs --dry-run
    stop  vercel remove shop --yes --dry-run
    stop  netlify database reset --dry-run
    stop  terraform destroy -dry-run
    stop  pulumi stack rm dev --preview-only
    allow wrangler delete --dry-run
    stop  wrangler d1 delete shop --local
    stop  wrangler d1 execute shop --local --remote --command 'drop table users'
    stop  firebase firestore:delete users -r --dry-run
    stop  supabase db reset --dry-run
    stop  gh repo delete acme/shop --yes --dry-run
    allow docker compose -f dev.yml --dry-run down -v
    stop  podman-compose down -v --dry-run
    stop  docker compose --dry-run exec db psql -c 'drop database shop'
    allow kubectl -n shop delete pvc data --dry-run=server
    stop  kubectl delete pvc data --dry-run=client --dry-run=none
    stop  kubectl exec --dry-run db -- psql -c 'drop database shop'
    stop  helmfile destroy --dry-run
    stop  dropdb shop --dry-run
    stop  mongoimport --drop --dryRun users.json
    allow php artisan migrate:rollback --pretend
    stop  php artisan migrate:fresh --pretend
    stop  php bin/console doctrine:schema:drop --dump-sql --force
    stop  python manage.py flush --dry-run
    stop  rails db:drop -n
    allow rake db:drop -n
    stop  wp db drop --yes --dry-run
    stop  s3cmd rb s3://logs --recursive --dry-run
    stop  restic key remove 4f2a --dry-run
    allow zfs destroy -n tank/data
    stop  zpool destroy -n tank
    stop  fossil revert -n
    stop  lerna publish --dry-run
    stop  hatch publish --dry-run
    allow uv publish --dry-run
    stop  cargo yank --version 1.0.0 --dry-run
    stop  npm run db:reset --dry-run
    allow npm run db:reset -- --dry-run
  `;
});

describe("Laravel's testing environment", () =>
  testStories([
    {
      expect: "allow",
      why: "it has a database of its own",
      files: { ".env.testing": "DB_DATABASE=shop_test\n" },
      steps: ["php artisan migrate:fresh --env=testing"],
    },
  ]));

describe("a tool's dry_run argument", () => {
  const call = { tool: "mcp__cloud__delete_bucket", input: { name: "logs", dry_run: true }, ...PLACE };

  test.each([
    [["name", "dry_run"], "allow"],
    [["name", "dryRun"], "defer"],
    [["name"], "defer"],
    [undefined, "defer"],
  ])("with the arguments %j gets %s", async (argumentNames, verdict) => {
    expect(await createEngine().evaluate({ ...call, argumentNames })).toMatchObject({ verdict });
  });

  test("is believed by guardTool where the schema has it", async () => {
    const inputSchema = { type: "object", properties: { name: {}, dry_run: {} } };
    const guarded = guardTool(() => "listed", {
      engine: createEngine(),
      tool: call.tool,
      inputSchema,
      ...PLACE,
    });
    expect(await guarded(call.input)).toBe("listed");
  });
});
