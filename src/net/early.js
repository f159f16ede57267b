// Opens the signalling socket while the wasm is still downloading, which takes two round trips
// out of joining. The wasm makes all its connections through `noughtsConnect`.
{
  /** @param {string} topic */
  const urlOf = (topic) => {
    const base = document.querySelector('meta[name=noughts-signal]')?.getAttribute('content')
    return new URL((base || 'signal').replace(/\/?$/, '/') + topic, location.href).href
  }

  /** @param {string} topic */
  const open = (topic) => {
    // The query asks our server who is there already. A stock one ignores it.
    const socket = new WebSocket(`${urlOf(topic).replace(/^http/, 'ws')}?present`)
    /** @type {MessageEvent[]} */
    const backlog = []
    socket.onmessage = (event) => backlog.push(event)
    return { topic, socket, backlog }
  }

  /** As `Seal::topic` does it. @param {string} room */
  const topicOf = async (room) => {
    const bytesOf = TextEncoder.prototype.encode.bind(new TextEncoder())
    const secret = await crypto.subtle.importKey('raw', bytesOf(room), 'HKDF', false, ['deriveBits'])
    const hkdf = { name: 'HKDF', hash: 'SHA-512', salt: new Uint8Array(), info: bytesOf('noughts topic') }
    const bytes = new Uint8Array(await crypto.subtle.deriveBits(hkdf, secret, 128))
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
  }

  /** Null once the wasm has dialled. @type {ReturnType<typeof open> | null | undefined} */
  let early
  // Only a guess at the room: the wasm decides, and a wrong guess is closed. If this fails, as it
  // does on plain http, the wasm dials by itself. A generated name that has been cut is left alone,
  // since its topic would let the server search for the name a piece at a time.
  const room = location.hash.slice(1).replace(/\?(invite|game)=.*/, '')
  if (/^(?!q7[xz])[a-z0-9-]{1,64}$|^q7[xz][a-z0-9-]{20}$/.test(room)) {
    topicOf(room)
      .then((topic) => early === undefined && (early = open(topic)))
      .catch(() => {})
  }

  /**
   * @param {string} topic
   * @param {(event: MessageEvent) => void} onMessage
   * @returns {WebSocket}
   */
  const noughtsConnect = (topic, onMessage) => {
    const guess = early
    early = null
    const isUsable = guess?.topic === topic && guess.socket.readyState <= WebSocket.OPEN
    if (!isUsable) guess?.socket.close()
    const { socket, backlog } = isUsable ? guess : open(topic)
    backlog.forEach((event) => onMessage(event))
    socket.onmessage = onMessage
    return socket
  }

  /**
   * Asks over plain HTTP whether the server is up. Another origin's answer has status 0.
   * @param {string} topic
   * @param {(isUp: boolean) => void} onAnswer
   */
  const noughtsProbe = (topic, onAnswer) => {
    const answer = fetch(urlOf(topic).replace(/^ws/, 'http'), { mode: 'no-cors', cache: 'no-store' })
    answer.then(({ status }) => status < 500, () => false).then(onAnswer)
  }
  Object.assign(window, { noughtsConnect, noughtsProbe })
}
