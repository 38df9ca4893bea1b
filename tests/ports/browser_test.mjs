// The site, as a visitor uses it. Every test also fails on an error in the console.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { root, startSite, Tab, toroids } from "./browser.mjs";

const site = await startSite();
after(() => site.stop());

/** `body` is given a function that opens a tab at a link. The tabs share a new profile. */
function browserTest(name, options, body) {
  test(name, async () => {
    const viewport = { width: 1024, height: 608 };
    const context = await site.browser.newContext({ viewport, ...options });
    const errors = [];
    try {
      await body((query = "") => Tab.open(context, site.url + query, errors), context);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

const quickLevel = (name) =>
  `name = "${name}"\nplayer.at = [99, 99]\nrock = [{ at = [900, 500] }]\n`;

browserTest("a visitor hears it, clears a level, and finds it cleared later", {}, async (open) => {
  const tab = await open("?seed=1&pilot=ace");
  // Any script that the test ran in the page would count as a press.
  await tab.until("audio output", () => tab.peaks.length > 20);
  assert.equal(Math.max(...tab.peaks), 0);
  await tab.page.keyboard.press("ArrowDown");
  await tab.until("sound", () => Math.max(...tab.peaks) > 0.01);
  await tab.screenshot("title");

  await tab.press("Enter");
  await tab.shows("Toroids - Loose Gravel");
  assert.equal(await tab.hasOverlays(), false);
  await tab.press("F1", "3");
  assert.equal(await tab.hasOverlays(), true);
  await tab.screenshot("overlays");
  await tab.press("F1");
  assert.equal(await tab.hasOverlays(), false);
  await tab.press("F2");
  await tab.shows("Toroids - Loose Gravel (lab)");
  await tab.screenshot("lab");
  await tab.press("F2");
  await tab.until("debrief", async () => (await tab.page.title()).endsWith("(debrief)"), 600);
  await tab.frames(60);
  await tab.screenshot("debrief");

  await tab.page.reload();
  await tab.shows("Toroids");
  await tab.press("ArrowDown");
  await tab.screenshot("progress");
  await tab.press("Enter");
  const second = /^name = "(.*)"/m.exec(readFileSync(`${root}levels/campaign/02.toml`))[1];
  await tab.shows(`Toroids - ${second}`);
});

browserTest("a link opens a trial with its seed, pilot and overlays", {}, async (open) => {
  const tab = await open("?level=trials/hunter&seed=7&pilot=casual&overlays=plans&utm_source=x");
  await tab.shows("Toroids - The Hunter");
  assert.equal(await tab.hasOverlays(), true);
  await tab.frames(300);
  await tab.screenshot("link");

  // Leaving the page saves the game's replay. It is the start of the game that `sim` plays.
  await tab.page.goto(site.url);
  await tab.shows("Toroids");
  const { ticks, hash } = JSON.parse(
    toroids("replay", await tab.download("Last game"), "--verify"),
  );
  const words = ["trials/hunter", "--seed=7", "--pilot=casual", `--seconds=${ticks / 60}`];
  assert.equal(JSON.parse(toroids("sim", "--no-mods", ...words)).hash, hash);
});

browserTest("the radio speaks, and chirps until its voices arrive", {}, async (open, context) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route("**/speech.wasm", (route) => released.then(() => route.continue()));
  // The test sends the game's first request to a second worker, which has time to load the voices.
  await context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      post.call(this, request);
      window.repeatLine ??= () =>
        new Promise((resolve) => {
          const worker = new Worker("speech.js");
          worker.onmessage = ({ data }) =>
            data.length > 0
              ? resolve(data.length)
              : setTimeout(() => post.call(worker, request), 3000);
        });
      this.addEventListener("message", ({ data }) => (window.replyBytes ??= data.length));
    };
  });
  const tab = await open("?level=trials/barks&seed=1&pilot=fsm");
  await tab.page.waitForFunction(() => window.replyBytes > 0);
  release();
  const [chirps, speech] = await tab.page.evaluate(async () => [
    window.replyBytes,
    await window.repeatLine(),
  ]);
  assert.ok(speech > 10000 && speech !== chirps, `${chirps} bytes of chirps, ${speech} of speech`);
});

const tablet = { viewport: { width: 1024, height: 812 }, hasTouch: true, isMobile: true };

browserTest("a game is started, flown and paused by touch alone", tablet, async (open, context) => {
  const tab = await open("?seed=1");
  await tab.shows("Toroids");
  const screen = await context.newCDPSession(tab.page);
  const top = (await tab.page.locator("canvas").boundingBox()).y;
  // Places are in the canvas, which is 1024 by 768.
  const touch = async (type, ...places) => {
    const touchPoints = places.map(([x, y], id) => ({ x, y: top + y, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.frames(2);
  };
  const tap = async (place) => {
    await touch("touchStart", place);
    await touch("touchEnd");
  };
  const [nothing, campaign, pause, lab] = [
    [5, 400],
    [512, 389],
    [479, 740],
    [988, 28],
  ];
  await tap(nothing);
  await tab.until("sound", () => Math.max(...tab.peaks) > 0.01);
  await tab.screenshot("touch-title");
  await tap(campaign);
  await tab.shows("Toroids - Loose Gravel");

  // One thumb flies to the right, and the other aims ahead of it.
  await touch("touchStart", [180, 650], [800, 650]);
  await touch("touchMove", [240, 650], [850, 620]);
  await tab.frames(240);
  await tab.screenshot("touch-play");
  await touch("touchEnd");
  await tap(pause);
  await tab.shows("Toroids - Loose Gravel (paused)");
  await tab.screenshot("touch-pause");
  await tap(lab);
  await tab.shows("Toroids - Loose Gravel (lab)");
  await tab.screenshot("touch-lab");

  await tab.page.reload();
  await tab.shows("Toroids");
  const [replay, log] = [await tab.download("Last game"), `${root}build/ports/touch.jsonl`];
  toroids("replay", replay, "--verify", `--events=${log}`);
  const events = readFileSync(log, "utf8").trim().split("\n").map(JSON.parse);
  const shots = events.filter((event) => event.type === "fire" && event.seat === 1);
  // The ship starts by facing up. It has turned, moved, and fired where the right thumb pointed.
  assert.ok(shots.some((shot) => Math.abs(shot.heading - 329) < 10 && shot.at[0] > 1100));
});

browserTest("a wrong link says what is wrong, as text", {}, async (open) => {
  for (const [query, message] of [
    ["?level=trials/huntr", /trials\/hunter/],
    ["?level=<b>--record=x", /<b>--record=x/],
    ["?seed=minus", /'minus' is not a whole number/],
  ]) {
    const tab = await open(query);
    await tab.page.getByText(message).waitFor();
    await tab.screenshot("wrong-link");
    await tab.page.close();
  }
});

browserTest("a link asks before it replaces a saved Expedition", {}, async (open) => {
  const tab = await open("?level=expedition&seed=1");
  await tab.page.locator("#cover").waitFor({ state: "hidden" });
  await tab.frames(30);
  await tab.screenshot("expedition");
  const map = await tab.page.title();
  await tab.page.reload();
  await tab.shows(map);
  await tab.page.goto(`${site.url}?level=expedition&seed=2`);
  await tab.shows("Toroids (abandon)");
});

browserTest("levels and replays are dropped, kept and downloaded", {}, async (open) => {
  const tab = await open();
  await tab.shows("Toroids");
  await tab.drop("é <i>.toml", quickLevel("First"));
  await tab.shows("Toroids - First");
  await tab.drop("é <i>.toml", quickLevel("Second"));
  await tab.shows("Toroids - Second");
  await tab.drop("photo.jpg", [255, 216, 255, 0]);
  await tab.frames(20);
  await tab.screenshot("bad-drop");
  await tab.shows("Toroids - Second");

  const replay = `${root}build/ports/dropped.replay`;
  toroids("sim", "campaign/03", "--no-mods", "--seconds=10", `--record=${replay}`);
  await tab.drop("fight.replay", readFileSync(replay));
  await tab.until("replay", async () => (await tab.page.title()).endsWith("(replay)"));
  // The lab opens only once the browser has simulated the whole replay to the same hashes.
  await tab.press("F2");
  await tab.until("lab", async () => (await tab.page.title()).endsWith("(lab)"));

  await tab.page.reload();
  await tab.shows("Toroids");
  assert.equal(readFileSync(await tab.download("é <i>.toml"), "utf8"), quickLevel("First"));
  assert.equal(readFileSync(await tab.download("é <i>-2.toml"), "utf8"), quickLevel("Second"));
});

browserTest("two tabs keep what each other saves", {}, async (open) => {
  const tabs = [await open(), await open()];
  for (const tab of tabs) await tab.shows("Toroids");
  for (const [i, tab] of tabs.entries()) {
    await tab.drop("mine.toml", quickLevel(`Tab ${i}`));
    await tab.shows(`Toroids - Tab ${i}`);
  }
  for (const tab of tabs) await tab.page.close();
  const later = await open();
  await later.shows("Toroids");
  assert.equal(readFileSync(await later.download("mine.toml"), "utf8"), quickLevel("Tab 0"));
  assert.equal(readFileSync(await later.download("mine-2.toml"), "utf8"), quickLevel("Tab 1"));
});

browserTest("unsaved work is offered again, but not while its tab is open", {}, async (open) => {
  const openEditor = async () => {
    const tab = await open();
    await tab.shows("Toroids");
    await tab.click(255, 508);
    await tab.until("editor", async () => (await tab.page.title()).endsWith("(editor)"));
    await tab.frames(10);
    return tab;
  };
  const first = await openEditor();
  await first.press("r");
  await first.click(400, 300);
  await first.shows("Toroids - untitled* (editor)");
  await first.screenshot("editor");
  // The game renews its copy of the work twice a second.
  await first.page.waitForTimeout(2000);

  // Where the work is offered, this is the button that recovers it.
  const recover = [305, 350];
  const second = await openEditor();
  await second.screenshot("editor-second");
  await second.click(...recover);
  assert.equal(await second.page.title(), "Toroids - untitled (editor)");
  for (const tab of [first, second]) await tab.page.close();

  const later = await openEditor();
  await later.screenshot("editor-recovery");
  await later.click(...recover);
  await later.shows("Toroids - untitled* (editor)");
});

browserTest(
  "it fits the window, takes its keys, and pauses",
  { deviceScaleFactor: 2 },
  async (open) => {
    const tab = await open("?level=campaign/01");
    const { page } = tab;
    await tab.shows("Toroids - Loose Gravel");
    const fits = (width, height) =>
      page.waitForFunction(
        ([w, h]) => window.canvas.width === 2 * w && window.canvas.height === 2 * h,
        [width, height],
      );
    await fits(1024, 576);
    await page.setViewportSize({ width: 400, height: 332 });
    await fits(400, 300);

    const takes = (key, code, more = {}) =>
      page.evaluate(
        (init) =>
          ["keydown", "keyup"].map(
            (type) => !window.dispatchEvent(new KeyboardEvent(type, { ...init, cancelable: true })),
          )[0],
        { key, code, ...more },
      );
    for (const code of ["F1", "F3", "F5", "Tab", "Space", "ArrowDown", "Slash", "Backspace"])
      assert.equal(await takes(code, code), true, code);
    assert.equal(await takes("r", "KeyR", { ctrlKey: true }), false);

    await tab.press("F11");
    await fits(400, 332);
    await page.evaluate(() => document.exitFullscreen());
    await fits(400, 300);
    await tab.shows("Toroids - Loose Gravel (paused)");
    await tab.press("F11");
    await fits(400, 332);
    await tab.press("Escape");
    await tab.shows("Toroids - Loose Gravel");

    // Headless Chromium never hides a page, so the test says that it has.
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await tab.shows("Toroids - Loose Gravel (paused)");
    await page.waitForFunction(() => window.audio.state === "suspended");
  },
);

browserTest(
  "in a frame, it takes the keyboard only when it is clicked",
  {},
  async (open, context) => {
    const body = `<link rel="icon" href="data:,"><input autofocus><iframe src="./" width="640" height="392"></iframe>`;
    await context.route("**/host.html", (route) =>
      route.fulfill({ contentType: "text/html", body }),
    );
    const host = await open("host.html");
    const frame = host.page.frameLocator("iframe");
    await frame.locator("#show-files:enabled").waitFor();
    await frame.locator("#cover").waitFor({ state: "hidden" });
    await host.page.keyboard.type("mine");
    assert.equal(await host.page.locator("input").inputValue(), "mine");
    await frame.locator("canvas").click({ position: { x: 5, y: 180 } });
    await host.press("ArrowDown", "Enter");
    const title = () => host.page.frames()[1].title();
    await host.until("level", async () => (await title()) === "Toroids - Loose Gravel");
  },
);

browserTest("a controller starts and pauses a game", {}, async (open) => {
  const tab = await open();
  await tab.shows("Toroids");
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1 };
    window.pad = Object.assign(pad, { axes: [0, 0, 0, 0], buttons });
    navigator.getGamepads = () => [pad];
    window.dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pad }));
  });
  const [a, start, down] = [0, 9, 13];
  const push = async (button) => {
    for (const value of [1, 0]) {
      await tab.frames(3);
      await tab.page.evaluate(
        ([i, v]) => {
          window.pad.buttons[i] = { pressed: v === 1, value: v };
          ++window.pad.timestamp;
        },
        [button, value],
      );
    }
  };
  await push(down);
  await push(a);
  await tab.shows("Toroids - Loose Gravel");
  await push(start);
  await tab.shows("Toroids - Loose Gravel (paused)");
});

browserTest("with no storage, it plays and says so", {}, async (open, context) => {
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  const tab = await open("?level=campaign/01");
  await tab.shows("Toroids - Loose Gravel");
  await tab.page.getByText(/not keeping your saves.*blocked/).waitFor();
});
