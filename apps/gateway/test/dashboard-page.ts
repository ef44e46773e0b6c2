import { createScratch, shellEvent, startGateway } from "@clawsentry/testing";
import { launchChromium } from "@clawsentry/testing/browser";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

export const FORCE_PUSH = "git push --force origin main";
/** A defer is answered at once, as when the agent has stopped waiting. */
export const NO_HOLD = { CS_DEFER_BRIDGE_ENABLED: "false" };

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const rows = (page) => page.getByRole("region", { name: /Decisions|Timeline/ }).locator(".decision");
export const commands = (page) => rows(page).locator(".what > code").allInnerTexts();
export const card = (page, command) =>
  page.getByRole("article").filter({ has: page.locator("pre", { hasText: command }) });

/** The card for this command, once it takes answers. */
export async function armed(page, command) {
  await card(page, command).getByText("Just before").waitFor({ state: "attached" });
  await card(page, command).getByText("Loading…").waitFor({ state: "detached" });
  await card(page, command).getByRole("button", { name: "Allow once", disabled: false }).waitFor();
  return card(page, command);
}

/** Collects each answer as the page sends it. */
export async function recordAnswers(page) {
  await page.evaluate(() => {
    const { fetch } = window;
    window.answers = [];
    window.fetch = (path, options) => {
      if (path === "/ahp/resolve") answers.push(JSON.parse(options.body));
      return fetch(path, options);
    };
  });
  return () => page.evaluate(() => answers);
}

/** Defers each command in turn, and gives the approvals' ids. It needs `NO_HOLD`. */
export async function defer(gateway, ...texts) {
  const ids = [];
  for (const text of texts) ids.push((await gateway.ask(text)).metadata.approval_id);
  return ids;
}

/** What axe finds serious or critical on the page as it stands, in light and in dark. */
export async function seriousFaults(page, colorSchemes = ["light", "dark"]) {
  await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of colorSchemes) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical")
        faults.push(`${colorScheme} ${id}: ${nodes[0].html}`);
    }
  }
  return faults;
}

/** One browser for the file. Each test gets its own page, which must raise no error and call no other origin. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function openPage(link, options) {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const trouble = [];
    context.on("weberror", (error) => trouble.push(error.error().message));
    context.on(
      "console",
      (message) => /Content Security|Trusted/i.test(message.text()) && trouble.push(message.text()),
    );
    context.on(
      "request",
      (request) => new URL(request.url()).origin !== new URL(link).origin && trouble.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(link);
    return page;
  }

  /** A fresh gateway, and a page that is signed in and attached to it. Commands are only ever judged. */
  async function openDashboard({ env, path = "", ...options } = {}) {
    const scratch = createScratch();
    onTestFinished(() => scratch.remove());
    const gateway = await startGateway(scratch, { env });
    const page = await openPage(`${gateway.url}/ui${path}#token=${gateway.operatorToken}`, options);
    await page.getByText("Live", { exact: true }).waitFor();
    /** Any event of the first session, such as another tool's call or a call's output. */
    const send = (event_type, payload) => {
      const event = shellEvent("", scratch.workspace);
      Object.assign(event.params, { event_type, payload: { ...event.params.payload, ...payload } });
      return gateway.request("/ahp/a3s", event);
    };
    return { scratch, gateway: { ...gateway, send }, page };
  }

  return { openPage, openDashboard };
}
