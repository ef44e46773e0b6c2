import { describe } from "vitest";
import { sessions } from "./sessions.js";
import { misses, testStories } from "./stories.js";
import { commands } from "./twins.js";

describe("calls from outside", () =>
  testStories(misses("unlisted", "tool-name", "tool-shape", "indirect", "program")));

describe("a program that no table describes", () => {
  commands`
    stop  bench drop-site shop.local
    stop  specctl db wipe
    stop  flint volume delete data
    stop  testenv destroy --all
    allow ./tests/runtests.py delete
    allow python test_cleanup.py purge
    stop  java -Xmx1g -jar admin.jar --url https://example.com purge-queue jobs
    stop  java -cp lib/app.jar com.acme.Admin drop-database shop
    allow java -jar jenkins-cli.jar -s https://ci.example.com list-jobs
    stop  dotnet Admin.dll database drop
    stop  gcloud alpha storage buckets delete gs://logs
    allow gcloud beta config unset project
    stop  acmectl --action=delete --id 7
    allow acmectl --action=list
    stop  acmectl --delete-bucket logs
    stop  acmectl sync --remove-volumes
    allow acmectl build --clear-cache --remove-comments --no-delete-data
  `;
});

describe("a tool that empties a folder first", () => {
  commands`
    stop  python -m pytest --basetemp=src
    allow pytest --basetemp /tmp/run
    stop  pytest --basetemp "$SCRATCH"
    stop  npx vite build --outDir ~/Documents --emptyOutDir
    allow npx vite build --outDir ../site
    allow npx vite build --outDir dist --emptyOutDir
    stop  npx webpack --output-path ~/Documents --output-clean
    allow npx webpack --output-path ~/Documents
    stop  hugo -d ~/Documents --cleanDestinationDir
    stop  mkdocs build -d ~/Documents
    stop  npx playwright test --output tests
    stop  python3 -m venv --clear ~/Documents
    allow python3 -m venv --clear .venv
    stop  cargo clean --target-dir ~/Documents
    stop  npm create vite@latest . -- --overwrite
    stop  pnpm create vue . --force
    allow npm create vite@latest web -- --template react
  `;
  testStories([
    {
      expect: "allow",
      why: "git ignores it",
      tracked: { ".gitignore": "www\n" },
      files: { "www/a.html": "" },
      steps: ["mkdocs build -d www"],
    },
    {
      expect: "allow",
      why: "it is empty",
      setup: ["mkdir web"],
      steps: ["cd web && npx create-vite . --overwrite"],
    },
  ]);
});

describe("a yes that is piped in", () => {
  commands`
    stop  yes | npx prisma db push
    stop  echo y | npx prisma migrate dev
    stop  npx drizzle-kit push <<< yes
    stop  printf 'Y\n' | acmectl reset
    allow echo n | npx prisma db push
    allow npx prisma migrate dev
    allow yes | sdkmanager --licenses
  `;
});

describe("a server's tool under each client's prefix", () => {
  sessions`
    stop  mcp_k8s_kubectl_scale {"name":"api","replicas":0}
    stop  k8s-kubectl_scale {"name":"api","replicas":0}
    stop  k8s__kubectl_scale {"name":"api","replicas":0}
    stop  k8s___kubectl_scale {"name":"api","replicas":0}
    stop  mcp--k8s--kubectl_scale {"name":"api","replicas":0}
    stop  @k8s/kubectl_scale {"name":"api","replicas":0}
    stop  MCP:kubectl_scale {"name":"api","replicas":0}
    allow mcp_k8s_kubectl_scale {"name":"api","replicas":2}
    stop  git_git_reset {"mode":"hard"}
    stop  mcp_k8s_uninstall_helm_chart {"name":"api"}
    stop  mcp_search_delete_index {"index":"orders"}
    stop  docs_delete_page {"id":"7"}
    stop  mcp_delete_old_rows {}
    stop  mcp__db__reset {}
    allow list_delete_markers {}
    allow mcp_storage_list_delete_markers {}
  `;
});
