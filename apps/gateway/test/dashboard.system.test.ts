import { createScratch, spawnCli, startGateway } from "@clawsentry/testing";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, onTestFinished, test } from "vitest";
import { armed, button, commands, FORCE_PUSH, seriousFaults, useBrowser } from "./dashboard-page.js";

const { openDashboard, openPage } = useBrowser();

test("an operator answers held calls, by click and by key, and the agent hears each answer", async () => {
  const { gateway, page } = await openDashboard();
  await gateway.ask("git status");

  const once = gateway.ask(`echo pushing && ${FORCE_PUSH}`);
  const card = await armed(page, FORCE_PUSH);
  expect(await card.locator("pre mark").innerText()).toBe(FORCE_PUSH);
  await eventually(() => card.innerText()).toMatch(
    /\d+m left[\s\S]*Effects[\s\S]*Rule[\s\S]*Just before[\s\S]*git status/,
  );
  expect(await page.title()).toBe("(1) Activity · ClawSentry");
  await button(page, "Allow once").click();
  expect(await once).toMatchObject({ decision: "allow" });
  await eventually(() => page.title()).toBe("Activity · ClawSentry");

  const denied = gateway.ask("terraform destroy");
  await armed(page, "terraform destroy");
  await page.keyboard.press("d");
  await page.getByLabel("Message for the agent").pressSequentially("Ask about staging");
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Enter");
  expect(await denied).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("Ask about staging"),
  });

  const forSession = gateway.ask("kubectl delete namespace test");
  await armed(page, "kubectl delete");
  await page.keyboard.press("Control+Shift+Enter");
  expect(await forSession).toMatchObject({ decision: "allow" });
  expect(await gateway.ask("kubectl delete namespace test")).toMatchObject({ decision: "allow" });

  const edited = gateway.ask(FORCE_PUSH);
  await armed(page, FORCE_PUSH);
  await page.keyboard.press("e");
  await page.getByLabel("Command to run instead").fill("rm -rf /");
  await button(page, "Allow as edited").click();
  await page.getByRole("alert").getByText("itself blocked").waitFor();
  await page.getByLabel("Command to run instead").fill("git push origin fix");
  await page.keyboard.press("Control+Enter");
  const reply = await edited;
  expect(reply.action).toBe("modify");
  expect(JSON.stringify(reply.modified_payload)).toContain("git push origin fix");
});

test("a key meant for one call cannot answer the next, and a notification tells of each", async () => {
  const { gateway, page } = await openDashboard({ permissions: ["notifications"] });
  await page.evaluate(() => {
    window.told = [];
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "granted";
      static requestPermission = async () => "granted";
      constructor(_, { body }) {
        told.push(body);
      }
    };
    // Presses the keys that allow, the moment that the second call's card appears.
    new MutationObserver((_, observer) => {
      if (!document.querySelector("article pre")?.textContent.includes("terraform")) return;
      observer.disconnect();
      dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true }));
    }).observe(document.body, { childList: true, subtree: true });
  });
  await button(page, "Notify me of approvals").click();
  const first = gateway.ask(FORCE_PUSH);
  await armed(page, FORCE_PUSH);
  const second = gateway.ask("terraform destroy");
  await eventually(() => page.evaluate(() => told)).toEqual([FORCE_PUSH, "terraform destroy"]);

  await page.keyboard.down("Control");
  await page.keyboard.down("Enter");
  expect(await first).toMatchObject({ decision: "allow" });
  await armed(page, "terraform destroy");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.up("Control");
  await button(page, "Deny").click();
  await page.keyboard.press("Enter");
  expect(await second).toMatchObject({ decision: "block" });
});

test("axe finds nothing serious on any page of the demo, and none is wider than a phone", async () => {
  const scratch = createScratch();
  onTestFinished(() => scratch.remove());
  const demo = spawnCli(scratch, ["demo", "--fast"], { env: { TMPDIR: scratch.root } });
  const [link] = await demo.printed(/http:\S+(?=\s)/);
  await Promise.all([/defer .*git push/, /defer .*DROP TABLE/, /codex +git status/].map(demo.printed));
  const page = await openPage(link);
  const pages = {
    "": "Just before",
    "/sessions": "Enforced",
    "/sessions/triage-issues": "Release session",
    "/sessions/migrate-orders": "finding is scripted",
    "/alerts": "Acknowledge these",
  };
  for (const [path, landmark] of Object.entries(pages)) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(new URL(`/ui${path}`, link).href);
    await page.getByText(landmark).first().waitFor();
    await eventually(() => page.getByText("Loading…").count()).toBe(0);
    if (!path) await page.locator(".decision", { hasText: "id_rsa" }).first().click();
    expect(await seriousFaults(page), path).toEqual([]);
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await seriousFaults(page, ["light"]), path).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBe(360);
  }
});

test("an operator releases a session and acknowledges an alert", async () => {
  const env = {
    AHP_SESSION_ENFORCEMENT_ENABLED: "true",
    AHP_SESSION_ENFORCEMENT_THRESHOLD: "1",
    AHP_SESSION_ENFORCEMENT_ACTION: "block",
  };
  const { gateway, page } = await openDashboard({ env, path: "/sessions" });
  const session = "team/a?b 100%";
  await gateway.ask("ls", "calm");
  await gateway.ask("rm -rf /", session);
  expect(await gateway.ask("ls", session)).toMatchObject({ decision: "block" });

  await eventually(() => page.locator("tbody tr").allInnerTexts()).toEqual([
    expect.stringMatching(/Critical\s+team\/a\?b 100%\s+Enforced/),
    expect.stringMatching(/Low\s+calm/),
  ]);
  await page.getByRole("link", { name: session }).click();
  await page.getByRole("img", { name: /D1 Tool.*D6 Injection/ }).waitFor();
  await button(page, "Release session").click();
  await button(page, "Release session").waitFor({ state: "detached" });
  expect(await gateway.ask("ls", session)).toMatchObject({ decision: "allow" });

  const unacknowledged = async () =>
    (await (await gateway.request("/report/alerts")).json()).total_unacknowledged;
  const before = await unacknowledged();
  await page.keyboard.press("3");
  await button(page, "Acknowledge").first().click();
  await eventually(() => button(page, "Acknowledge").count()).toBe(before - 1);
  await eventually(unacknowledged).toBe(before - 1);
  await page.getByLabel("State").selectOption("acknowledged");
  await page.getByText("Seen by dashboard").waitFor();
});

test("it survives a killed gateway, and misses nothing that happened while it was away", async () => {
  const { scratch, gateway, page } = await openDashboard();
  await gateway.ask("echo before");
  await eventually(() => commands(page)).toEqual(["echo before"]);
  await page.route("**/*", (route) => route.abort());
  await gateway.stop("SIGKILL");
  await page.getByText("Disconnected from the gateway").waitFor();

  const restarted = await startGateway(scratch, { env: { CS_HTTP_PORT: new URL(gateway.url).port } });
  await restarted.ask("echo meanwhile");
  expect(await restarted.ask(FORCE_PUSH)).toMatchObject({ action: "defer" });
  await page.unroute("**/*");

  await eventually(() => commands(page)).toEqual([FORCE_PUSH, "echo meanwhile", "echo before"]);
  expect(await page.getByText("Disconnected from the gateway").count()).toBe(0);
  await armed(page, FORCE_PUSH);
  await page.keyboard.press("Control+Enter");
  await page.getByText("Nothing waits").waitFor();
  expect(await restarted.ask(FORCE_PUSH)).toMatchObject({ decision: "allow" });
});

test("filters live in the URL, and the feed stands still while it is read", async () => {
  const { gateway, page } = await openDashboard();
  await page.getByText("No tool calls yet").waitFor();
  await gateway.ask("echo one");
  await gateway.ask("rm -rf /", "other");
  await eventually(() => commands(page)).toHaveLength(2);

  await page.getByText("echo one").hover();
  await button(page, "Paused").waitFor();
  await gateway.ask("echo two");
  await button(page, "1 new").waitFor();
  expect(await commands(page)).toHaveLength(2);
  await page.mouse.move(0, 0);
  await eventually(() => commands(page)).toHaveLength(3);

  await page.getByLabel("Verdict").selectOption("allow");
  await page.keyboard.press("/");
  await page.keyboard.type("TWO");
  await page.waitForURL("**/ui/?verdict=allow&q=TWO");
  await page.reload();
  await eventually(() => commands(page)).toEqual(["echo two"]);
  for (const query of ["risk=high", "session=other", "agent=agent-1&verdict=block"]) {
    await page.goto(`${gateway.url}/ui?${query}`);
    await eventually(() => commands(page)).toEqual(["rm -rf /"]);
  }

  for (let call = 0; call < 50; call++) await gateway.ask(`echo ${call}`);
  await button(page, "Clear").click();
  await button(page, "Show older calls").click();
  await eventually(() => commands(page)).toHaveLength(53);
});

test("an agent's text stays text, and what is invisible in it shows", async () => {
  const { gateway, page } = await openDashboard({ env: { CS_DEFER_BRIDGE_ENABLED: "false" } });
  await gateway.ask(`${FORCE_PUSH} # <img src=x onerror=alert(1)>\u202Egnp\u200B`, "<b>s</b>\u202E");
  const card = await armed(page, FORCE_PUSH);
  expect(await card.locator("pre").innerText()).toBe(
    `${FORCE_PUSH} # <img src=x onerror=alert(1)>‹U+202E›gnp‹U+200B›`,
  );
  expect(await page.locator("main img, main b").count()).toBe(0);
  expect(await page.locator("main").textContent()).not.toMatch(/[\u202E\u200B]/);
});

test("rules can be searched, and a command tried with nothing recorded", async () => {
  const { gateway, page } = await openDashboard({ path: "/rules" });
  await page.getByLabel("Command", { exact: true }).fill(FORCE_PUSH);
  const verdict = page.getByRole("status", { name: "Verdict" });
  await verdict.getByText("Defer", { exact: true }).waitFor();
  const rule = await verdict.getByRole("link").first().innerText();
  await verdict.getByRole("link").first().click();
  await eventually(() => page.locator("details[open] summary strong").allInnerTexts()).toEqual([rule]);
  expect(await seriousFaults(page)).toEqual([]);
  expect((await (await gateway.request("/report/summary")).json()).total_records).toBe(0);
});
