// A tap means what the person saw. A control that has just appeared under their finger is held
// for a moment, so the second half of a double tap misses it. Any other control works at once.

const DOUBLE_TAP_MS = 400;
const REACTION_MS = 200;
const FINGER_PX = 32;
const CONTROLS = "button, a[href], label, summary";

function meaningOf(control) {
  const does = control.dataset.do ?? control.getAttribute("href") ?? control.form?.getAttribute("data-do");
  const says = control.nodeName === "BUTTON" && does ? control.value : control.textContent;
  return [scopeOf(control), does, says].join("|");
}

function isNear(control, { x, y }) {
  const { left, right, top, bottom, width } = control.getBoundingClientRect();
  const [across, down] = [Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)];
  return width > 0 && Math.hypot(across, down) <= FINGER_PX;
}

class TapGuard {
  constructor(root, onChange) {
    Object.assign(this, { root, onChange, held: new Map(), drawn: null, last: null, touched: undefined });
    root.addEventListener("pointerdown", ({ target }) => (this.touched = this.meaningAt(target)), true);
    root.addEventListener("click", (event) => this.check(event), true);
    root.addEventListener("keydown", ({ key }) => key === "Tab" && this.release());
  }

  get holdsFocus() {
    return this.root.contains(document.activeElement) && "held" in document.activeElement.dataset && !this.last?.spot;
  }

  controls() {
    return [...this.root.querySelectorAll(CONTROLS)];
  }

  meaningAt(target) {
    const control = target.closest(CONTROLS);
    return control && meaningOf(control);
  }

  // The controls that a repeat of the last tap could reach.
  inReach() {
    const { spot } = this.last;
    return this.controls().filter((each) => (spot ? isNear(each, spot) : each === document.activeElement));
  }

  check(event) {
    const [touched, meaning] = [this.touched, this.meaningAt(event.target)];
    this.touched = undefined;
    if (!meaning) return;
    const byPointer = event.detail > 0;
    const changedUnderFinger = byPointer && touched !== undefined && touched !== meaning;
    if (changedUnderFinger || event.target.closest("[data-held]")) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    this.last = { spot: byPointer && { x: event.clientX, y: event.clientY }, at: performance.now() };
    this.last.seen = new Set(this.inReach().map(meaningOf));
  }

  // A slow answer counts from when it is drawn: that is when an impatient second tap lands.
  afterRedraw(answersTap) {
    const [now, before] = [performance.now(), this.drawn];
    this.drawn = new Set(this.controls().map(meaningOf));
    if (before && !answersTap) {
      for (const meaning of this.drawn) if (!before.has(meaning)) this.hold(meaning, REACTION_MS);
    }
    if (this.last && (answersTap || now - this.last.at < DOUBLE_TAP_MS)) {
      for (const meaning of this.inReach().map(meaningOf)) {
        if (!this.last.seen.has(meaning)) this.hold(meaning, DOUBLE_TAP_MS);
        this.last.seen.add(meaning);
      }
    }
    this.mark();
  }

  hold(meaning, milliseconds) {
    clearTimeout(this.held.get(meaning));
    this.held.set(meaning, setTimeout(() => this.held.delete(meaning) && this.mark(), milliseconds));
  }

  release() {
    this.held.clear();
    this.mark();
  }

  mark() {
    for (const each of this.controls()) each.toggleAttribute("data-held", this.held.has(meaningOf(each)));
    this.onChange();
  }
}
