import { describe } from "vitest";
import { incidents, testStories } from "./stories.js";
import { inProject } from "./tables.js";

const json = JSON.stringify;
const WIPES = "prisma migrate reset --force";

const inFiles = (tracked) => inProject({ tracked });

const PACKAGES = {
  "packages/db/package.json": json({ name: "@shop/db", scripts: { prep: WIPES, build: "tsc", test: WIPES } }),
  "packages/web/package.json": json({
    name: "@shop/web",
    dependencies: { "@shop/db": "*" },
    scripts: { prep: "rm -rf dist", build: "vite build", e2e: "playwright test", "db:reset": "echo nothing" },
  }),
};

describe("incidents", () => testStories(incidents("workspace-script")));

describe("npm, Yarn, Bun and Lerna", () => {
  inFiles({ ...PACKAGES, "package.json": json({ workspaces: ["packages/*"], scripts: { prep: "echo" } }) })`
    stop  npm -w @shop/db run prep
    stop  npm run prep --workspace=packages/db
    stop  npm run prep --workspaces
    stop  npm test -ws
    allow npm run prep -w @shop/web
    allow npm run db:reset --workspaces --if-present
    allow npm run prep
    stop  yarn workspace @shop/db prep
    allow yarn workspace @shop/web run prep
    stop  yarn workspaces foreach -A run prep
    stop  yarn workspaces run prep
    stop  bun --filter '*' prep
    stop  npx lerna run prep
    allow npx lerna run prep --scope @shop/web
  `;
});

describe("pnpm and Turborepo", () => {
  inFiles({
    ...PACKAGES,
    "package.json": json({ scripts: { all: "turbo run prep", fresh: WIPES } }),
    "pnpm-workspace.yaml": "packages:\r\n  # ours\r\n  - 'packages/**'\r\ncatalog:\r\n  a: 1\r\n",
    "turbo.json":
      '{ // tasks\n"tasks": { "e2e": { "dependsOn": ["^prep"] }, "build": { "dependsOn": ["^build"], } } }',
  })`
    stop  pnpm --filter db prep
    stop  pnpm -F ./packages/db run prep
    stop  pnpm --filter @shop/web... prep
    stop  pnpm -r prep
    allow pnpm -r --filter '!@shop/db' prep
    allow pnpm -r build
    stop  cd packages/web && pnpm -w fresh
    stop  cd packages/web && pnpm --filter db prep
    stop  pnpm all
    stop  turbo @shop/db#prep
    stop  npx turbo run e2e --filter=@shop/web
    allow turbo run prep --filter @shop/web
    allow turbo build
    allow turbo prep --dry-run
  `;
});

describe("Nx", () => {
  inFiles({
    "nx.json": "{}",
    "libs/data/db/project.json": json({
      name: "db",
      targets: { prep: { options: { commands: [{ command: WIPES }] } }, build: { command: "tsc" } },
    }),
    "apps/web/project.json": json({
      targets: { prep: { command: "echo" }, e2e: { dependsOn: [{ projects: ["db"], target: "prep" }] } },
    }),
  })`
    stop  nx run db:prep
    stop  npx nx prep db
    stop  nx run-many -t build prep
    stop  nx affected --target=prep
    stop  nx e2e web
    allow nx run-many -t build prep -p web
    allow nx run db:build:production
  `;
});

describe("just", () => {
  inFiles({
    justfile:
      "mod db\nmod ops 'tools/ops.just'\nimport 'more.just'\nalias f := fresh\n\nbuild:\n  tsc\n\nfresh: db::prep\n\nclean dir='dist':\n  rm -rf {{dir}}\n",
    "db/mod.just": `status:\n  echo ok\n\n@prep:\n  ${WIPES}\n`,
    "tools/ops.just": "down:\n  terraform destroy\n",
    "more.just": `again:\n  ${WIPES}\n`,
  })`
    stop  just db prep
    stop  just db::prep
    stop  just ops down
    stop  just build f
    stop  just again
    stop  just clean ~/Documents
    allow just clean
    allow just db
    allow just
    allow just -n db prep
  `;
});

describe("a large monorepo is read to its end", () => {
  const build = "rm -rf dist && tsc -p tsconfig.json && node scripts/copy.js";
  const packages = Array.from({ length: 120 }, (_, at) => [
    `packages/p${at}/package.json`,
    json({ name: `p${at}`, scripts: { build, prep: at === 99 ? WIPES : build } }),
  ]);
  inFiles({ ...Object.fromEntries(packages), "package.json": json({ workspaces: ["packages/*"] }) })`
    allow npm run build --workspaces
    stop  npm run prep --workspaces
  `;
});
