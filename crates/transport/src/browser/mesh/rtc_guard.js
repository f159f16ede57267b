// matchbox gets a stand-in for each RTCPeerConnection, because given the real thing it would
//  - trap the wasm when any call fails, which a peer can cause with junk SDP;
//  - wait for ICE gathering to end, 40 s if a STUN server is silent;
//  - never close or let go of a connection, of which Chromium allows a page 500.
// The stand-in has only what matchbox calls. Once closed, its promises never settle.

/** Call it once. Returns the function that prepares each connection. */
export function guardRtc() {
  const Real = window.RTCPeerConnection
  /** @returns {Promise<never>} */
  const never = () => new Promise(() => {})
  /** Stand-ins that matchbox has yet to ask for. @type {object[]} */
  const prepared = []

  /** Makes the connection for matchbox's next handshake, or throws if the browser cannot. */
  const prepare = () => {
    const stunUrls = document.querySelector('meta[name=noughts-stun]')?.getAttribute('content')?.trim()
    const iceServers = stunUrls ? [{ urls: stunUrls.replaceAll('{host}', location.hostname).split(/\s+/) }] : []
    /** @type {RTCPeerConnection | null} */
    let real = new Real({ iceServers })
    // What matchbox asks for when given one reliable channel.
    /** @type {RTCDataChannel | null} */
    let realChannel = real.createDataChannel('matchbox_socket_0', { negotiated: true, id: 0 })
    /** @type {RTCPeerConnectionIceEvent[]} */
    const candidates = []
    /** @type {((event: RTCPeerConnectionIceEvent) => void) | undefined} */
    let onCandidate

    const close = () => {
      if (!real || !realChannel) return
      real.onicecandidate = real.oniceconnectionstatechange = null
      realChannel.onopen = realChannel.onmessage = realChannel.onclose = null
      real.close()
      real = realChannel = null
      queueMicrotask(() => channel.onclose?.({}))
    }
    /** @param {(connection: RTCPeerConnection) => Promise<unknown>} call */
    const attempt = async (call) => {
      try {
        if (real) return await call(real)
      } catch {
        close()
      }
      return never()
    }
    const trickle = () => onCandidate && candidates.splice(0).forEach((event) => onCandidate?.(event))

    /** @type {{ send(data: Uint8Array<ArrayBuffer>): void } & Partial<Record<'onopen' | 'onmessage' | 'onclose', (event: object) => void>>} */
    const channel = { send: (data) => realChannel?.send(data) }
    realChannel.binaryType = 'arraybuffer'
    realChannel.onopen = (event) => {
      channel.onopen?.(event)
      // matchbox panics on a second one.
      channel.onopen = undefined
    }
    realChannel.onmessage = (event) => channel.onmessage?.(event)
    realChannel.onclose = close
    real.oniceconnectionstatechange = () => real?.iceConnectionState === 'failed' && close()
    real.onicecandidate = (event) => {
      candidates.push(event)
      trickle()
    }

    const standIn = {
      close,
      // The offer or answer goes out at once, and candidates follow as they are found.
      iceGatheringState: 'complete',
      /** @type {RTCSessionDescriptionInit | null} */
      localDescription: null,
      createDataChannel: () => channel,
      createOffer: () => attempt((it) => it.createOffer()),
      createAnswer: () => attempt((it) => it.createAnswer()),
      /** @param {RTCSessionDescriptionInit} description */
      setLocalDescription(description) {
        standIn.localDescription = description
        return attempt((it) => it.setLocalDescription(description))
      },
      /** @param {RTCSessionDescriptionInit} description */
      setRemoteDescription: (description) => attempt((it) => it.setRemoteDescription(description)),
      // One bad candidate is no reason to give up on the others.
      /** @param {RTCIceCandidateInit | undefined} candidate */
      addIceCandidate: (candidate) => attempt((it) => it.addIceCandidate(candidate).catch(() => {})),
      // Nothing here needs the statistics that matchbox would poll every second.
      getStats: never,
    }
    Object.defineProperty(standIn, 'onicecandidate', {
      set: (handler) => {
        onCandidate = handler
        queueMicrotask(trickle)
      },
    })
    prepared.push(standIn)
    return standIn
  }

  if (Real) {
    window.RTCPeerConnection = new Proxy(Real, {
      construct: (target, args) => prepared.shift() ?? new target(...args),
    })
  }
  return prepare
}
