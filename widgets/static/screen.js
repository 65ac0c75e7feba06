// Shows the kernel's HTML and sends taps back. It decides nothing about the games.

const PING_MS = 2000;
const LOST_MS = 60000;
const NOTICE_MS = 5000;
const UNANSWERED_MS = 8000;
const NO_ANSWER = "The kernel has not answered yet. If it is idle, run this cell again.";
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

const asText = (name, bytes) => ({ files: [new File([bytes], name, { type: "text/plain" })] });
const canShare = () => Boolean(navigator.canShare?.(asText("a.txt", "")));

function share(name, bytes) {
  navigator.share(asText(name, bytes)).catch((error) => error.name === "AbortError" || save(name, bytes));
}

async function readForm(form, submitter) {
  const fields = { files: [] };
  const buffers = [];
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string") fields[name] = value;
    else if (value.name) {
      const total = buffers.reduce((sum, buffer) => sum + buffer.byteLength, value.size);
      form.elements[name].value = ""; // or choosing a file of that name again would be no change
      if (total > Number(form.dataset.mostBytes)) throw new Error(form.dataset.tooBig);
      fields.files.push(value.name);
      buffers.push(await value.arrayBuffer());
    }
  }
  if (submitter?.name) fields[submitter.name] = submitter.value;
  return [fields, buffers];
}

// `model` is anywidget's, or the served page's own, which has a `name` and watches the connection.
class ScreenView {
  constructor(model, el) {
    this.model = model;
    this.root = element("div", "bl", el);
    this.root.dataset.working = _("Working…");
    this.toast = element("div", "bl-toast", el);
    this.toast.setAttribute("role", "alert");
    this.id = `bl${Math.random().toString(36).slice(2)}`;
    this.pending = new Map();
    this.listening = new AbortController();
    this.guard = new TapGuard(this.root, () => this.showBusy());
    this.announcer = new Announcer(this.root);
    this.drafts = new Drafts(this.root, model.name);
    this.address = served() ? new Address(this) : null;
    this.listenForTaps();
    this.listenForKeys();
    model.on("change:revision", () => this.draw());
    model.on("msg:custom", (message, buffers) => this.receive(message, buffers));
    if (model.name) model.on("connected", () => this.open());
    else this.startInWidgetManager();
  }

  startInWidgetManager() {
    this.mayDraw = true;
    this.draw();
    this.open();
    if (!served()) return;
    const ping = () => this.post({ ping: this.model.get("revision"), visible: !document.hidden });
    this.pinger = setInterval(ping, PING_MS);
    // Voila closes its connection as soon as the page starts to unload.
    this.listen(window, "beforeunload", () => (this.post = () => {}));
  }

  open() {
    if (this.pending.size) this.notify(_("The connection dropped. Check whether your last tap counted."), true);
    this.pending.clear();
    this.post({ view: this.id, open: true, visible: !document.hidden, tab_state: this.drafts.kept.tabState });
  }

  close() {
    clearInterval(this.pinger);
    this.listening.abort();
    this.post({ view: this.id, open: false });
  }

  post(message, buffers) {
    this.model.send(message, undefined, buffers);
  }

  listen(target, type, listener, capture = false) {
    target.addEventListener(type, listener, { capture, signal: this.listening.signal });
  }

  listenForTaps() {
    this.listen(this.root, "click", (event) => {
      const control = event.target.closest("button, a[href^='#missing:']");
      if (!control) return;
      if (control.nodeName === "A") {
        event.preventDefault();
        this.notify("That page is another of the kit’s notebooks. Run “blufflab lab” to get them all.");
      } else if (control.getAttribute("aria-disabled")) this.notify(control.title);
      else if ("print" in control.dataset) window.print();
      else if ("fullScreen" in control.dataset) this.toggleFullScreen();
      else if (control.dataset.copy) this.copy(control);
      else if (control.dataset.do) this.press(control, null);
    });
    this.listen(this.root, "submit", (event) => {
      if (!event.target.dataset.do) return;
      event.preventDefault();
      this.submit(event.target, event.submitter);
    });
    this.listen(this.root, "change", ({ target }) => {
      if (target.form && "live" in target.form.dataset) this.submit(target.form);
    });
  }

  toggleFullScreen() {
    const withItsNotices = this.root.parentElement;
    if (document.fullscreenElement) document.exitFullscreen();
    else if (withItsNotices.requestFullscreen) withItsNotices.requestFullscreen();
    else this.notify(_("This browser cannot fill the screen. Turn the device sideways, or zoom in."));
  }

  listenForKeys() {
    this.listen(this.root, "keydown", () => (this.byKeyboard = true));
    this.listen(document, "pointerdown", () => (this.byKeyboard = false));
    this.listen(document, "focusin", ({ target }) => (this.byKeyboard &&= this.root.contains(target)));
    // JupyterLab would take typing as notebook commands. Saving stays its own.
    const shareKeys = ({ key, ctrlKey, metaKey }) => {
      const saves = (ctrlKey || metaKey) && key?.toLowerCase() === "s";
      this.root.toggleAttribute("data-lm-suppress-shortcuts", !saves);
    };
    this.listen(window, "keydown", shareKeys, true);
  }

  notify(text, isError = false) {
    const home = this.root.querySelector("dialog[open]") ?? this.root.parentElement; // nothing shows above a dialog
    if (this.toast.parentElement !== home) home.append(this.toast);
    this.toast.textContent = text;
    if (text) Voice.say([text]);
    this.toast.classList.toggle("bl-wrong", isError);
    clearTimeout(this.toastTimer);
    if (text) this.toastTimer = setTimeout(() => this.notify(""), NOTICE_MS + 40 * text.length);
  }

  async copy(control) {
    const field = this.root.querySelector(`[name="${control.dataset.copy}"]`);
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    this.notify(copied ? _("Copied.") : _("It is selected. Copy it with your device’s own menu."));
  }

  showBusy() {
    this.root.setAttribute("aria-busy", this.pending.size > 0 || this.guard.holdsFocus);
  }

  // A teacher's question puts all else out of reach.
  get uncovered() {
    return this.root.querySelector("dialog[open]") ?? this.root;
  }

  // Nothing is drawn until the kernel has had the tab's state: a projector must not flash names.
  draw() {
    if (!this.mayDraw) return;
    const marked = (mark) => this.uncovered.querySelector(mark);
    const [focusTarget, inView] = [marked("[data-focus]")?.dataset.id, marked("[data-scroll]")?.dataset.id];
    const answersTap = this.pending.size > 0;
    const hadFocus = this.root.contains(document.activeElement);
    redraw(this.root, this.model.get("html"), this.id);
    this.announcer.afterRedraw();
    const opened = marked("[data-scroll]");
    if (opened && opened.dataset.id !== inView) opened.scrollIntoView({ block: "nearest" });
    const hasMovedOn = answersTap && marked("[data-focus]")?.dataset.id !== focusTarget;
    if (hasMovedOn) this.keepInSight();
    if (hadFocus) this.keepFocus(hasMovedOn);
    this.drafts.save({ tabState: this.model.get("tab_state") });
    this.drafts.afterRedraw(answersTap);
    this.guard.afterRedraw(answersTap);
    this.address?.afterRedraw(answersTap);
  }

  // A tap that makes a panel shorter, or longer, must not leave the next thing to do off the screen.
  keepInSight() {
    const next = this.root.querySelector("[data-focus]");
    const box = this.root.querySelector(".bl-game") ?? next?.closest(".bl-box") ?? next;
    if (box?.getBoundingClientRect().top < 0) box.scrollIntoView({ block: "nearest" });
    if (next?.getBoundingClientRect().top > innerHeight - 44) next.scrollIntoView({ block: "nearest" });
  }

  // When the control in use goes away, focus goes to what comes next. While there is nothing to
  // do, it rests on the heading that says so. Someone else's move never takes it from a control.
  keepFocus(hasMovedOn) {
    const focused = document.activeElement;
    const isResting = focused === document.body || focused.matches("[data-rest]");
    if (!isResting && !(hasMovedOn && this.byKeyboard)) return;
    const next = this.uncovered.querySelector("[data-focus]");
    const target = next?.matches(FOCUSABLE) ? next : next?.querySelector(FOCUSABLE);
    const opensKeyboard = !this.byKeyboard && target?.matches("input");
    const rest = this.uncovered.querySelector("[data-rest]") ?? (this.byKeyboard ? this.uncovered.querySelector(FOCUSABLE) : null);
    ((!opensKeyboard && target) || rest)?.focus({ preventScroll: !this.byKeyboard });
  }

  // A live form's `button` is undefined when it is only a field that changed.
  press(source, button, fields = {}, buffers = []) {
    if (this.model.isCutOff) return this.notify(_("That was not sent: there is no connection. Try again soon."), true);
    const [id, key] = [Math.floor(Math.random() * 2 ** 31), source.dataset.do];
    // A second tap on a button that is still being answered is the same tap.
    const repeats = (other) => other.key === key && other.button === button && Date.now() - other.at < PING_MS;
    if (button !== undefined && [...this.pending.values()].some(repeats)) return;
    const sent = this.drafts.fields(source).map((field) => field.dataset.id);
    this.pending.set(id, { key, button, source, sent, parts: [], at: Date.now() });
    this.showBusy();
    this.notify("");
    this.post({ press: key, fields, id }, buffers);
    if (!served()) setTimeout(() => this.pending.has(id) && this.notify(NO_ANSWER), UNANSWERED_MS);
  }

  submit(form, submitter) {
    readForm(form, submitter).then(
      // A field reports its change as a redraw takes it away, which is too late.
      (read) => form.isConnected && this.press(form, submitter, ...read),
      (error) => this.notify(error.message, true),
    );
  }

  receive(message, buffers) {
    if ("part_of" in message) return this.pending.get(message.part_of)?.parts.push(buffers[0]);
    if (message.opened === this.id) {
      this.mayDraw = true;
      this.draw();
      this.address?.follow();
      this.root.dataset.ready = "";
      document.dispatchEvent(new Event("bluff:opened"));
    }
    const tapped = this.pending.get(message.done);
    if ("done" in message && !this.pending.delete(message.done)) return;
    for (const [id, { at }] of this.pending) if (Date.now() - at > LOST_MS) this.pending.delete(id);
    this.showBusy();
    if (message.error || message.notice) this.notify(message.error ?? message.notice, "error" in message);
    if (tapped && !message.error) {
      this.drafts.forget(tapped.sent);
      if ("reset" in tapped.source.dataset) tapped.source.reset();
    }
    if (message.download) {
      const content = new Blob([...(tapped?.parts ?? []), buffers[0]]);
      (tapped?.source.matches("[data-share]") ? share : save)(message.download, content);
    }
    if (message.go && this.model.go) this.model.go(message.go);
    else if (message.go && served()) location.assign(message.go);
  }
}

function render({ model, el }) {
  const view = new ScreenView(model, el);
  return () => view.close();
}
