// "Try your own fix": the section that holds the editor, and the course of a run.
import { element, top } from "../site.js";
import { CodeBox } from "./codebox.js";
import { discrepancy, failureProgram } from "./program.js";
import { notice, report } from "./results.js";
import { download, Sandbox } from "./sandbox.js";

const MAX_CODE = 200_000;
let opening;

export async function openEditor(main) {
  // The second test is for a member's page, whose content is replaced when it has been decrypted.
  if (!opening || (await opening)?.isConnected === false) opening = addSection(main);
  const section = await opening;
  section.scrollIntoView();
  if (section.querySelector("textarea")) section.querySelector("textarea").focus({ preventScroll: true });
  else opening = null;
}

async function addSection(main) {
  const section = element("section", { id: "try" }, element("h2", {}, "Try your own fix"), element("p", {}, "Your own run, not recorded"));
  try {
    // Always the public record, so that nothing of a held repair comes near the reader's code.
    const [record, sandbox] = await Promise.all([download(new URL("case.json", location)).then(JSON.parse), Sandbox.open()]);
    new Editor(section, record, sandbox).perform();
  } catch (error) {
    section.append(element("div", { role: "alert" }, notice("bad", "The editor did not open.", `${error.message} Check the connection, and try again.`)));
  }
  main.querySelector("#try")?.remove();
  main.querySelector("#failure").after(section);
  return section;
}

class Editor {
  #runButton = element("button", { className: "run", onclick: () => this.#submit() }, "Run the checks");
  #stopButton = element("button", { disabled: true, onclick: () => this.#running.abort() }, "Stop");
  #status = element("div", { className: "verdict", role: "status" });
  #details = [];
  #running = null;
  #waitingCode = null;
  #reproduces = false;

  constructor(section, record, sandbox) {
    Object.assign(this, { record, sandbox, program: failureProgram(record) });
    this.box = new CodeBox(this.program.code, this.program.first, `failure-map:draft:${top.pathname}:${record.id}`);
    const run = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
    const keys = element("span", { id: "try-keys" }, `${run}+Enter runs. Tab indents; Esc and then Tab leaves the editor.`);
    this.box.area.setAttribute("aria-describedby", keys.id);
    const reset = element("button", { title: "Put the failure’s code back", onclick: () => this.box.reset() }, "Reset");
    section.append(this.box.root,
      element("div", { className: "controls" }, this.#runButton, this.#stopButton, reset, element("small", {}, keys, this.box.unsaved)),
      this.#status);
    section.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#runButton.click();
    };
  }

  #submit() {
    const code = this.box.area.value;
    if (code.length > MAX_CODE) return this.#show(notice("bad", "The code is too long.", `The limit is ${MAX_CODE.toLocaleString("en")} characters.`));
    this.#waitingCode = code;
    if (!this.#running) this.perform();
    else if (!this.#reproduces) this.#say("Your code runs as soon as Python is ready…");
  }

  /** Makes sure, once, that the failure does here what the record says. Then runs whatever code is waiting. */
  async perform() {
    this.#running = new AbortController();
    this.#stopButton.disabled = false;
    try {
      if (!this.#reproduces) await this.#reproduceFailure();
      while (this.#reproduces && this.#waitingCode !== null) await this.#runWaitingCode();
    } catch (error) {
      this.#show(this.#running.signal.aborted ? notice("", "Stopped.") : notice("bad", error.message, "Run the checks to try again, or ", ...this.#bundleAdvice()));
    }
    this.#running = this.#waitingCode = null;
    if (document.activeElement === this.#stopButton) this.#runButton.focus();
    this.#stopButton.disabled = true;
  }

  async #reproduceFailure() {
    this.#say("Loading Python, about 13 MB. You can edit meanwhile…");
    const outcome = await this.sandbox.run(this.program.with(this.program.code), this.#running.signal,
      () => this.#say("Making sure that the recorded failure happens in this browser too…"));
    const cause = discrepancy(outcome, this.record);
    this.#reproduces = !cause;
    if (!cause) return this.#say("Ready. The failure gives its recorded results in this browser too.");
    this.#runButton.disabled = true;
    this.#show(notice("", "This case cannot run in this browser.", cause, " To try a fix, ", ...this.#bundleAdvice()));
  }

  async #runWaitingCode() {
    const program = this.program.with(this.#waitingCode);
    this.#waitingCode = null;
    this.#say("Starting Python…");
    const outcome = await this.sandbox.run(program, this.#running.signal, () => this.#say("Running the checks…"));
    const lineLink = (line) => element("button", { className: "line", onclick: () => this.box.selectLine(line) }, `Line ${line}`);
    const { verdict, details } = report(outcome, this.record, lineLink);
    this.#show(verdict, details);
  }

  #bundleAdvice() {
    return [element("a", { href: `${this.record.id}.zip` }, "download the source bundle"), ", edit failure.py and run it with your own Python."];
  }

  #say(progress) {
    this.#show(element("p", { className: "notice quiet" }, progress));
  }

  #show(verdict, details = []) {
    for (const old of this.#details) old.remove();
    this.#details = details;
    this.#status.replaceChildren(verdict);
    this.#status.after(...details);
  }
}
