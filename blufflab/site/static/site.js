// Shows a site's pages. Python takes seconds to start, so a link swaps the page and keeps it running.

const whyUnsaved = () => [
  _("This browser is not saving your work, so it will be lost when this tab closes."),
  _("Allow this site to store data, or free some space; or finish in this tab, and send your work from it."),
].join(" ");
const DOWNLOADS_SHARE = 0.7; // of the progress bar; the rest is Python starting
const STUCK_MS = 8000;

const scriptUrl = document.currentScript.src;
const siteRoot = new URL("..", scriptUrl).href;
const byId = (id) => document.getElementById(id);
const pageIn = (source) => JSON.parse(source.getElementById("site-page")?.textContent ?? "{}");

class Site {
  constructor() {
    Object.assign(this, { visit: 0, models: new Map(), isOpen: true, progress: 0, warning: "" });
    addEventListener("click", (event) => this.follow(event));
    document.addEventListener("bluff:opened", () => this.screenOpened());
    addEventListener("popstate", () => this.isElsewhere(location) && this.go(location.href, false));
    // WebKit freezes a page that is left, and its worker may be holding the stored log.
    addEventListener("pagehide", () => this.worker?.terminate());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    if (!window.WebAssembly) this.fail(_("it cannot run WebAssembly"));
    else if (location.protocol === "file:") this.warn(_("This folder must be put on a web host. It cannot run from a disk."));
    else this.open();
  }

  startPython() {
    return Object.assign(new Worker(new URL("worker.js", scriptUrl), { type: "module" }), {
      onmessage: ({ data }) => this.receive(data),
      onerror: (error) => this.fail(error.message ?? _("its script did not load")),
    });
  }

  // The page that was left may be in an endless loop, which must not hold up this one.
  restartIfStuck(id) {
    if (!this.models.has(id) || this.opened === id || this.failed) return;
    const isSilent = this.progress === 1 && Date.now() - this.heardAt > STUCK_MS;
    if (!isSilent) return setTimeout(() => this.restartIfStuck(id), 1000);
    this.worker.terminate();
    Object.assign(this, { worker: null, progress: 0 });
    this.cells.close();
    this.open();
  }

  open() {
    const { notebook, language } = pageIn(document);
    this.shown = location.pathname + location.search;
    this.worker ??= this.startPython();
    const id = `page ${++this.visit}`;
    this.models = new Map([[id, new PageModel(this, id)]]);
    this.cells = new Cells(this.models.get(id), (...which) => this.modelFor(...which));
    this.worker.postMessage({ open: [id, notebook, location.search.slice(1), language] });
    this.cells.ask();
    this.heardAt = Date.now();
    this.restartIfStuck(id);
    document.body.classList.toggle("bl-can-share", canShare());
    document.body.classList.toggle("bl-queried", Boolean(location.search));
    centreMenu();
    this.report();
  }

  isElsewhere(url) {
    return url.pathname + url.search !== this.shown;
  }

  follow(event) {
    const link = event.target.closest("a[href]:not([target], [download])");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.href.startsWith(siteRoot) || !link.pathname.endsWith(".html") || modified) return;
    if (event.defaultPrevented || (link.hash && !this.isElsewhere(link))) return;
    event.preventDefault();
    if (link.hreflang) chooseLanguage(link.hreflang);
    this.go(link.hreflang ? link.href + location.search : link.href);
  }

  async go(url, isNew = true) {
    const asked = (this.asked = fetch(url).then((response) => response.text(), () => ""));
    const next = new DOMParser().parseFromString(await asked, "text/html");
    if (asked !== this.asked) return;
    if (this.failed || pageIn(next).build !== pageIn(document).build) return location.assign(url);
    const translation = translationToRead(next, url);
    if (translation) return this.go(translation, isNew);
    history[isNew ? "pushState" : "replaceState"](null, "", url);
    this.cells.close();
    document.title = next.title;
    document.documentElement.lang = next.documentElement.lang;
    document.body.className = next.body.className;
    document.body.replaceChildren(...next.body.children);
    scrollTo(0, 0);
    Object.assign(document.querySelector("main"), { tabIndex: -1 }).focus({ preventScroll: true });
    this.open();
  }

  // A screen's model sends through this, as it would through a served page's channel.
  send(_type, { comm_id, data }, buffers) {
    this.worker.postMessage({ tell: [comm_id, JSON.stringify(data.content), buffers] });
  }

  receive({ progress, failure, messages, unsaved, opened }) {
    this.heardAt = Date.now();
    if (failure) return this.fail(failure);
    if (progress) this.progress = DOWNLOADS_SHARE * Math.min(progress, 1);
    if (unsaved !== undefined) this.warning = unsaved ? whyUnsaved() : "";
    if (opened) this.pageOpened(opened);
    for (const [text, buffers] of messages ?? []) {
      const { model, data } = JSON.parse(text);
      this.models.get(model)?.receive(data, buffers);
    }
    this.report();
  }

  pageOpened(id) {
    if (this.progress < 1) this.keepForOffline();
    Object.assign(this, { opened: id, progress: 1 });
  }

  modelFor(id, number) {
    if (!this.models.has(id)) {
      const name = `${location.pathname.replace(/index\.html$/, "")} ${number}`;
      this.models.set(id, Object.assign(new PageModel(this, id, name), { go: (url) => this.go(url) }));
    }
    return this.models.get(id);
  }

  // A still stays until the live screen has drawn, so that nothing jumps.
  screenOpened() {
    for (const still of document.querySelectorAll(".bl-waiting:has(~ [data-ready])")) still.remove();
    const areAllOpen = !this.cells.areRunning && this.cells.views.every((view) => view.mayDraw);
    if (areAllOpen) byId(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  }

  async keepForOffline() {
    if (!navigator.serviceWorker) return; // it needs HTTPS
    const registered = await navigator.serviceWorker.register(`${siteRoot}offline.js`).catch(() => null);
    if (!registered) return;
    await navigator.serviceWorker.ready;
    this.worksOffline = true;
    this.report();
    addEventListener("click", () => navigator.storage?.persist?.(), { once: true });
  }

  fail(cause) {
    this.failed = true;
    const advice = navigator.onLine ? _("Reload it, or try a newer browser.") : _("Connect once, and reload it.");
    this.warn([_("This page could not start (%(cause)s).", { cause }), advice, _("What you have done is kept.")].join(" "));
  }

  warn(text) {
    Object.assign(this, { warning: text, progress: 1 });
    this.report();
  }

  report() {
    if (byId("warning").textContent !== this.warning) byId("warning").textContent = this.warning;
    byId("starting").hidden = this.progress === 1;
    byId("starting").style.setProperty("--done", this.progress);
    byId("starting").setAttribute("aria-valuenow", Math.round(100 * this.progress));
    byId("starting").classList.toggle("bl-creeping", this.progress > 0.97 * DOWNLOADS_SHARE);
    byId("works-offline").hidden = !this.worksOffline;
  }
}

// Their addresses are relative to the page that was opened first, and a link leads to other folders.
for (const link of document.head.querySelectorAll("link[href]:not([rel=stylesheet])")) link.href = link.href;
const translation = translationToRead(document, location.href);
if (translation) location.replace(translation);
else new Site();
