// A published page as its visitors and its author meet it, around the program in homework/.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { nextFrames, photograph, plan, printed, visit } from "./browser.js";

const { address, name, shader, uploads } = plan.homework;
const ORANGE = [255, 128, 0];
const BLUE = [0, 128, 255];
const small = { viewport: { width: 640, height: 520 } };

const started = (page) => page.getByText("draw call").waitFor();
const control = (page, label) => page.getByLabel(label, { exact: true });

// Waits for it, since a saved file takes a moment to arrive.
async function shows(page, expected) {
  let pixel;
  for (const end = Date.now() + 60_000; Date.now() < end; ) {
    await nextFrames(page);
    const { width, rgba } = await photograph(page);
    pixel = [...rgba.subarray(4 * (5 * width + 5)).subarray(0, 3)];
    if (expected.every((level, channel) => Math.abs(pixel[channel] - level) <= 1)) return;
  }
  assert.fail(`the canvas shows ${pixel}, not ${expected}`);
}

test("Reload shows a new upload, from a host that lets browsers keep files", async (t) => {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  let folder = uploads[0];
  const host = createServer((request, response) => {
    const file = request.url.split("?")[0].slice(1) || "index.html";
    response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream");
    response.setHeader("Cache-Control", "max-age=3600");
    response.end(readFileSync(join(folder, file)));
  });
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  t.after(() => host.close());
  const check = async (page) => {
    await started(page);
    await shows(page, ORANGE);
    folder = uploads[1];
    await page.reload();
    await started(page);
    await shows(page, BLUE);
  };
  await visit(`http://127.0.0.1:${host.address().port}/`, check, small);
});

test("a saved shader shows while the page is served, and so does its mistake", (t) => {
  const text = readFileSync(shader, "utf-8");
  t.after(() => writeFileSync(shader, text));
  const check = async (page) => {
    await started(page);
    await shows(page, ORANGE);
    writeFileSync(shader, text.replace("color.rgb", "colour.rgb"));
    assert.match(await page.textContent("li.error"), /^assets\/paint.frag:8: .*\n +8 \| .*colour/);
    writeFileSync(shader, text.replace("color.rgb", "color.bgr"));
    await shows(page, BLUE);
    assert.equal(await page.locator("li.error").count(), 0);
  };
  // A page may ask for the assets just as they are packaged again.
  return visit(address, check, { ...small, expected: /404/ });
});

test("a mistake names no folder, and stays in view with the picture in any window", () =>
  visit(`${address}?argument=mistake`, async (page) => {
    await page.waitForFunction(() => document.querySelector("#output").childElementCount >= 500);
    await nextFrames(page);
    assert.match(await page.textContent("#problems li"), /^main\.c:14: .*solidColour/);
    const windows = [[1366, 641], [1280, 720], [1024, 768], [390, 664], [844, 340], [568, 270]];
    for (const [width, height] of windows) {
      await page.setViewportSize({ width, height });
      const boxOf = (selector) => page.locator(selector).boundingBox();
      const [canvas, problem] = [await boxOf("canvas"), await boxOf("#problems li")];
      const where = `at ${width} by ${height}`;
      for (const box of [canvas, { ...problem, height: 60 }])
        assert.ok(
          box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height,
          `${JSON.stringify(box)} is outside the window ${where}`,
        );
      assert.ok(canvas.width > 0.6 * width, `the canvas is too small ${where}`);
      assert.ok(Math.abs(canvas.width / canvas.height - 16 / 9) < 0.01, `it is stretched ${where}`);
      const size = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        return [scrollWidth, scrollHeight];
      });
      assert.deepEqual(size, [width, height], `the page scrolls ${where}`);
    }
  }, small));

test("the panel has the user's uniforms and lights, and gives the keyboard back", () =>
  visit(address, async (page) => {
    await control(page, "powerDensity.x").waitFor();
    assert.deepEqual(await page.locator("#controls details summary").allTextContents(), [
      "material: paint.frag (main.c:11)",
      "material: bloom.frag (main.c:20)",
      "lights[0] (main.c:18)",
    ]);
    await control(page, "powerDensity.x").fill("0.2");
    await control(page, "solidColor.y").press("ArrowUp");
    assert.equal(await control(page, "solidColor.y").inputValue(), "0.51");
    await shows(page, [51, 130, 0]);

    await control(page, "solidColor.y").press("Enter");
    await page.keyboard.press("Space");
    await printed(page, "jump");
    await control(page, "isDark").click();
    await page.keyboard.press("Space");
    await page.getByText("jump").nth(1).waitFor();
    await shows(page, [0, 0, 0]);
  }, small));

test("a folder's name stays text", () =>
  visit("about:blank", async (page) => {
    // The program would set a title of its own.
    const body = "startProgram = () => {};";
    await page.route("**/program.js*", (route) => route.fulfill({ body }));
    await page.goto(address);
    await page.locator("body[data-state]").waitFor();
    assert.equal(await page.textContent("h1"), name);
    assert.equal(await page.locator("#planted").count(), 0);
  }));
