// Sound, a loaded font and a button, in the program in sound/.
import assert from "node:assert/strict";
import { test } from "node:test";
import { outcome, photograph, plan, visit } from "./browser.js";

// Runs in the page. It measures what goes to each loudspeaker, and reports on the console what
// happened before any gesture, since a test's own look at the page counts as one.
function listen() {
  const Original = AudioContext;
  window.AudioContext = class extends Original {
    constructor(...options) {
      super(...options);
      const splitter = this.createChannelSplitter(2);
      const sides = [this.createAnalyser(), this.createAnalyser()];
      sides.forEach((side, channel) => splitter.connect(side, channel));
      Object.defineProperty(this, "destination", { value: splitter });
      window.levels = () =>
        sides.map((side) => {
          const samples = new Float32Array(side.fftSize);
          side.getFloatTimeDomainData(samples);
          return Math.max(...samples);
        });
    }
  };
  const timer = setInterval(() => {
    if (!document.body?.textContent.includes("ended unheard")) return;
    clearInterval(timer);
    console.log(`before a gesture: ${window.levels ? "a device" : "no device"}`);
  }, 50);
}

// 0 is left and 1 is right. -1 is neither.
const hearOnly = (page, side) =>
  page.waitForFunction(
    (loud) => window.levels?.().every((level, i) => (i === loud ? level > 0.1 : level < 0.01)),
    side,
  );

test("sound starts with the first gesture, and a button works on a dense screen", () =>
  visit(
    `${plan.sound}?TUKOR_STRICT=1`,
    async (page) => {
      const report = await page.waitForEvent("console", (said) => /gesture/.test(said.text()));
      assert.equal(report.text(), "before a gesture: no device");
      await page.locator("canvas").click({ position: { x: 299, y: 150 } });
      await hearOnly(page, 0);
      await page.locator("canvas").click({ position: { x: 301, y: 150 } });
      await hearOnly(page, 1);

      // The "A" is a block from 340 to 360, in units of two pixels.
      const { rgba, width } = await photograph(page);
      const redAt = (x) => rgba[4 * (300 * width + x)];
      assert.deepEqual([679, 680, 719, 720].map(redAt), [0, 255, 255, 0]);

      await page.keyboard.press("q");
      assert.equal(await outcome(page), "finished");
      await hearOnly(page, -1);
    },
    { before: listen, expected: /^before a gesture/, deviceScaleFactor: 2 },
  ));
