// Asks the computer's web worker for a move or an opinion. Nothing is fetched until the first question.
/* global noughtsRenew */
{
  /** Far longer than any answer takes, so by then the download has stalled. */
  const PATIENCE_MS = 20000

  /** @typedef {{ resolve(answer: number | Uint8Array): void, reject(reason: unknown): void }} Asker */

  /** @type {{ worker: Worker, askers: Asker[] } | undefined} It answers in the order of asking. */
  let running

  const start = () => {
    const build = document.querySelector('meta[name=noughts-build]')?.getAttribute('content')
    const worker = new Worker(`engine-${build}.js`)
    /** @type {Asker[]} */
    const askers = []
    /** @param {Event} event */
    const fail = (event) => {
      event.preventDefault()
      worker.terminate()
      if (running?.worker === worker) running = undefined
      for (const asker of askers.splice(0)) asker.reject(event)
      noughtsRenew()
    }
    worker.onerror = fail
    worker.onmessage = (event) => (event.data === null ? fail(event) : askers.shift()?.resolve(event.data))
    return { worker, askers }
  }

  /**
   * Rejects if the worker fails, and the next question starts another.
   * @param {'think' | 'study'} job A function of src/bin/engine.rs.
   * @param {Uint8Array} question
   * @returns {Promise<number | Uint8Array>}
   */
  const noughtsAsk = (job, question) =>
    new Promise((resolve, reject) => {
      if (!running) running = start()
      const { worker, askers } = running
      const asker = { resolve, reject }
      askers.push(asker)
      setTimeout(() => askers.includes(asker) && worker.dispatchEvent(new Event('error')), PATIENCE_MS)
      // A copy, since a view would take all of the wasm's memory with it.
      worker.postMessage({ job, question: question.slice() })
    })
  Object.assign(window, { noughtsAsk })
}
