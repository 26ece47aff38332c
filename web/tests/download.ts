// The cube as `cargo web cube --release` builds it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { served, visit } from "./visit.ts";

const MOST_BYTES = 190_000;

test("the cube's whole download is at most 190 KB gzipped", async (t) => {
  const page = await visit(t, "release/index.html");
  await page.lookUntil("the cube", ({ colours }) => colours > 500);

  let total = 0;
  for (const [name, content = ""] of served) {
    const bytes = gzipSync(content, { level: 9 }).length;
    t.diagnostic(`${bytes} ${name}`);
    total += bytes;
  }
  assert.ok(total <= MOST_BYTES, `it is ${total} bytes`);
});
