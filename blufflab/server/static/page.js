// Says when the page has lost its kernel, and reloads it as soon as that would help.
// All that matters is in the log, so a reload returns to the same place.
(() => {
  const WORRY_MS = 4500;
  const GIVE_UP_MS = 25000;
  const LEAVING_MS = 60000;
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const banner = document.getElementById("offline");
  let leftAt = 0;
  let heard = Date.now();
  let started = false;

  const menu = document.querySelector(".bl-subnav");
  const here = menu?.querySelector("[aria-current]");
  if (here) menu.scrollLeft = here.offsetLeft - (menu.clientWidth - here.clientWidth) / 2;

  const say = (text) => banner.textContent !== text && (banner.textContent = text);
  document.addEventListener("bluff:heard", () => {
    // A reload must not use a link's code again: this browser may be someone else by then.
    if (!started && location.search.includes("code=")) history.replaceState(null, "", location.pathname);
    [heard, started] = [Date.now(), true];
    say("");
  });
  // Timers stand still while a phone sleeps; that silence is not the kernel's.
  document.addEventListener("visibilitychange", () => (heard = Math.max(heard, Date.now() - WORRY_MS / 2)));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  // Voila hangs up as soon as a link is followed; a reload then would cancel a slow next page.
  window.addEventListener("beforeunload", () => (leftAt = Date.now()));
  window.addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`/voila/api/shutdown/${kernelId}`, form);
  });

  async function check() {
    const silence = Date.now() - heard;
    if (document.hidden || silence < WORRY_MS || !document.querySelector(".bl-output")) return;
    const abort = new AbortController();
    setTimeout(() => abort.abort(), WORRY_MS);
    const reply = await fetch(`/api/kernels/${kernelId}`, { signal: abort.signal }).catch(() => null);
    const connected = reply?.ok && (await reply.json()).connections > 0;
    if (Date.now() - heard < WORRY_MS || Date.now() - leftAt < LEAVING_MS) return;
    if (!reply || (started && !connected)) say("Connection lost. Your place is saved; reconnecting…");
    else if (started) say("Waiting for the host’s computer…");
    const stuck = started && (!connected || silence > GIVE_UP_MS);
    if (reply && (!reply.ok || stuck)) {
      heard = Date.now();
      location.reload();
    }
  }

  const keepChecking = () => check().finally(() => setTimeout(keepChecking, 1000));
  keepChecking();
})();
