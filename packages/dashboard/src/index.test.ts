import { readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { serveDashboard } from "./index.js";

const get = (path, headers) => serveDashboard(new Request(`http://localhost${path}`, { headers }));

test.each(["/ui", "/ui/", "/ui/sessions/a.b", "/ui/defer", "/ui/..%2F..%2Fpackage.json"])(
  "%s is the page, under a policy that permits only its own files",
  async (path) => {
    const response = await get(path);
    const html = await response.text();
    expect(html).toMatch(/^<!doctype html>/);
    expect(html).not.toMatch(/https?:|<style|<script(?![^>]* src=)/);
    const policy = response.headers.get("content-security-policy");
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|data:/);
    expect(response.headers.get("cache-control")).toBe("no-store");
  },
);

test("a missing asset is not the page", async () => {
  expect((await get("/ui/assets/gone.js")).status).toBe(404);
  expect((await get("/ui/assets/..%2Findex.html")).status).toBe(404);
});

test("only a client that takes gzip gets it", async () => {
  const gzipped = await get("/ui", { "accept-encoding": "br, gzip;q=0.5" });
  const plain = await get("/ui", { "accept-encoding": "gzip;q=0" });
  expect(gunzipSync(await gzipped.arrayBuffer()).toString()).toBe(await plain.text());
});

test("the whole dashboard, its chat included, is under 100 KB gzipped", async () => {
  const assets = readdirSync(new URL("../dist/ui/assets", import.meta.url));
  expect(assets.some((name) => name.endsWith(".js"))).toBe(true);
  let bytes = 0;
  for (const path of ["/ui", "/ui/icon.svg", ...assets.map((name) => `/ui/assets/${name}`)]) {
    const response = await get(path, { "accept-encoding": "gzip" });
    expect(response.headers.get("content-encoding")).toBe("gzip");
    bytes += (await response.arrayBuffer()).byteLength;
  }
  expect(bytes).toBeLessThan(100_000);
});
