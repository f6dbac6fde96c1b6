// What the program prints. Errors and warnings have a list of their own, so that no amount of
// other output can push them away.

const MAX_OUTPUT_LINES = 500;
const MAX_PROBLEMS = 100;

// The further lines of a message are indented, or quote source after its line number.
const CONTINUATION = /^\s|^\d+ \|/;

function addItem(list, text, className = "") {
  const item = Object.assign(document.createElement("li"), { textContent: text, className });
  list.append(item);
  return item;
}

export class Messages {
  #problems;
  #output;
  #unfinished; // the problem that the latest line belonged to

  constructor(problems, output) {
    this.#problems = problems;
    this.#output = output;
  }

  print(line) {
    this.#unfinished = null;
    addItem(this.#output, line);
    if (this.#output.childElementCount > MAX_OUTPUT_LINES) this.#output.firstChild.remove();
  }

  // Takes a line of stderr.
  printError(line) {
    const severity = /(?:^|: )(error|warning): /.exec(line)?.[1];
    if (this.#unfinished && CONTINUATION.test(line)) this.#unfinished.append(`\n${line}`);
    else if (severity) this.report(line, severity);
    else this.print(line);
  }

  report(text, severity) {
    this.#unfinished = addItem(this.#problems, text, severity);
    // The user may have scrolled down to a control.
    if (this.#problems.childElementCount === 1) this.#problems.closest("aside")?.scrollTo(0, 0);
    queueMicrotask(() => (this.#unfinished = null));
    // The first problems tell the cause and the last ones the present, so one in between goes.
    if (this.#problems.childElementCount > MAX_PROBLEMS) {
      const middle = [...this.#problems.children].slice(MAX_PROBLEMS / 2, -1);
      (middle.find((item) => item.className === "warning") ?? middle[0]).remove();
    }
  }

  // For a file that was saved: Tukor reports again whatever is still wrong with it.
  forget(path) {
    for (const item of [...this.#problems.children])
      if (item.textContent.startsWith(`${path}:`)) item.remove();
  }
}
