// Tells those who cannot read the screen what is new on it, once: through their screen reader,
// and aloud if they have asked for that. A template marks what is worth saying with `data-say`.
// A mark with a number is an event, such as a claim. Events are said first, in their order.

const KEPT_IN_LOG_MS = 3000;
const MOST_CHOICES_READ = 5;

// As a screen reader has it: a picture by its label, and no decoration.
function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!node.matches?.(":not([aria-hidden], .anchor-link)")) return "";
  if (node.matches("[role=img], button[aria-label]")) return ` ${node.getAttribute("aria-label")}, `;
  const inner = [...node.childNodes].map(wordsOf).join("");
  return node.matches("p, h1, h2, h3, div, li, button") ? ` ${inner} ` : inner;
}

const sentenceOf = (node) => wordsOf(node).replace(/\s+/g, " ").replace(/^[ ✓✗]+|[ ,]+$/g, "");

class Announcer {
  constructor(root) {
    // An element of its own kind, which a redraw never takes for one of the panel's.
    this.log = Object.assign(document.createElement("bl-announcer"), { className: "bl-unseen" });
    this.log.setAttribute("role", "log");
    this.log.setAttribute("aria-live", "polite");
    Object.assign(this, { root, said: null, choices: null });
    root.after(this.log);
  }

  // What is there when a page opens is left for the reader to find.
  afterRedraw() {
    const cover = this.root.querySelector("dialog[open]"); // nothing outside it is heard
    if (cover && this.log.parentElement !== cover) cover.append(this.log);
    if (!cover && this.log.previousElementSibling !== this.root) this.root.after(this.log);
    const marked = this.markedIn(cover ?? this.root);
    const news = [...marked].filter(([name]) => this.said && !this.said.has(name)).map(([, words]) => words);
    this.said = new Set([...marked.keys(), ...(cover ? (this.said ?? []) : [])]);
    for (const words of news) this.write(words);
    const choices = this.newChoicesIn(cover ?? this.root);
    if (news.length) Voice.say([...news, ...choices]);
  }

  // The words of each mark, by a name that stays the same for as long as it is the same news.
  // A list of past answers is no news, and is left for the reader to go through.
  markedIn(scope) {
    const place = (mark) => Number(mark.dataset.say || Number.MAX_SAFE_INTEGER);
    const marks = [...scope.querySelectorAll("[data-say]:not(.bl-past *)")].sort((one, other) => place(one) - place(other));
    const named = marks.map((mark) => [`${scopeOf(mark)} ${mark.dataset.say || sentenceOf(mark)}`, sentenceOf(mark)]);
    return new Map(named.filter(([, words]) => words));
  }

  write(words) {
    const line = this.log.appendChild(Object.assign(document.createElement("p"), { textContent: words }));
    setTimeout(() => line.remove(), KEPT_IN_LOG_MS);
  }

  // A screen reader's user tabs through them. Someone who only listens needs them read out.
  newChoicesIn(scope) {
    const next = scope.querySelector("[data-focus]");
    const isNew = next?.dataset.id !== this.choices;
    this.choices = next?.dataset.id;
    const buttons = next && isNew ? [next, ...next.querySelectorAll("*")].filter((each) => each.matches(".bl-button")) : [];
    return buttons.length <= MOST_CHOICES_READ ? buttons.map(sentenceOf) : [];
  }
}
