// A WebSocket that Python polls. play/online/client.py declares it.

/**
 * @param {string} address
 * @param {() => void} heard
 */
export function dial(address, heard) {
  const socket = new WebSocket(address);
  /** @type {string[][]} */
  const [frames, unsent] = [[], []];
  socket.onopen = () => {
    unsent.splice(0).forEach((text) => socket.send(text));
    dispatchEvent(new Event("online")); // pictures that failed while the server was away are fetched again
  };
  socket.onclose = heard;
  socket.onmessage = (event) => {
    frames.push(event.data);
    heard();
  };
  return {
    send: (/** @type {string} */ text) => void (socket.readyState === socket.OPEN ? socket.send(text) : unsent.push(text)),
    take: () => frames.splice(0),
    problem: () => (socket.readyState === socket.CLOSED && !frames.length ? "Check your connection." : ""),
    close: () => socket.close(),
  };
}
