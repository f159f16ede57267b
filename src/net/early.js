// Opens the signalling socket while the wasm is still downloading, which takes two round trips
// out of joining. The wasm makes all its connections through `noughtsConnect`.
{
  /** @param {string} room */
  const open = (room) => {
    const base = document.querySelector('meta[name=noughts-signal]')?.getAttribute('content')
    const url = new URL((base || 'signal').replace(/\/?$/, '/') + encodeURIComponent(room), location.href)
    url.protocol = url.protocol.replace('http', 'ws')
    const socket = new WebSocket(url)
    /** @type {MessageEvent[]} */
    const backlog = []
    socket.onmessage = (event) => backlog.push(event)
    return { room, socket, backlog }
  }

  /** @type {ReturnType<typeof open> | undefined} */
  let early
  try {
    // Only a guess at the room: the wasm decides, and a wrong guess is closed.
    if (/^#[a-z0-9-]{1,64}$/.test(location.hash)) early = open(location.hash.slice(1))
  } catch {
    // The wasm will try again, and tell the player if it cannot connect either.
  }

  /**
   * @param {string} room
   * @param {(event: MessageEvent) => void} onMessage
   * @returns {WebSocket}
   */
  const noughtsConnect = (room, onMessage) => {
    const guess = early
    early = undefined
    const isUsable = guess?.room === room && guess.socket.readyState <= WebSocket.OPEN
    if (!isUsable) guess?.socket.close()
    const { socket, backlog } = isUsable ? guess : open(room)
    backlog.forEach((event) => onMessage(event))
    socket.onmessage = onMessage
    return socket
  }
  Object.assign(window, { noughtsConnect })
}
