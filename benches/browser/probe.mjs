// What runs inside each page, before its own scripts. Times are taken here, so that the delays of
// driving a browser do not count. Playwright copies each function, so they refer to nothing outside.

/**
 * @typedef {object} Wanted What a page should show. `status` need only be part of the status.
 * @property {string} [seat]
 * @property {string} [owner]
 * @property {string} [link]
 * @property {string} [round]
 * @property {string} [connection]
 * @property {string} [status]
 * @property {number} [cell] A cell that holds a mark.
 */

/**
 * @typedef {object} Probe Times are milliseconds since 1970.
 * @property {(wanted: Wanted, patienceMs: number) => Promise<number>} when When the page came to show this.
 * @property {(cell: number, afterMs: number) => void} click
 * @property {number} clickedAt
 */

export function watchScreen() {
  const now = () => performance.timeOrigin + performance.now()
  /** @type {{ at: number, data: DOMStringMap, status: string, marks: boolean[] }[]} */
  const screens = []
  /** @type {Set<() => void>} */
  const waiting = new Set()

  new MutationObserver(() => {
    const at = now()
    const cells = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('button[data-cell]'))
    screens.push({
      at,
      data: { ...document.querySelector('main')?.dataset },
      status: document.querySelector('[role=status]')?.textContent ?? '',
      marks: [...cells].map((cell) => Boolean(cell.dataset.mark)),
    })
    for (const check of waiting) check()
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true })

  /** @type {Probe} */
  const probe = {
    when: ({ status = '', cell, ...data }, patienceMs) =>
      new Promise((resolve, reject) => {
        const giveUp = () => reject(new Error(`wanted ${JSON.stringify({ status, cell, ...data })}, saw ${JSON.stringify(screens.at(-1))}`))
        const timer = setTimeout(giveUp, patienceMs)
        /** @param {(typeof screens)[number]} screen */
        const fits = (screen) =>
          screen.status.includes(status) &&
          (cell === undefined || screen.marks[cell]) &&
          Object.entries(data).every(([name, value]) => screen.data[name] === value)
        const check = () => {
          const first = screens[screens.findLastIndex((screen) => !fits(screen)) + 1]
          if (!first) return
          waiting.delete(check)
          clearTimeout(timer)
          resolve(first.at)
        }
        waiting.add(check)
        check()
      }),
    click(cell, afterMs) {
      const button = /** @type {HTMLElement} */ (document.querySelector(`button[data-cell="${cell}"]`))
      setTimeout(() => {
        probe.clickedAt = now()
        button.click()
      }, afterMs)
    },
    clickedAt: NaN,
  }
  window.probe = probe
}

/** Counts the payload of every WebSocket and data channel. */
export function countTraffic() {
  const traffic = { sent: 0, received: 0 }
  /** @param {string | ArrayBuffer} data */
  const size = (data) => (typeof data === 'string' ? data.length : data.byteLength)
  /** @param {Event} event */
  const onMessage = (event) => (traffic.received += size(/** @type {MessageEvent} */ (event).data))
  const heard = new WeakSet()
  for (const { prototype } of [WebSocket, RTCDataChannel]) {
    const { send } = prototype
    /** @type {(this: EventTarget, data: string | ArrayBuffer) => void} */
    const counted = function (data) {
      Reflect.apply(send, this, [data])
      traffic.sent += size(data)
      // Every socket and channel has sent something by the time that the counts are read.
      if (!heard.has(this)) this.addEventListener('message', onMessage)
      heard.add(this)
    }
    Object.assign(prototype, { send: counted })
  }
  window.traffic = traffic
}
