// Draws each element that carries a plotly figure. plotly.js is loaded once, on first need.

const PLOTLY_OPTIONS = { displayModeBar: false, responsive: true };

function loadScript(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  });
}

async function drawCharts(root, plotlyUrl) {
  if (!root.querySelector("[data-figure]")) return;
  if (!window.Plotly) {
    window.bluffPlotly ??= plotlyUrl().then(loadScript);
    await window.bluffPlotly.catch(() => delete window.bluffPlotly);
  }
  for (const chart of root.querySelectorAll("[data-figure]")) {
    if (!window.Plotly || chart.drawn === chart.dataset.figure) continue;
    chart.drawn = chart.dataset.figure;
    const { data, layout } = JSON.parse(chart.drawn);
    chart.style.height = `${layout.height}px`; // on a resize, plotly fits the element
    window.Plotly.react(chart, data, layout, PLOTLY_OPTIONS);
  }
}
