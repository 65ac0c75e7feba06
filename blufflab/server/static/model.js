// What a served page and a site’s page share.

// As much of a widget's model as a screen uses.
class PageModel {
  constructor(channel, id, name) {
    Object.assign(this, { channel, id, name, state: {}, listeners: {} });
  }

  get isCutOff() {
    return !this.channel.isOpen;
  }

  get(key) {
    return this.state[key];
  }

  on(event, listener) {
    (this.listeners[event] ??= []).push(listener);
  }

  emit(event, ...details) {
    for (const listener of this.listeners[event] ?? []) listener(...details);
  }

  send(content, _callbacks, buffers = []) {
    this.channel.send("comm_msg", { comm_id: this.id, data: { method: "custom", content } }, buffers);
  }

  receive({ method, state, content }, buffers) {
    if (method === "custom") this.emit("msg:custom", content, buffers);
    if (method !== "update") return;
    Object.assign(this.state, state);
    this.emit("change:revision");
  }
}

// A place's list of pages closes as a menu does.
function closePlaces(except) {
  for (const place of document.querySelectorAll(".bl-places [open]")) place.open = place.contains(except);
}
addEventListener("click", ({ target }) => closePlaces(target));
addEventListener("keydown", ({ key }) => key === "Escape" && closePlaces(null));

function centreMenu() {
  const menu = document.querySelector(".bl-subnav");
  const here = menu?.querySelector("[aria-current]");
  if (here) menu.scrollLeft = here.offsetLeft - (menu.clientWidth - here.clientWidth) / 2;
}
