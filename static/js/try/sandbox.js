// Runs programs in workers. A worker from a data: URL has an origin of its own, and so none of the site's storage.
// Each runs one program, so that nothing carries over; the next one starts while the reader is typing.
import { top } from "../site.js";

const GRACE_SECONDS = 8; // Beyond the time of one check, which the harness enforces itself where it can.
const MAX_CHECKS = 2000;
const MAX_OUTPUT = 10_000;

export async function download(url) {
  const response = await fetch(url, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error(`${url} could not be loaded.`);
  return response.text();
}

export class Sandbox {
  #spare;

  static async open() {
    const files = [new URL("static/settings.json", top), ...["worker.js", "runner.py"].map((name) => new URL(name, import.meta.url))];
    const [settings, script, runner] = await Promise.all(files.map(download));
    return Object.assign(new Sandbox(), { url: new URL(JSON.parse(settings).pyodide, top).href, script, runner });
  }

  /** Resolves to the outcome of `program`. Rejects if Python does not start, or when `signal` aborts. */
  async run(program, signal, onProgress) {
    signal.throwIfAborted();
    const { worker, unavailable } = this.#spare ?? this.#start();
    this.#spare = null;
    try {
      const outcome = await Promise.race([unavailable, supervise(worker, program, signal, onProgress)]);
      this.#spare = this.#start();
      return outcome;
    } finally {
      worker.terminate();
    }
  }

  close() {
    this.#spare?.worker.terminate();
    this.#spare = null;
  }

  #start() {
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(this.script)}`, { type: "module" });
    const unavailable = new Promise((_, reject) => {
      const fail = (cause) => reject(new Error(`Python could not be loaded from ${this.url} (${text(cause, 300) || "the worker did not start"}).`));
      worker.addEventListener("message", ({ data }) => data?.kind === "unavailable" && fail(data.cause));
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message);
      };
    });
    unavailable.catch(() => {}); // Nobody waits for a spare worker yet.
    worker.postMessage({ url: this.url, runner: this.runner });
    return { worker, unavailable };
  }
}

function supervise(worker, { checkSeconds, labels, ...job }, signal, onProgress) {
  const seconds = checkSeconds + GRACE_SECONDS;
  let timer;
  let steps = 0;
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }) => {
      if (data?.kind === "result") return resolve(outcomeOf(data));
      // The start and each check renew the time, but a program cannot announce its way to more.
      if (!["started", "check"].includes(data?.kind) || steps > labels.length) return;
      const where = steps ? `, in or after the check “${labels[steps - 1]}”` : "";
      onProgress(steps++);
      clearTimeout(timer);
      timer = setTimeout(() => resolve(outcomeOf({ fault: `The program did not finish, and was stopped after ${seconds} s${where}.` })), seconds * 1000);
    };
    worker.postMessage(job);
  }).finally(() => clearTimeout(timer));
}

// The reader's code can post any message, so only text, numbers and booleans of bounded size get past here.
function outcomeOf(data) {
  const list = (value, most) => (Array.isArray(value) ? value.slice(0, most) : []);
  const line = (value) => (Number.isInteger(value) ? value : null);
  return {
    fault: text(data.fault, 2000),
    line: line(data.line),
    output: text(data.output, MAX_OUTPUT).replace(/^\n+|\s+$/g, ""),
    python: text(data.python, 20),
    missing: list(data.missing, 20).map((name) => text(name, 100)),
    observations: list(data.observations, MAX_CHECKS).map((row) => ({
      check: text(row?.check),
      actual: text(row?.actual),
      expected: text(row?.expected),
      passed: row?.passed === true,
      message: text(row?.message, 2000),
      line: line(row?.line),
    })),
  };
}

function text(value, most = 4 * 1024 * 1024) {
  if (typeof value !== "string") return "";
  return value.length > most ? `${value.slice(0, most)}…` : value;
}
