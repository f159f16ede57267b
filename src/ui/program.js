// Downloads another of this build's programs into the page.
/* global noughtsLoad */
{
  /** For the first download. Each that stalls gives the next as much again, in case the link is only slow. */
  const PATIENCE_MS = 10000

  /**
   * @template {(options: object) => Promise<unknown>} Glue
   * @param {string} program
   * @param {() => Glue} glue What its script declares.
   * @param {boolean} [hasStyle]
   * @returns {() => Promise<Glue>} Starts it. After a failure it may be called again.
   */
  const noughtsProgram = (program, glue, hasStyle) => {
    let stalls = 0
    /** @type {Promise<unknown> | undefined} Kept once it has run, since it cannot run twice. */
    let script
    return async () => {
      const name = `${program}-${document.querySelector('meta[name=noughts-build]')?.getAttribute('content')}`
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
        const style = hasStyle ? noughtsLoad('link', { rel: 'stylesheet', href: `${name}.css${query}` }, download.signal) : undefined
        // Either may fail while the script is awaited.
        for (const file of [wasm, style]) file?.catch(() => {})
        const loading = script || noughtsLoad('script', { src: `${name}.js${query}` }, download.signal)
        await loading
        script = loading
        await style
        await glue()({ module_or_path: wasm })
        return glue()
      } finally {
        clearTimeout(timer)
      }
    }
  }
  Object.assign(window, { noughtsProgram })
}
