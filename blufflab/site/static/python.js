// Starts Pyodide. Importing Python's library and the kit takes most of the time, so the first
// start keeps a copy of the interpreter's memory, and later ones begin from that.

const here = (path) => new URL(path, location).href;
const SITE_ROOT = here("..");
const SNAPSHOT = here("snapshot");
const openCache = () => caches.open(`blufflab ${SITE_ROOT} ${here(".").match(/assets-(\w+)\/$/)[1]}`);

// Counts what arrives, and mends the type that some hosts give WebAssembly. Pyodide would only
// print a failed download, and then wait for ever.
function watchDownloads(onProgress, onFailure) {
  const plainFetch = fetch;
  let [loaded, told] = [0, 0];
  const count = async (reader) => {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      loaded += part.value.byteLength;
      if (loaded / SITE.bytes - told > 0.01) onProgress((told = loaded / SITE.bytes));
    }
  };
  const watched = async (url, options) => {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`${new URL(url).pathname} is missing`);
    count(response.clone().body.getReader()).catch(onFailure);
    const headers = { "Content-Type": "application/wasm" };
    return String(url).endsWith(".wasm") ? new Response(response.body, { headers }) : response;
  };
  self.fetch = (...asked) => watched(...asked).catch((error) => new Promise(() => onFailure(error)));
}

async function boot(kit, snapshot) {
  const indexURL = here(SITE.runtime);
  const [{ loadPyodide }, { default: createModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name)),
  );
  const createPyodideModule = async (settings) => {
    const module = await createModule(settings);
    if (snapshot?.byteLength > module.HEAP8.length) module.growMemory(snapshot.byteLength);
    return module;
  };
  const snapshots = { _loadSnapshot: snapshot, _makeSnapshot: true };
  const python = await loadPyodide({ indexURL, stdLibURL: here("python_stdlib.zip"), createPyodideModule, ...snapshots });
  python.unpackArchive(await kit, "zip", { extractDir: "/kit" });
  return python;
}

async function resume(kit) {
  const kept = await (await openCache()).match(SNAPSHOT);
  const python = await boot(kit, await kept.arrayBuffer());
  python.runPython("import random; random.seed()");
  return python;
}

// The copy is taken before the log is opened, so it holds nothing of the visitor's.
async function startAfresh(kit) {
  const python = await boot(kit);
  python.runPython("import sys; sys.path.insert(0, '/kit'); import blufflab.site.browser.tab");
  const keep = async (snapshot) => (await openCache()).put(SNAPSHOT, new Response(snapshot));
  keep(python.makeMemorySnapshot()).catch(() => "Without it, the next start is only slower.");
  return python;
}

function startPython() {
  const kit = fetch(here("kit.zip")).then((response) => response.arrayBuffer());
  return resume(kit).catch(() => startAfresh(kit));
}
