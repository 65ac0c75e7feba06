// Asks the kernel for a page's cells one by one, and shows the outputs of each as they come.

const WORKING_MS = 500;

class Cells {
  // `modelFor` gives a screen's model from its id and its number on the page.
  constructor(page, modelFor) {
    const count = Number(document.querySelector("main").dataset.cells ?? 0);
    Object.assign(this, { page, modelFor, count, next: 0, views: [] });
    page.on("msg:custom", (message) => message.cell === this.next && this.place(message.outputs));
    page.on("connected", () => this.ask());
  }

  get areRunning() {
    return this.next < this.count;
  }

  ask() {
    clearTimeout(this.timer);
    if (!this.areRunning) return;
    this.page.send({ cell: this.next });
    this.timer = setTimeout(() => this.sayWorking(), WORKING_MS);
  }

  sayWorking() {
    const place = document.querySelector(".bl-output[data-waiting]");
    if (!place || place.querySelector(".bl-working, .bl-waiting")) return;
    place.hidden = false;
    place.append(document.getElementById("working").content.cloneNode(true));
  }

  place(outputs) {
    for (const note of document.querySelectorAll(".bl-output > .bl-working")) note.remove();
    const place = document.querySelector(`[data-cell="${this.next}"]`);
    if (outputs.length) this.fill(place, outputs);
    else place?.remove();
    this.next += 1;
    this.ask();
    if (!this.areRunning) document.dispatchEvent(new Event("bluff:opened"));
  }

  // A site's still stays until the screen that it stands for has drawn.
  fill(place, outputs) {
    if (!outputs[0].model) place.replaceChildren();
    place.hidden = false;
    delete place.dataset.waiting;
    for (const { html, model } of outputs) {
      if (html) place.append(document.createRange().createContextualFragment(html));
      else this.show(model, place);
    }
  }

  show(id, place) {
    const view = new ScreenView(this.modelFor(id, this.views.length), place);
    this.views.push(view);
    view.open();
  }

  close() {
    clearTimeout(this.timer);
    for (const view of this.views) view.close();
  }
}
