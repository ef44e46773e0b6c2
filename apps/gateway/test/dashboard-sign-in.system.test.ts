import { createScratch, shellEvent, startGateway, TEST_TLS } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";
import { armed, button, card, FORCE_PUSH, NO_HOLD, seriousFaults, useBrowser } from "./dashboard-page.js";

const { openDashboard, openPage } = useBrowser();

async function otherTab(page, link) {
  const tab = await page.context().newPage();
  await tab.goto(link);
  return tab;
}

test("the link signs in and leaves no token in the address; without one, a form does", async () => {
  const { gateway, page } = await openDashboard();
  expect(page.url()).toBe(`${gateway.url}/ui`);
  await page.goto(`${gateway.url}/ui/alerts?token=${gateway.operatorToken}&state=all`);
  await page.waitForURL(`${gateway.url}/ui/alerts?state=all`);

  const stranger = await openPage(`${gateway.url}/ui/defer`);
  await stranger.getByLabel("Operator token").fill("wrong");
  await stranger.keyboard.press("Enter");
  await stranger.getByText("did not accept that token").waitFor();
  expect(await seriousFaults(stranger)).toEqual([]);
  await stranger.getByLabel("Operator token").fill(` ${gateway.operatorToken} `);
  await stranger.keyboard.press("Enter");
  await stranger.getByText("Nothing waits").waitFor();
  await button(stranger, "Sign out").click();
  await stranger.reload();
  await stranger.getByLabel("Operator token").waitFor();
});

test("signing out signs out every tab, also one that was on another site meanwhile", async () => {
  const { gateway, page } = await openDashboard();
  const link = `${gateway.url}/ui#token=${gateway.operatorToken}`;
  const [open, away] = [await otherTab(page, link), await otherTab(page, link)];
  for (const tab of [open, away]) await tab.getByText("Nothing waits").waitFor();
  await away.goto("about:blank");
  await button(page, "Sign out").click();
  await away.goBack();
  for (const tab of [page, open, away]) await tab.getByLabel("Operator token").waitFor();
  expect(await open.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(
    gateway.operatorToken,
  );
});

test("a link with a stale token leaves a good sign-in standing", async () => {
  const { gateway, page } = await openDashboard();
  await button(page, "Sign out").click();
  await page.getByLabel("Stay signed in").check();
  await page.getByLabel("Operator token").fill(gateway.operatorToken);
  await page.keyboard.press("Enter");
  await page.getByText("Nothing waits").waitFor();
  for (const mark of ["#", "?"]) {
    const tab = await otherTab(page, `${gateway.url}/ui${mark}token=stale`);
    await tab.getByText("you stay signed in as before").waitFor();
    await tab.reload();
    await tab.getByText("Nothing waits").waitFor();
  }
});

test("a token that can only read gets no button that acts, and stays signed in on every page", async () => {
  const { gateway } = await openDashboard({ env: { ...NO_HOLD, CS_AUTH_TOKEN: "agents" } });
  await gateway.ask(FORCE_PUSH);
  const page = await openPage(`${gateway.url}/ui#token=agents`);
  await page.getByText("Read-only.").waitFor();
  const acting = page.getByRole("button", { name: /^(Allow|Deny|Edit|Acknowledge)/ });
  const pages = {
    Chat: "needs the operator's token",
    Rules: "rewrite-history",
    Alerts: FORCE_PUSH,
    Activity: "Just before",
  };
  for (const [name, landmark] of Object.entries(pages)) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await page.getByText(landmark).first().waitFor();
    await page.keyboard.type("de");
    expect([await acting.count(), await page.locator("textarea").count()], name).toEqual([0, 0]);
  }
  expect(await card(page, FORCE_PUSH).count()).toBe(1);
});

test("over TLS, the link signs in and a held call hears its answer", async () => {
  const scratch = createScratch();
  onTestFinished(() => scratch.remove());
  const gateway = await startGateway(scratch, { env: TEST_TLS });
  const page = await openPage(`${gateway.url}/ui#token=${gateway.operatorToken}`, {
    ignoreHTTPSErrors: true,
  });
  await page.getByText("Live", { exact: true }).waitFor();
  expect(page.url()).toMatch(/^https:/);
  const reply = page.request.post(`${gateway.url}/ahp/a3s`, {
    data: shellEvent(FORCE_PUSH, scratch.workspace),
  });
  await button(await armed(page, FORCE_PUSH), "Allow once").click();
  expect((await (await reply).json()).result).toMatchObject({ decision: "allow" });
});
