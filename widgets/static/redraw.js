// Updates a screen in place, so that focus, half-typed text and open sections survive a redraw.

const FIELDS = "input, select, textarea";
const GONE = " (no longer there)";
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";
const methodOf = (form) => form?.getAttribute("data-do")?.split(":")[0] ?? "";

// The `data-key`s around an element, which tell one question's "Check" from the next one's.
function scopeOf(element) {
  const keyed = element.parentElement?.closest("[data-key]");
  return keyed ? `${scopeOf(keyed)}/${keyed.dataset.key}` : "";
}

function ownName(element) {
  if (element.dataset.key !== undefined) return element.dataset.key;
  if (!element.matches(FIELDS)) return element.nodeName;
  return [methodOf(element.closest("form")), element.name, isChoice(element) ? element.value : ""].join(" ");
}

// Idiomorph tells elements apart by their ids, and keeps one only while its id stays.
function identify(content, prefix) {
  const counts = new Map();
  for (const element of content.querySelectorAll(`[data-key], [data-focus], [data-scroll], ${FIELDS}`)) {
    const name = `${scopeOf(element)}/${ownName(element)}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    element.dataset.id = `${name}#${counts.get(name)}`;
    if (!element.hasAttribute("id")) element.setAttribute("id", prefix + element.dataset.id.replace(/\s/g, "_"));
  }
}

// What the kernel put into a field, as opposed to what is in it now.
function drawnValue(field) {
  if (field.options) return [...field.options].find((option) => option.defaultSelected)?.value ?? "";
  return isChoice(field) ? field.defaultChecked : field.defaultValue;
}

// The option that the person chose and has yet to send. A live form has sent it already.
function pickedIn(select) {
  const [option] = select.selectedOptions;
  if (!option?.index || option.defaultSelected || select.closest("[data-live]")) return null;
  return new Option(`${option.text.replace(GONE, "")}${GONE}`, option.value);
}

// A field keeps what was typed until the kernel draws something else in it.
function updateField(old, fresh) {
  const redrawn = drawnValue(old) !== drawnValue(fresh);
  if (old.options) {
    old.wanted = redrawn ? fresh.value : old.value;
    old.picked = redrawn ? null : pickedIn(old);
  } else if (redrawn && isChoice(old)) old.checked = old.defaultChecked = fresh.defaultChecked;
  else if (redrawn) {
    old.defaultValue = fresh.defaultValue;
    if (old !== document.activeElement) old.value = fresh.defaultValue;
  }
}

const MORPHING = {
  beforeNodeMorphed(old, fresh) {
    if (old.isEqualNode(fresh)) return false;
    if (old.matches?.(FIELDS)) updateField(old, fresh);
    return true;
  },
  beforeNodeRemoved: (node) => !node.matches?.("bl-announcer, bl-reading-aids"),
  afterNodeMorphed(node) {
    if (node.nodeName !== "SELECT") return;
    const place = () => [...node.options].findIndex((option) => option.value === node.wanted);
    if (place() < 0 && node.picked) node.add(node.picked); // or the first would be sent in its stead
    node.selectedIndex = Math.max(0, place());
  },
  beforeAttributeUpdated(name, element) {
    if (name === "open") return !element.matches("details, dialog");
    return !((name === "value" || name === "checked") && element.matches(FIELDS));
  },
};

function redraw(root, html, prefix) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
  identify(fresh.content, prefix);
  Idiomorph.morph(root, fresh.content, { morphStyle: "innerHTML", callbacks: MORPHING });
  const cover = root.querySelector("dialog:not([open])");
  if (!cover) return;
  cover.onclose = () => cover.isConnected && cover.showModal(); // only the teacher takes it away
  cover.append(readingAids());
  cover.showModal();
}

// The page's loudspeaker and globe, for someone who cannot read what has just covered them.
function readingAids() {
  const aids = Object.assign(document.createElement("bl-reading-aids"), { className: "bl-header" });
  const originals = document.querySelectorAll("header :is(.bl-aloud, .bl-languages), body > .bl-no-voice");
  aids.append(...[...originals].map((each) => each.cloneNode(true)));
  return aids;
}
