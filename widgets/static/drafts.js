// What a tab keeps for a screen through a reload: what was typed, and the panel's `tab_state`.

class Drafts {
  // Without a name, nothing outlasts the page.
  constructor(root, name) {
    Object.assign(this, { root, name, kept: { typed: {} }, shown: new Set() });
    try {
      if (name) Object.assign(this.kept, JSON.parse(sessionStorage.getItem(name)));
    } catch {
      this.name = null; // the browser is set to store nothing
    }
    // A link that says what to open outranks where the tab last was.
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (location.search && !reloaded) delete this.kept.tabState;
    root.addEventListener("input", () => this.noteTyped());
  }

  save(changes = {}) {
    Object.assign(this.kept, changes);
    if (this.name) sessionStorage.setItem(this.name, JSON.stringify(this.kept));
  }

  // A live form's fields are the kernel's to keep.
  fields(within = this.root) {
    const keeps = (field) => !field.matches("[type=file], [type=password], [type=hidden], [data-live] *");
    return [...within.querySelectorAll(FIELDS)].filter(keeps);
  }

  noteTyped() {
    for (const field of this.fields()) {
      const [drawn, typed] = [drawnValue(field), isChoice(field) ? field.checked : field.value];
      if (typed === drawn) delete this.kept.typed[field.dataset.id];
      else this.kept.typed[field.dataset.id] = { drawn, typed };
    }
    this.save();
  }

  forget(ids) {
    for (const id of ids) delete this.kept.typed[id];
    this.save();
  }

  // Fills the fields that have appeared. Those that the person's own tap closed are done with.
  afterRedraw(answersTap) {
    const [fields, before] = [this.fields(), this.shown];
    this.shown = new Set(fields.map((field) => field.dataset.id));
    for (const field of fields) {
      const draft = this.kept.typed[field.dataset.id];
      if (before.has(field.dataset.id) || draft?.drawn !== drawnValue(field)) continue;
      if (isChoice(field)) field.checked = draft.typed;
      else if (!field.options || [...field.options].some(({ value }) => value === draft.typed)) {
        field.value = draft.typed;
      }
    }
    if (answersTap) this.forget([...before].filter((id) => !this.shown.has(id)));
  }
}
