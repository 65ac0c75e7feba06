// A message in the page's language. A page that is not in English brings its words along.
const pageWords = () => JSON.parse(document.getElementById("page-words")?.textContent ?? "{}");

function _(message, values = {}) {
  return (pageWords()[message] ?? message).replace(/%\((\w+)\)s/g, (place, name) => values[name]);
}
