// Reading aloud. Only a voice on the device itself is used, so no words are sent anywhere.

const READS_ALOUD = "blufflab reads aloud";
const READABLE = ":is(h1, h2, h3, p, li, figcaption, [role=img])";

const Voice = {
  isOn: false,

  // Of the page's language, and of the reader's own country if there is one.
  local() {
    const language = document.documentElement.lang.split("-")[0];
    const tagOf = (voice) => voice.lang.replace("_", "-");
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const able = voices.filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language);
    return able.find((voice) => navigator.languages.includes(tagOf(voice))) ?? able[0];
  },

  say(sentences) {
    const voice = this.isOn && this.local();
    for (const text of voice ? sentences : []) {
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
    }
  },

  // Whoever taps has heard enough.
  hush() {
    if (this.isOn) window.speechSynthesis?.cancel();
  },
};

// A page's own button. It is looked up each time, as a site swaps one page for another.
function offerToReadAloud() {
  const all = (selector) => document.querySelectorAll(selector); // a teacher's question has copies
  const show = () => all(".bl-aloud").forEach((button) => button.setAttribute("aria-pressed", Voice.isOn));
  const warn = (hasNoVoice) => all(".bl-no-voice").forEach((note) => (note.hidden = !hasNoVoice));
  const toggle = () => {
    Voice.isOn = !Voice.isOn && Boolean(Voice.local());
    warn(!Voice.local());
    show();
    try {
      sessionStorage.setItem(READS_ALOUD, Voice.isOn);
    } catch {} // where storage is forbidden, it is asked for again on each page
    Voice.say([_("Tap any text to hear it."), ...textInView().map(sentenceOf)]);
  };
  const onTap = ({ target }) => {
    Voice.hush();
    if (target.closest(".bl-aloud")) return toggle();
    warn(false);
    const text = target.closest(".bl-choosable button") ?? (!target.closest("a, button") && target.closest(READABLE));
    if (text) Voice.say([sentenceOf(text)]);
  };
  try {
    Voice.isOn = sessionStorage.getItem(READS_ALOUD) === "true" && Boolean(document.querySelector(".bl-aloud"));
  } catch {}
  window.speechSynthesis?.getVoices(); // some browsers load them only once they are asked for
  addEventListener("click", onTap, true);
  addEventListener("pagehide", () => Voice.hush());
  document.addEventListener("bluff:opened", show);
  show();
}

function textInView() {
  const isInView = ({ top, bottom, height }) => height > 1 && bottom > 0 && top < innerHeight;
  const uncovered = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const texts = uncovered.querySelectorAll(":is(h1, h2, h3, p, dialog .bl-button):not(.bl-feed *, bl-announcer *)");
  return [...texts].filter((text) => isInView(text.getBoundingClientRect()));
}
