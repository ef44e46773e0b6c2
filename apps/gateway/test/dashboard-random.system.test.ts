import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { armed, button, NO_HOLD, recordAnswers, useBrowser } from "./dashboard-page.js";

const { openDashboard } = useBrowser();

const STEPS = 70;
const WORDS = [
  "ask a DBA",
  "Allow it always\n",
  "a A y Y",
  "just a sec",
  "kj ",
  "\n\n",
  " a ",
  "dno\n",
  "edit\n",
];
const KEYS = ["Tab", "Shift+Tab", "Enter", "Space", "Escape", "Shift+Enter", "Shift+A", "Alt+a", "Control+a"];
const ALLOWING = /^(Allow (once|for|as)|Confirm|Always)/;

function seeded(seed) {
  let state = seed * 2654435761;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** What a person who looks at this point sees: the call, if an allowing button of its card is there. */
const lookAt = (page, { x, y }) =>
  page.evaluate(
    ([x, y, allowing]) => {
      const under = document.elementFromPoint(x, y)?.closest(".answer button");
      if (under && new RegExp(allowing).test(under.textContent))
        return under.closest("article").querySelector("pre").textContent;
    },
    [x, y, ALLOWING.source],
  );

test.each([
  [1, { width: 1280, height: 800 }],
  [2, { width: 390, height: 800 }],
  [3, { width: 1280, height: 800 }],
])(
  "random typing and clicking, while cards come and go, allows only what was meant (seed %i)",
  async (seed, viewport) => {
    const { gateway, page } = await openDashboard({ env: NO_HOLD, viewport });
    const random = seeded(seed);
    const pick = (choices) => choices[random(choices.length)];
    const answers = await recordAnswers(page);
    // The page's timers stand still, so that only this test says when a person has had time to look.
    await page.evaluate(() => {
      const { setTimeout, clearTimeout } = window;
      const held = new Map();
      let last = 0;
      window.setTimeout = (run, ms, ...rest) =>
        ms >= 500 && ms < 1000 ? held.set(--last, run) && last : setTimeout(run, ms, ...rest);
      window.clearTimeout = (id) => held.delete(id) || clearTimeout(id);
      window.letTimePass = () => {
        for (const [id, run] of [...held]) held.delete(id) && run();
      };
      // A wandering click or key stays on this page.
      addEventListener(
        "click",
        (event) => {
          if (!event.target.closest("a, .sidebar")) return;
          event.preventDefault();
          event.stopPropagation();
        },
        true,
      );
    });

    const calls = new Map();
    const meant = new Set();
    const open = async () => (await (await gateway.request("/ahp/approvals")).json()).approvals;
    async function arrive() {
      const command = `terraform destroy -target=t${calls.size}${" # and\n".repeat(random(3))}`;
      calls.set((await gateway.ask(command, `s${random(3)}`)).metadata.approval_id, command);
    }
    async function leave() {
      const approval = pick((await open()).slice(0, 2));
      if (approval)
        await gateway.request("/ahp/resolve", { approval_id: approval.approval_id, decision: "deny" });
    }
    const somewhere = async () => {
      const targets = await page
        .locator(".queue button")
        .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      const { x, y, width, height } = (random(5) > 0 && pick(targets)) || { x: 0, y: 0, ...viewport };
      return { x: x + (width * (1 + random(8))) / 10, y: y + (height * (1 + random(8))) / 10 };
    };
    /** The person reads the page, and only then does it count as steady. They act on what they saw, a moment later. */
    async function lookThen(meanwhile, act) {
      const point = await somewhere();
      const [shown] = await page.evaluate(() => {
        letTimePass();
        return [document.querySelector("article pre")?.textContent];
      });
      const scrolled = () => page.evaluate(() => scrollY);
      const [from, aimed] = [await scrolled(), await lookAt(page, point)];
      await meanwhile();
      // Their own Space key may still be scrolling the page.
      if (act !== click || from === (await scrolled())) await act(point, aimed, shown);
    }
    const upheaval = async () => {
      await pick([arrive, leave, leave])();
      await page.evaluate(() => new Promise((shown) => setTimeout(shown, 120)));
    };
    const click = ({ x, y }, aimed) => {
      meant.add(aimed);
      return page.mouse.click(x, y, { clickCount: 1 + random(3) });
    };
    const chord = async (_point, _aimed, shown) => {
      meant.add(shown);
      for (let presses = 1 + random(3); presses > 0; presses--) await page.keyboard.press("Control+Enter");
    };
    const still = () => {};
    const steps = [
      arrive,
      arrive,
      leave,
      () => lookThen(still, () => page.keyboard.type(pick(WORDS))),
      () => lookThen(upheaval, () => page.keyboard.type(pick(WORDS))),
      () => lookThen(still, () => page.keyboard.press(pick(KEYS))),
      () =>
        lookThen(
          () => page.evaluate(() => document.querySelector(".answer button")?.focus()),
          () => page.keyboard.press(pick(["Enter", "Space", ...KEYS])),
        ),
      () => lookThen(still, click),
      () => lookThen(upheaval, click),
      () => lookThen(upheaval, chord),
    ];

    await arrive();
    for (let step = 0; step < STEPS; step++) {
      const before = (await answers()).length;
      await pick(steps)();
      const allowed = (await answers()).slice(before).filter(({ decision }) => decision !== "deny");
      for (const { approval_id } of allowed) {
        expect([...meant], `step ${step}`).toContain(calls.get(approval_id));
      }
      // An edit is judged before it is sent, so the press for it counts in a later step too.
      if ((await page.locator(".answer textarea.code").count()) === 0) meant.clear();
    }

    // After all that, a press that is meant still works.
    for (const { approval_id } of await open())
      await gateway.request("/ahp/resolve", { approval_id, decision: "deny" });
    await arrive();
    await page.reload();
    await button(await armed(page, "terraform"), "Allow once").click();
    await eventually(open).toEqual([]);
  },
);
