// Text, layouts, touch, gamepads and full screen, around the program in probe/.
import { test } from "node:test";
import { nextFrames, plan, printed, visit } from "./browser.js";

const started = (page) => printed(page, "size 400 200 ratio 1");

const typeOnLayout = (page, code, key) =>
  page.evaluate(
    (init) => document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", init)),
    { code, key, bubbles: true },
  );

for (const [source, before] of [
  ["its map", () => (navigator.keyboard.getLayoutMap = async () => new Map([["Semicolon", "é"]]))],
  ["a key press", () => delete Navigator.prototype.keyboard],
])
  test(`text is typed, and the layout is learnt from ${source}`, () =>
    visit(
      plan.probe,
      async (page) => {
        await started(page);
        await page.keyboard.press("Shift+KeyA");
        await printed(page, "typed A");
        await typeOnLayout(page, "Semicolon", "é");
        await printed(page, "typed é");
        await page.keyboard.press("F2");
        await printed(page, "label É");
      },
      { before },
    ));

test("one finger drags, and two zoom an orbit without turning it", () =>
  visit(
    plan.probe,
    async (page) => {
      await started(page);
      const box = await page.locator("canvas").boundingBox();
      const session = await page.context().newCDPSession(page);
      const touch = async (type, ...places) => {
        const touchPoints = places.map((x, id) => ({ x: box.x + x, y: box.y + 50, id }));
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        await nextFrames(page);
      };
      await touch("touchStart", 150);
      await printed(page, "button 0 at 150 50");
      await touch("touchStart", 150, 200);
      await touch("touchMove", 100, 300);
      await touch("touchEnd");
      await page.keyboard.press("F6");
      await printed(page, "distance 2.00, yaw 0.00");

      await touch("touchStart", 300);
      await touch("touchMove", 200);
      await touch("touchEnd");
      await page.keyboard.press("F6");
      await printed(page, "distance 2.00, yaw 1.57");
    },
    { hasTouch: true },
  ));

test("a gamepad can be plugged in and out", () =>
  visit(plan.probe, async (page) => {
    await started(page);
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      buttons[7].value = 1; // the right trigger
      buttons[13].pressed = true; // down on the direction pad
      const pad = { index: 1, connected: true, mapping: "standard", buttons, axes: [0, -1, 0, 0] };
      navigator.getGamepads = () => [null, pad];
    });
    await printed(page, "gamepad button 13, stick -1, trigger 1");
    await page.evaluate(() => (navigator.getGamepads = () => [null, null]));
    await printed(page, "gamepad lost");
  }));

test("the program can fill the screen and leave it", () =>
  visit(plan.probe, async (page) => {
    await started(page);
    await page.keyboard.press("F3");
    await page.waitForFunction(() => document.fullscreenElement);
    await nextFrames(page);
    await page.keyboard.press("F3");
    await printed(page, "windowed");
    await printed(page, "full screen");
  }));

test("TUKOR_SIZE gives the canvas its pixels on any monitor", () =>
  visit(`${plan.probe}?TUKOR_SIZE=90x60`, (page) => printed(page, "size 90 60 ratio 1"), {
    deviceScaleFactor: 2,
  }));
