// Serves the site from a subfolder of a plain static server, and opens it in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Runs the native game, and returns what it printed. */
export function toroids(...words) {
  return execFileSync(`${root}build/toroids`, words, { encoding: "utf8" });
}

export async function startSite() {
  const server = spawn("python3", ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1"], {
    cwd: `${root}build`,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const port = /port (\d+)/.exec(await once(server.stdout, "data"))[1];
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--autoplay-policy=document-user-activation-required", "--enable-unsafe-swiftshader"],
  });
  return {
    url: `http://127.0.0.1:${port}/web/`,
    browser,
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}

// Runs in the page. It taps what goes to the speakers, and reports the loudest sample so far.
function listenToOutput() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target) {
    const analyser = new AnalyserNode(this.context);
    connect.call(this, analyser);
    const samples = new Float32Array(analyser.fftSize);
    window.audio = this.context;
    setInterval(() => {
      analyser.getFloatTimeDomainData(samples);
      console.debug("peak", Math.max(...samples));
    }, 100);
    return connect.call(this, target);
  };
}

/** One tab. `errors` is shared by all the tabs of a test. */
export class Tab {
  /** The loudest sample of each tenth of a second. */
  peaks = [];

  static async open(context, url, errors) {
    const tab = new Tab();
    const page = (tab.page = await context.newPage());
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => {
      const [word, peak] = message.text().split(" ");
      if (message.type() === "error") errors.push(message.text());
      if (word === "peak") tab.peaks.push(Number(peak));
    });
    await page.addInitScript(listenToOutput);
    await page.goto(url);
    return tab;
  }

  async until(what, isDone, seconds = 60) {
    const deadline = Date.now() + 1000 * seconds;
    while (!(await isDone())) {
      if (Date.now() > deadline) assert.fail(`no ${what}; the title is ${await this.page.title()}`);
      await this.page.waitForTimeout(100);
    }
  }

  /** The page's title is the game's caption, such as "Toroids - Loose Gravel (paused)". */
  async shows(caption) {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.until(caption, async () => (await this.page.title()) === caption);
  }

  async frames(count) {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(2);
    }
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.down();
    await this.frames(2);
    await this.page.mouse.up();
    await this.frames(2);
  }

  /** During play, the game shows the pointer only with the overlays. */
  async hasOverlays() {
    return (await this.page.locator("canvas").evaluate((canvas) => canvas.style.cursor)) !== "none";
  }

  async screenshot(name) {
    await this.page.screenshot({ path: `${root}build/ports/screenshots/web-${name}.png` });
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([fileName, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.fromBase64(base64)], fileName));
        return transfer;
      },
      [name, Buffer.from(bytes).toString("base64")],
    );
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** Returns the path of the file that the Files dialog gives for `label`. */
  async download(label) {
    await this.page.getByRole("button", { name: "Files" }).click();
    const download = this.page.waitForEvent("download");
    const row = this.page.getByRole("listitem").filter({ hasText: label });
    await row.getByRole("button", { name: "Download" }).click();
    await this.screenshot("files");
    await this.page.keyboard.press("Escape");
    return (await download).path();
  }
}
