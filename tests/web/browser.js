// Opens pages in headless Chromium, and reads what they show.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after } from "node:test";

// check_web.py writes this file, and installs Playwright beside it.
export const plan = JSON.parse(readFileSync(process.env.TUKOR_WEB_PLAN, "utf-8"));
const { chromium } = createRequire(process.env.TUKOR_WEB_PLAN)("playwright-core");

const browser = await chromium.launch({
  executablePath: plan.chromium,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(() => browser.close());

// Chromium's hints on speed, as on any glReadPixels, and on having no GPU are no mistakes.
const HINT = /GL Driver Message \(OpenGL, Performance|Automatic fallback to software WebGL/;

// Runs `check` on the page at `address`, and then requires a console with nothing on it but
// what is `expected`. `before` runs in the page ahead of its own scripts.
export async function visit(address, check, { before, expected, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1700, height: 1100 }, ...options });
  const complaints = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => {
    const text = message.text();
    if (!HINT.test(text) && !expected?.test(text)) complaints.push(text);
  });
  page.on("pageerror", (error) => complaints.push(String(error)));
  try {
    if (before) await page.addInitScript(before);
    await page.goto(address);
    await check(page);
  } catch (error) {
    console.error([...complaints, ...(await messages(page))].join("\n"));
    throw error;
  } finally {
    await page.close();
  }
  assert.deepEqual(complaints, [], "the console is not clean");
}

export const messages = (page) => page.locator("#messages li").allTextContents();

export const printed = (page, line) =>
  page.locator("#messages").getByText(line, { exact: true }).first().waitFor();

// Waits for the program's end, and gives "finished" or "failed".
export const outcome = (page) =>
  page.locator("body[data-state]:not([data-state=running])").getAttribute("data-state");

export const nextFrames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

// The browser decodes it, since Node cannot.
export async function decode(page, png) {
  const { width, height, base64 } = await page.evaluate(async (encoded) => {
    const image = new Image();
    image.src = `data:image/png;base64,${encoded}`;
    await image.decode();
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
    await new Promise((resolve) => (reader.onload = resolve));
    return { width, height, base64: reader.result.split(",")[1] };
  }, png.toString("base64"));
  return { width, height, rgba: Buffer.from(base64, "base64") };
}

// The canvas as a visitor sees it.
export async function photograph(page, path) {
  const clip = await page.locator("canvas").boundingBox();
  return decode(page, await page.screenshot({ clip, path }));
}
