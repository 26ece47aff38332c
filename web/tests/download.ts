// The cube as `cargo web cube --release` builds it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page, Response } from "playwright-core";
import { lookUntil, visit } from "./visit.ts";

const MOST_BYTES = 250_000;

test("the cube's whole download is at most 250 KB gzipped", async (t) => {
  const responses: Response[] = [];
  const prepare = async (page: Page) => page.on("response", (response) => responses.push(response));
  const page = await visit(t, "release/index.html", { prepare });
  await lookUntil(page, "the cube", ({ colours }) => colours > 500);

  let total = 0;
  for (const response of responses) {
    const bytes = gzipSync(await response.body(), { level: 9 }).length;
    t.diagnostic(`${bytes} ${response.url().split("/").pop()}`);
    total += bytes;
  }
  assert.ok(total <= MOST_BYTES, `it is ${total} bytes`);
});
