// Runs the kit's Python off the page's thread, so that a thinking bot never freezes the page.

const BEAT_MS = 200;
const DATA = "/data";
const fail = (error) => postMessage({ failure: String(error.message).trim().split("\n").pop() });

async function start() {
  watchDownloads((progress) => postMessage({ progress }), fail);
  const python = await startPython();
  python.FS.mkdir(DATA);
  const storage = new LogStorage(await databaseName(new URL(SITE_ROOT).pathname), python.FS, `${DATA}/log.sqlite`);
  storage.others.onmessage = () => enqueue((tab) => tab.poll());
  return { tab: python.pyimport("blufflab.site.browser.tab").Tab(DATA), storage };
}

const started = start();
let queue = Promise.resolve();
let beat = null;

function plain(posted) {
  const messages = posted.toJs();
  posted.destroy();
  return messages;
}

// Nothing is confirmed to the page before the browser has stored it, or has refused to.
function enqueue(call, opened) {
  const run = async () => {
    const { tab, storage } = await started;
    const messages = await storage.change(() => plain(call(tab)));
    postMessage({ messages, unsaved: storage.isBehind, opened });
    if (tab.keeps_time) beat ??= setTimeout(enqueue, BEAT_MS, onBeat);
  };
  queue = queue.then(run).catch(fail);
}

function onBeat(tab) {
  beat = null;
  return tab.poll(true);
}

onmessage = ({ data: { open, tell } }) => enqueue((tab) => (open ? tab.open(...open) : tab.tell(...tell)), open?.[0]);
