// A page's own line to its kernel, in Jupyter's messages. The kit's screens need nothing more, so
// only a page with other outputs loads Voila's scripts.

const PROBE = "?";
const randomId = () => Math.random().toString(16).slice(2) + Date.now().toString(16);

// With buffers, a message is a count of parts, the offset of each, and then the parts.
function pack(message, buffers) {
  if (!buffers.length) return JSON.stringify(message);
  const parts = [new TextEncoder().encode(JSON.stringify(message)), ...buffers];
  const table = new DataView(new ArrayBuffer(4 * (parts.length + 1)));
  table.setUint32(0, parts.length);
  let offset = table.byteLength;
  parts.forEach((part, index) => {
    table.setUint32(4 * (index + 1), offset);
    offset += part.byteLength;
  });
  return new Blob([table, ...parts]);
}

function unpack(frame) {
  if (typeof frame === "string") return [JSON.parse(frame), []];
  const table = new DataView(frame);
  const starts = Array.from({ length: table.getUint32(0) }, (_, index) => table.getUint32(4 * (index + 1)));
  const [text, ...buffers] = starts.map((start, index) => frame.slice(start, starts[index + 1]));
  return [JSON.parse(new TextDecoder().decode(text)), buffers];
}

class Channel {
  constructor(url, { onFrame, onMessage, onClose }) {
    Object.assign(this, { url, onFrame, onMessage, onClose, models: new Map(), socket: null });
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  model(id, name) {
    if (!this.models.has(id)) this.models.set(id, new PageModel(this, id, name));
    return this.models.get(id);
  }

  connect() {
    this.session = randomId();
    this.socket = Object.assign(new WebSocket(`${this.url}?session_id=${this.session}`), {
      binaryType: "arraybuffer",
      onopen: () => {
        this.onFrame();
        for (const model of this.models.values()) model.emit("connected");
      },
      onmessage: ({ data }) => this.receive(data),
      onclose: () => this.hangUp(),
    });
  }

  // A dead connection may never finish closing, so this does not wait for it.
  hangUp() {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    this.onClose();
  }

  probe() {
    if (this.isOpen) this.socket.send(PROBE);
  }

  send(type, content, buffers = []) {
    const date = new Date().toISOString();
    const header = { msg_id: randomId(), msg_type: type, session: this.session, username: "", date, version: "5.3" };
    const message = { channel: "shell", header, parent_header: {}, metadata: {}, content };
    if (this.isOpen) this.socket.send(pack(message, buffers));
  }

  receive(frame) {
    this.onFrame();
    if (frame === PROBE) return;
    const [{ header, content }, buffers] = unpack(frame);
    if (header.msg_type === "kernel_info_reply") this.onMessage();
    if (header.msg_type !== "comm_msg" || !this.models.has(content.comm_id)) return;
    this.onMessage();
    this.models.get(content.comm_id).receive(content.data, buffers);
  }
}
