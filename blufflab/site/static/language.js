// A site has a file for each page in each language. This finds the one that the visitor reads.

const CHOSEN_LANGUAGE = "blufflab language";

// The window's name lasts as long as its tab, even where storage is forbidden.
function chooseLanguage(tag) {
  window.name = `${CHOSEN_LANGUAGE} ${tag}`;
  try {
    localStorage.setItem(CHOSEN_LANGUAGE, tag);
  } catch {}
}

function chosenLanguage() {
  const inThisTab = window.name.startsWith(CHOSEN_LANGUAGE) ? window.name.split(" ").pop() : null;
  try {
    return localStorage.getItem(CHOSEN_LANGUAGE) ?? inThisTab;
  } catch {
    return inThisTab;
  }
}

// The address of a page in a language that suits better, if it has one. A teacher's link to a
// translation outranks the browser's language, and the visitor's own choice outranks both.
function translationToRead(page, url) {
  const links = [...page.querySelectorAll(".bl-languages a")];
  const shown = page.documentElement.lang;
  const browsers = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
  const wanted = [chosenLanguage(), ...(shown === "en" ? browsers : [shown])];
  const best = wanted.map((tag) => links.find((link) => link.hreflang === tag)).find(Boolean);
  if (!best || best.hreflang === shown) return null;
  const { search, hash } = new URL(url, location);
  return new URL(best.getAttribute("href") + search + hash, new URL(url, location)).href;
}
