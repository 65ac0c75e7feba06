// Shows a page's screens and keeps them connected. It says when something is wrong, and reloads
// as soon as that would help: what matters is in the log or the tab, so the place is kept.

// Waits are counted in ticks of a second, which stand still while a phone sleeps or struggles.
const PING = 3;
const WORRY = 6;
const DEAD_LINE = 9;
const SLOW_LINE = 20;
const STUCK_KERNEL = 30;
const BUSY_KERNEL = 180;
const STUCK_OUTPUT = 60;
const LEAVING = 30;
const MOST_QUICK_RELOADS = 3;

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const base = document.body.dataset.blServed;
const banner = document.getElementById("offline");

function say(text) {
  if (banner.textContent === text) return;
  banner.textContent = text;
  // A teacher's question covers the banner, so it shows the words itself.
  document.documentElement.style.setProperty("--bl-notice", text ? `"${text}"` : "none");
}

// Voila's widgets use this, which Safari has only from 17.4.
AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
};

// How many reloads in a row have been needed. History keeps it even where storage is forbidden.
const reloads = () => history.state?.reloads ?? 0;

function reloadToHeal() {
  if (!navigator.cookieEnabled) return say(_("Bluff Lab needs cookies. Allow them for this page, and reload it."));
  const wait = reloads() < MOST_QUICK_RELOADS ? 0 : 10000;
  history.replaceState({ reloads: reloads() + 1 }, "");
  bluffRetry(wait);
}

class Keeper {
  constructor(kernelId) {
    Object.assign(this, { ticks: 0, lineHeardAt: 0, kernelHeardAt: 0, leftAt: -LEAVING, healing: false });
    this.statusUrl = `${base}api/kernels/${kernelId}`;
    this.channel = new Channel(`${location.origin.replace("http", "ws")}${this.statusUrl}/channels`, {
      onFrame: () => (this.lineHeardAt = this.ticks),
      onMessage: () => this.heard(),
      onClose: () => (this.lostAt ??= this.ticks),
    });
    const modelFor = (id, number) => this.channel.model(id, `${location.pathname} ${number}`);
    // A real kernel has run its cells by now. A light one runs them when it is asked.
    if (kernelId.startsWith("light-")) this.cells = new Cells(this.channel.model("page"), modelFor);
    this.views = this.cells?.views ?? [...document.querySelectorAll("[data-screen]")].map(
      (place, number) => new ScreenView(modelFor(JSON.parse(place.dataset.screen).model_id, number), place),
    );
    this.channel.connect();
    setInterval(() => this.tick(), 1000);
    document.addEventListener("visibilitychange", () => this.ping(true));
    // The line may drop as soon as a link is followed; a reload then would cancel a slow next page.
    addEventListener("beforeunload", () => (this.leftAt = this.ticks));
    addEventListener("pagehide", () => navigator.sendBeacon(`${base}voila/api/shutdown/${kernelId}`));
  }

  heard() {
    const first = !this.started;
    if ((first && reloads()) || this.troubled) this.cheerUntil = this.ticks + 3;
    Object.assign(this, { started: true, kernelHeardAt: this.ticks, lostAt: null, troubled: false });
    this.report();
  }

  tick() {
    this.ticks += 1;
    if (this.healing || this.ticks - this.leftAt < LEAVING) return this.ping();
    if (this.cells?.areRunning) this.kernelHeardAt = this.ticks; // a cell may take as long as it needs
    const awaitsTap = this.views.some((view) => view.pending.size);
    const patience = awaitsTap || !this.channel.isOpen ? SLOW_LINE : DEAD_LINE;
    if (!this.channel.socket) this.reconnect();
    else if (this.ticks - this.lineHeardAt > patience) this.channel.hangUp();
    else if (this.ticks - this.kernelHeardAt > (awaitsTap ? BUSY_KERNEL : STUCK_KERNEL)) this.heal();
    else if (this.hasDeadOutput()) this.heal();
    else if (this.ticks === STUCK_OUTPUT + 1) history.replaceState(null, "");
    this.ping();
    this.report();
  }

  ping(now = false) {
    if (this.ticks % PING && !now) return;
    const model = this.views[0]?.model;
    if (this.cells?.areRunning) return this.channel.probe();
    if (model) model.send({ ping: model.get("revision") ?? null, visible: !document.hidden });
    else if (this.cells) this.cells.page.send({ ping: null });
    else this.channel.send("kernel_info_request", {});
    if (this.ticks - this.lineHeardAt > PING) this.channel.probe();
  }

  async reconnect() {
    if (this.asking) return;
    this.asking = true;
    const asked = fetch(this.statusUrl, { redirect: "manual", signal: AbortSignal.timeout(1000 * DEAD_LINE) });
    const status = (await asked.catch(() => null))?.status;
    this.asking = false;
    if (status === 403 || status === 404) this.heal();
    if (status !== 200) return;
    this.lineHeardAt = this.kernelHeardAt = this.ticks;
    this.channel.connect();
  }

  // One of Voila's outputs that it failed to draw. A fault that reloading does not mend is left.
  hasDeadOutput() {
    const failed = (output) => output.textContent.includes("Error displaying widget");
    const undrawn = (output) => this.ticks === STUCK_OUTPUT && !output.querySelector(":not(script)");
    const outputs = [...document.querySelectorAll(".bl-output:not([data-screen], [data-cell])")];
    return reloads() < MOST_QUICK_RELOADS && outputs.some((output) => failed(output) || undrawn(output));
  }

  heal() {
    this.healing = true;
    say(_("Opening this page again. Your place is saved…"));
    reloadToHeal();
  }

  report() {
    if (this.healing) return;
    const lost = this.lostAt != null || this.ticks - this.lineHeardAt > WORRY;
    const slow = this.ticks - this.kernelHeardAt > WORRY;
    this.troubled ||= lost && this.started;
    banner.classList.toggle("bl-right", !lost && !slow);
    if (lost && (this.started || this.lostAt != null)) say(_("Connection lost. Your place is saved; reconnecting…"));
    else if (slow) say(_("Waiting for the host’s computer…"));
    else say(this.ticks < this.cheerUntil ? _("Connected again.") : "");
  }
}

// The host's pages say so for as long as other devices are let in, whichever page did it.
function showOtherDevices(strip) {
  const ask = async (method) => {
    const answer = await fetch(`${base}api/other-devices`, { method }).catch(() => null);
    if (answer?.ok) strip.hidden = !(await answer.json()).areLetIn;
  };
  strip.querySelector("button").addEventListener("click", () => ask("DELETE"));
  setInterval(() => document.hidden || ask("GET"), 1000 * PING);
}

document.querySelector(".bl-cells > .bl-working")?.remove();
centreMenu();
if (document.getElementById("others")) showOtherDevices(document.getElementById("others"));

// Widgets above a linked step push it down as they appear, unless the reader has moved by then.
let keepsToStep = Boolean(location.hash);
for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => (keepsToStep = false));
document.addEventListener("bluff:opened", () => keepsToStep && document.querySelector(":target")?.scrollIntoView());

// A reload must not use a link's code again: this browser may be someone else by then.
const forgetCode = () => location.search.includes("code=") && history.replaceState(history.state, "", location.pathname);
document.addEventListener("bluff:opened", forgetCode);
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (config.kernelId) new Keeper(config.kernelId);
else if (config.proseOnly && navigator.cookieEnabled && !history.state?.cameBack) {
  history.replaceState({ cameBack: true }, "");
  location.reload();
} else if (config.proseOnly) say(_("Bluff Lab needs cookies. Allow them for this page, and reload it."));
