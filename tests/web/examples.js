// The examples, unchanged, against their native pictures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { decode, messages, outcome, photograph, plan, visit } from "./browser.js";

// Two rasterisers disagree along edges and in the choice of mipmaps, and nowhere else.
const LEVELS = 16;
const SIZE_LIMIT = 400_000;

function shareThatDiffers(a, b) {
  let count = 0;
  for (let i = 0; i < a.length; i += 4)
    count += [0, 1, 2].some((channel) => Math.abs(a[i + channel] - b[i + channel]) > LEVELS);
  return count / (a.length / 4);
}

for (const example of plan.examples)
  test(`${example.name} draws what it draws natively`, (t) =>
    visit(plan.gallery + example.address, async (page) => {
      assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
      const web = await photograph(page, example.webPicture);
      const native = await decode(page, readFileSync(example.nativePicture));
      assert.deepEqual([web.width, web.height], [native.width, native.height]);

      const share = shareThatDiffers(web.rgba, native.rgba);
      const background = Buffer.alloc(native.rgba.length, native.rgba.subarray(0, 4));
      // A picture with little in it must not pass for being mostly background.
      const limit = Math.min(example.tolerance, shareThatDiffers(background, native.rgba) / 4);
      t.diagnostic(`${(100 * share).toFixed(3)}% of the pixels differ`);
      assert.ok(share <= limit, `compare ${example.webPicture} with ${example.nativePicture}`);
    }));

test("the gallery leads to the examples, and back", () =>
  visit(plan.gallery, async (page) => {
    assert.equal(await page.locator(".cards a").count(), plan.examples.length);
    await page.locator(`a[href="${plan.firstExample}/"]`).click();
    await page.getByText("1 draw call").waitFor();
    await page.getByText("All examples").click();
    await page.waitForURL(plan.gallery);
  }));

test("the first example is small", (t) =>
  visit("about:blank", async (page) => {
    const bodies = [];
    const record = (response) => bodies.push(response.body());
    page.on("response", record);
    await page.goto(plan.single);
    await page.getByText("1 draw call").waitFor();
    page.off("response", record); // a served page goes on asking for saved files

    const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
    const total = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${total} bytes gzipped, in ${sizes.length} files`);
    assert.ok(total < SIZE_LIMIT);
  }));

test("a project with a meson.build of its own draws too", () =>
  visit(`${plan.mesonProject}?TUKOR_FRAMES=2`, async (page) => {
    assert.equal(await outcome(page), "finished");
    const { width, rgba } = await photograph(page);
    const colorAt = (x, y) => [...rgba.subarray(4 * (y * width + x)).subarray(0, 3)];
    assert.deepEqual(colorAt(20, 32), [0, 0, 255]);
    assert.equal(colorAt(58, 32)[0], 255);
  }));
