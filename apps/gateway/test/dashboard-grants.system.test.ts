import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { armed, button, NO_HOLD, seriousFaults, useBrowser } from "./dashboard-page.js";

const { openDashboard } = useBrowser();

const DOWN = "docker compose down -v";
const ALWAYS = "Always, in this project";

test("Always says what it will free and frees only that, until it is revoked on the Grants page", async () => {
  const { scratch, gateway, page } = await openDashboard({ env: NO_HOLD });
  await gateway.ask(DOWN);
  const offer = (await armed(page, DOWN)).getByRole("group", { name: "Lasting grant" });
  expect(await offer.innerText()).toContain(scratch.workspace);
  expect(await offer.innerText()).toMatch(/volumes/);
  await offer.getByLabel("How long").selectOption("For 7 days");
  expect(await seriousFaults(page)).toEqual([]);
  await button(offer, ALWAYS).click();
  await page.getByText("Nothing waits").waitFor();
  expect(await gateway.ask(`${DOWN} 2>&1 | tail -5`, "other")).toMatchObject({ decision: "allow" });
  expect(await gateway.ask("terraform destroy")).toMatchObject({ action: "defer" });

  await page.getByRole("link", { name: "Grants" }).click();
  await page.setViewportSize({ width: 360, height: 740 });
  const grants = page.getByRole("list", { name: "Lasting grants" }).getByRole("listitem");
  await eventually(() => grants.allInnerTexts()).toEqual([
    expect.stringMatching(/volumes[\s\S]*By dashboard.*Used once.*[67]d \d\dh left/),
  ]);
  expect(await seriousFaults(page)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  await button(page, "Revoke").click();
  await page.getByText("No lasting grants").waitFor();
  expect(await gateway.ask(DOWN, "other")).toMatchObject({ action: "defer" });
});

test("a call that cannot be granted for good has no Always", async () => {
  const { gateway, page } = await openDashboard({ env: NO_HOLD });
  await gateway.ask("clawsentry approve cs-defer-000000000000");
  expect(await button(await armed(page, "clawsentry approve"), ALWAYS).count()).toBe(0);
});
