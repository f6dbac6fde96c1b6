// The page and its input, around the program in probe/.
import assert from "node:assert/strict";
import { test } from "node:test";
import { messages, nextFrames, outcome, photograph, plan, printed, visit } from "./browser.js";

const probe = (query = {}) => `${plan.probe}?${new URLSearchParams(query)}`;
const started = (page) => printed(page, "size 400 200 ratio 1");

async function assertColor(page, expected) {
  await nextFrames(page);
  const { rgba } = await photograph(page);
  for (const pixel of [rgba.subarray(0, 3), rgba.subarray(-4, -1)])
    assert.ok(
      expected.every((level, channel) => Math.abs(pixel[channel] - level) <= 1),
      `the canvas shows ${[...pixel]}, not ${expected}`,
    );
}

for (const [instancing, calls] of [
  ["1", "1 draw call"],
  ["0", "100 draw calls"],
])
  test(`100 objects take ${calls} with TUKOR_INSTANCING=${instancing}`, () =>
    visit(probe({ TUKOR_FRAMES: 3, TUKOR_INSTANCING: instancing }), async (page) => {
      assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
      assert.equal(await page.textContent("#statistics"), `${calls}, 200 triangles`);
      await assertColor(page, [255, 0, 0]);
    }));

test("random scenes look as their objects drawn one by one", () =>
  visit(`${plan.randomScenes}?TUKOR_STRICT=1`, async (page) => {
    page.setDefaultTimeout(900_000); // only a guard against hangs
    assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
    await printed(page, "30 scenes agree");
  }));

test("posed crowds look the same instanced and drawn one by one", () =>
  visit(probe({ argument: "crowd", TUKOR_STRICT: 1 }), async (page) => {
    assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
    for (const shaders of ["stock", "own"])
      await printed(page, `${shaders}: posed, and the same in 1 and in 16 draws`);
  }));

test("a glTF model shows its picture, its vertex colours and its material", () =>
  visit(probe({ argument: "models/green.gltf", TUKOR_FRAMES: 1, TUKOR_STRICT: 1 }), async (page) => {
    assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
    await assertColor(page, [0, 188, 0]);
  }));

// Each is green.gltf in another form. The WebP picture has its colour in transparent pixels.
for (const name of ["green_meshopt.glb", "green_draco.glb", "green_webp.gltf"])
  test(`${name} looks like the plain model`, () =>
    visit(probe({ argument: `models/${name}`, TUKOR_FRAMES: 1, TUKOR_STRICT: 1 }), async (page) => {
      assert.equal(await outcome(page), "finished", (await messages(page)).join("\n"));
      await assertColor(page, [0, 188, 0]);
    }));

test("a page with no compressed model has no decoder", async () => {
  const { hashes } = await (await fetch(new URL("manifest.json", plan.single))).json();
  assert.deepEqual(Object.keys(hashes).sort(), ["assets.bin", "program.js", "program.wasm"]);
});

test("without its decoder, a compressed glTF model is refused with the name of the library", () =>
  visit(
    probe({ argument: "models/packed.gltf", TUKOR_FRAMES: 1 }),
    async (page) => {
      assert.equal(await outcome(page), "failed");
      assert.match(await page.textContent("li.error"), /EXT_meshopt.*web build lacks.*meshoptimizer/);
    },
    { before: () => (window.tukorDecoders = new Proxy({}, { get: () => undefined })) },
  ));

test("keys arrive under their desktop numbers, also after opening again", () =>
  visit(probe({ argument: "reopen" }), async (page) => {
    await started(page);
    const keys = { KeyW: 87, Digit9: 57, ArrowUp: 265, F4: 293, NumpadEnter: 335, AltRight: 346 };
    for (const [code, number] of Object.entries(keys)) {
      await page.keyboard.press(code);
      await printed(page, `pressed ${number}`);
      await printed(page, `released ${number}`);
    }
    await page.keyboard.down("Space");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await printed(page, "released 32");
    await page.keyboard.press("q");
    assert.equal(await outcome(page), "finished");
  }));

test("the mouse counts in the pixels of a dense monitor", () =>
  visit(
    probe(),
    async (page) => {
      await printed(page, "size 800 400 ratio 2");
      const { x, y } = await page.locator("canvas").boundingBox();
      await page.mouse.move(x + 10, y + 20);
      await page.mouse.down({ button: "right" });
      await printed(page, "button 1 at 20 40");
      await page.mouse.move(x + 510, y + 15);
      await printed(page, "drag 1000 -10");
      await page.mouse.up({ button: "right" });
      await page.mouse.click(x + 5, y + 5, { button: "middle" });
      await printed(page, "button 2 at 10 10");
    },
    { deviceScaleFactor: 2 },
  ));

test("the wheel turns as on the desktop, and the cursor can be captured", () =>
  visit(probe(), async (page) => {
    await started(page);
    await page.hover("canvas");
    await page.mouse.wheel(0, -100);
    await printed(page, "wheel 0 1");
    await page.keyboard.press("c");
    await printed(page, "pressed 67");
    await page.click("canvas");
    await page.waitForFunction(() => document.pointerLockElement?.id === "tukor-canvas");
  }));

test("the canvas follows the page and the program", () =>
  visit(probe(), async (page) => {
    await started(page);
    await page.setViewportSize({ width: 348, height: 600 });
    await printed(page, "size 300 150 ratio 1");
    await page.keyboard.press("r");
    await printed(page, "size 100 150 ratio 1");
    await assertColor(page, [255, 0, 0]);
  }));

test("controls change uniforms, and keep their keys to themselves", () =>
  visit(probe(), async (page) => {
    const control = (label) => page.getByLabel(label, { exact: true });
    assert.equal(await control("solidColor picker").inputValue(), "#ff0000");
    await control("solidColor picker").fill("#00ff00");
    await assertColor(page, [0, 255, 0]);
    await control("brightness").fill("");
    await control("brightness").pressSequentially("0.4");
    await control("blueSteps[1]").fill("3");
    await assertColor(page, [0, 102, 153]);
    await control("inverted").check();
    await assertColor(page, [255, 153, 102]);
    assert.deepEqual(await messages(page), ["size 400 200 ratio 1"]);
  }));

test("messages and titles stay text", () => {
  const markup = '<b id="planted">&amp; tükör</b>';
  return visit(probe({ argument: markup, TUKOR_FRAMES: 1, TUKOR_STRICT: 1 }), async (page) => {
    assert.equal(await outcome(page), "failed");
    assert.ok((await page.textContent("li.warning")).endsWith(`${markup} [application]`));
    assert.equal(await page.textContent("h1"), markup);
    assert.equal(await page.locator("#planted").count(), 0);
  });
});

test("a missing WebGL2 is explained, once", () =>
  visit(
    probe(),
    async (page) => {
      assert.equal(await outcome(page), "failed");
      assert.match((await messages(page)).join("\n"), /^.*has no WebGL2.*\[no-context\]$/);
    },
    { before: () => (HTMLCanvasElement.prototype.getContext = () => null) },
  ));

test("a lost context is explained", () =>
  visit(
    probe(),
    async (page) => {
      await started(page);
      await page.evaluate(() => {
        const gl = document.querySelector("canvas").getContext("webgl2");
        gl.getExtension("WEBGL_lose_context").loseContext();
      });
      assert.equal(await outcome(page), "failed");
      assert.match(await page.textContent("li.error"), /took the WebGL2 context away.*reload/);
    },
    { expected: /CONTEXT_LOST_WEBGL/ },
  ));
