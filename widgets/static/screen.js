// Shows the kernel's HTML and sends taps back. It decides nothing about the games.

const PING_MS = 2000;
const LOST_MS = 60000;
const NOTICE_MS = 5000;
const FOCUSABLE = "button:not([aria-disabled]), input, select, a[href]";
const served = () => "blServed" in document.body.dataset;

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

async function readForm(form, submitter) {
  const fields = { files: [] };
  const buffers = [];
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string") fields[name] = value;
    else if (value.name) {
      const total = buffers.reduce((sum, buffer) => sum + buffer.byteLength, value.size);
      if (total > Number(form.dataset.mostBytes)) throw new Error(form.dataset.tooBig);
      fields.files.push(value.name);
      buffers.push(await value.arrayBuffer());
    }
  }
  if (submitter?.name) fields[submitter.name] = submitter.value;
  return [fields, buffers];
}

function render({ model, el }) {
  const root = element("div", "bl", el);
  const toast = element("div", "bl-toast", el);
  toast.setAttribute("role", "alert");
  const view = String(Math.random());
  const pending = new Map();
  let toastTimer, receivePlotly;
  let byKeyboard = false;
  let leaving = false; // Voila closes the connection as soon as the page starts to unload
  const post = (message, buffers) => leaving || model.send(message, undefined, buffers);
  if (served()) window.addEventListener("beforeunload", () => (leaving = true));

  function notify(text, isError) {
    toast.textContent = text;
    toast.classList.toggle("bl-wrong", isError);
    clearTimeout(toastTimer);
    if (text) toastTimer = setTimeout(() => notify("", false), NOTICE_MS + 40 * text.length);
  }

  async function plotlyUrl() {
    if (served()) return "/assets/plotly.js";
    post({ need: "plotly" });
    const bytes = await new Promise((resolve) => (receivePlotly = resolve));
    return URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  }

  function draw() {
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    const focusTarget = root.querySelector("[data-focus]");
    const inView = root.querySelector("[data-scroll]");
    morphChildren(root, fresh.content);
    const opened = root.querySelector("[data-scroll]");
    if (opened !== inView) opened?.scrollIntoView({ block: "nearest" });
    keepFocus(focusTarget);
    drawCharts(root, plotlyUrl);
  }

  // When the control in use goes away, a keyboard user lands on what comes next.
  function keepFocus(before) {
    const next = root.querySelector("[data-focus]");
    const lost = document.activeElement === document.body;
    if (!byKeyboard || !(lost || (next && next !== before))) return;
    const scope = next ?? root;
    if (next || lost) (scope.matches(FOCUSABLE) ? scope : scope.querySelector(FOCUSABLE))?.focus();
  }

  function press(source, fields = {}, buffers = []) {
    const id = Math.floor(Math.random() * 2 ** 31);
    const key = source.dataset.do;
    // A second tap on a button that is still being answered is the same tap.
    const repeats = (other) => other.key === key && Date.now() - other.at < PING_MS;
    if (!("live" in source.dataset) && [...pending.values()].some(repeats)) return;
    pending.set(id, { key, source, at: Date.now() });
    root.setAttribute("aria-busy", true);
    notify("", false);
    post({ press: key, fields, id }, buffers);
  }

  function submit(form, submitter) {
    readForm(form, submitter).then(
      (read) => press(form, ...read),
      (error) => notify(error.message, true),
    );
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.getAttribute("aria-disabled")) notify(button.title, false);
    else if ("print" in button.dataset) window.print();
    else if (button.dataset.do) press(button);
  });
  root.addEventListener("submit", (event) => {
    if (!event.target.dataset.do) return;
    event.preventDefault();
    submit(event.target, event.submitter);
  });
  root.addEventListener("change", ({ target }) => {
    if (target.form && "live" in target.form.dataset) submit(target.form);
  });
  root.addEventListener("keydown", () => (byKeyboard = true));
  const leave = ({ type, target }) => {
    if (type === "pointerdown" || !root.contains(target)) byKeyboard = false;
  };
  for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, leave);
  // JupyterLab would take these keys as notebook commands.
  root.dataset.lmSuppressShortcuts = "true";

  function receive(message, buffers) {
    root.dataset.ready = "";
    document.dispatchEvent(new Event("bluff:heard"));
    if (message.plotly) receivePlotly?.(buffers[0]);
    const tapped = pending.get(message.done);
    if ("done" in message && !pending.delete(message.done)) return;
    for (const [id, { at }] of pending) if (Date.now() - at > LOST_MS) pending.delete(id);
    root.setAttribute("aria-busy", pending.size > 0);
    if (message.error || message.notice) notify(message.error ?? message.notice, "error" in message);
    if (!message.error && tapped && "reset" in tapped.source.dataset) tapped.source.reset();
    if (message.download) save(message.download, buffers[0]);
    if (message.go && served()) location.assign(message.go);
  }

  model.on("change:html", draw);
  model.on("msg:custom", receive);
  draw();
  post({ view, open: true });
  const pinger = served() && setInterval(() => post({ ping: model.get("revision"), visible: !document.hidden }), PING_MS);
  return () => {
    clearInterval(pinger);
    for (const type of ["pointerdown", "focusin"]) document.removeEventListener(type, leave);
    post({ view, open: false });
  };
}

export default { render };
