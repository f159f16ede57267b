// Fetches the program in bin/study when it is first wanted, and carries bytes between it and study.rs.
/* global noughtsProgram, noughtsRenew, noughtsStudyGlue */
{
  // @ts-expect-error Other scripts declare both.
  const load = noughtsProgram('study', () => noughtsStudyGlue, true)
  /** @type {Promise<{ obey(order: Uint8Array): void }> | undefined} */
  let loading

  /** @param {unknown} error */
  const fail = (error) => {
    loading = undefined
    noughtsRenew()
    throw error
  }

  const noughtsStudy = {
    /** @type {(report: Uint8Array) => void} */
    report: () => {},
    /** @param {(report: Uint8Array) => void} listener */
    listen: (listener) => void (noughtsStudy.report = listener),
    /** Starts it ahead of a tap, if the service worker has it. Nobody who only plays downloads it for this. */
    prepare() {
      if (!loading && navigator.serviceWorker?.controller) (loading = load())?.catch(() => (loading = undefined))
    },
    /** @param {Uint8Array} view Of the page's memory. */
    order(view) {
      const order = view.slice()
      if (!loading) loading = load()
      return loading?.then((study) => study.obey(order), fail)
    },
  }
  Object.assign(window, { noughtsStudy })
}
