// Opens the signalling socket while the wasm is still downloading, which takes two round trips
// out of joining. The wasm makes all its connections through `noughtsConnect`.
{
  /** @param {string} room */
  const urlOf = (room) => {
    const base = document.querySelector('meta[name=noughts-signal]')?.getAttribute('content')
    return new URL((base || 'signal').replace(/\/?$/, '/') + encodeURIComponent(room), location.href).href
  }

  /** @param {string} room */
  const open = (room) => {
    // The query asks our server who is there already. A stock one ignores it.
    const socket = new WebSocket(`${urlOf(room).replace(/^http/, 'ws')}?present`)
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

  /**
   * Asks over plain HTTP whether the server is up. Another origin's answer has status 0.
   * @param {string} room
   * @param {(isUp: boolean) => void} onAnswer
   */
  const noughtsProbe = (room, onAnswer) => {
    const answer = fetch(urlOf(room).replace(/^ws/, 'http'), { mode: 'no-cors', cache: 'no-store' })
    answer.then(({ status }) => status < 500, () => false).then(onAnswer)
  }
  Object.assign(window, { noughtsConnect, noughtsProbe })
}
