// Fetches the program in bin/mesh, and carries bytes between it and platform.rs.
/* global noughtsMeshGlue, noughtsLoad */
{
  /** For the first download. Each that stalls gives the next as much again, in case the link is only slow. */
  const PATIENCE_MS = 10000
  let stalls = 0
  /** @type {{ obey(id: number, order: Uint8Array): void } | undefined} */
  let mesh
  /** @type {[number, Uint8Array][]} */
  const waiting = []
  let hasFailed = false
  /** @type {Promise<unknown> | undefined} Kept once it has run, since it cannot run twice. */
  let script

  const start = async () => {
    hasFailed = false
    const name = `mesh-${document.querySelector('meta[name=noughts-build]')?.getAttribute('content')}`
    // A browser would queue a request behind a stalled one for the same address.
    const query = stalls ? `?${stalls}` : ''
    const download = new AbortController()
    const giveUp = () => {
      stalls++
      download.abort()
    }
    const timer = setTimeout(giveUp, PATIENCE_MS * (stalls + 1))
    try {
      const wasm = fetch(`${name}.wasm${query}`, { signal: download.signal })
      wasm.catch(() => {})
      const loading = script || noughtsLoad('script', { src: `${name}.js${query}` }, download.signal)
      await loading
      script = loading
      // @ts-expect-error That script declares it.
      const glue = noughtsMeshGlue
      await glue({ module_or_path: wasm })
      mesh = glue.Mesh.start()
      for (const [id, order] of waiting.splice(0)) mesh?.obey(id, order)
    } catch {
      // An empty event closes the channel. The game stays on the relay, and the next channel tries again.
      hasFailed = true
      for (const [id] of waiting.splice(0)) noughtsMesh.report(id, new Uint8Array())
    }
    clearTimeout(timer)
  }

  const noughtsMesh = {
    /** @type {(id: number, event: Uint8Array) => void} */
    report: () => {},
    /** @param {(id: number, event: Uint8Array) => void} listener */
    listen: (listener) => void (noughtsMesh.report = listener),
    /** @param {number} id @param {Uint8Array} order A view of the page's memory. @param {boolean} opens */
    order(id, order, opens) {
      if (mesh) return mesh.obey(id, order)
      if (hasFailed && opens) start()
      if (!hasFailed) waiting.push([id, order.slice()])
    },
  }
  addEventListener('noughts-settled', start)
  Object.assign(window, { noughtsMesh })
}
