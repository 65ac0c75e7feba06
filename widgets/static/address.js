// Keeps a panel's state in a served page's address, so that Back and bookmarks work.
// The panel draws a hidden form with its values. Sending that form takes it to other values.

class Address {
  constructor(view) {
    this.view = view;
    view.listen(window, "popstate", () => this.follow());
  }

  get form() {
    return this.view.root.querySelector("form[data-address]");
  }

  // Makes the panel show what the address says.
  follow() {
    if (!this.form) return;
    const [drawn, query] = [JSON.parse(this.form.dataset.address), new URLSearchParams(location.search)];
    const wanted = Object.fromEntries(Object.keys(drawn).map((name) => [name, query.get(name) ?? ""]));
    this.isFollowing = Object.keys(drawn).some((name) => drawn[name] !== wanted[name]);
    if (this.isFollowing) this.view.press(this.form, undefined, wanted);
  }

  // Makes the address say what the panel shows. Only a person's own tap is a step for Back.
  afterRedraw(answersTap) {
    const [before, drawn] = [this.drawn, this.form?.dataset.address];
    this.drawn = drawn;
    if (!drawn || drawn === before) return;
    if ("carried" in this.form.dataset) {
      for (const link of document.querySelectorAll("a[data-filtered]")) link.search = withValues("", drawn);
    }
    if (!before) return;
    const url = Object.assign(new URL(location), { search: withValues(location.search, drawn) });
    const isStep = answersTap && !this.isFollowing && url.href !== location.href;
    history[isStep ? "pushState" : "replaceState"](history.state, "", url);
    this.isFollowing = false;
  }
}

function withValues(search, values) {
  const query = new URLSearchParams(search);
  for (const [name, value] of Object.entries(JSON.parse(values))) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query.toString();
}
