// Fetches the program in bin/mesh, and carries bytes between it and platform.rs.
/* global noughtsMeshGlue, noughtsProgram */
{
  // @ts-expect-error Other scripts declare both.
  const load = noughtsProgram('mesh', () => noughtsMeshGlue)
  /** @type {{ obey(id: number, order: Uint8Array): void } | undefined} */
  let mesh
  /** @type {[number, Uint8Array][]} */
  const waiting = []
  let hasFailed = false

  const start = async () => {
    hasFailed = false
    try {
      mesh = (await load()).Mesh.start()
      for (const [id, order] of waiting.splice(0)) mesh?.obey(id, order)
    } catch {
      // An empty event closes the channel. The game stays on the relay, and the next channel tries again.
      hasFailed = true
      for (const [id] of waiting.splice(0)) noughtsMesh.report(id, new Uint8Array())
    }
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
