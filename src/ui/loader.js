/* global noughtsRenew, wasm_bindgen */

/** Adds a script or a stylesheet. @param {string} tag @param {object} source @param {AbortSignal} [signal] */
function noughtsLoad(tag, source, signal) {
  return new Promise((onload, onerror) => {
    const element = document.head.appendChild(Object.assign(document.createElement(tag), source, { onload, onerror }))
    // Nothing stops a script's download, but one that has moved to another document is not run.
    signal?.addEventListener('abort', () => onerror(new Document().adoptNode(element)))
  })
}

/**
 * Downloads and starts the game, or has the placeholder in index.html say why it could not.
 * Trunk.toml holds the call, since only Trunk knows the files' hashed names.
 *
 * @param {string} glueUrl wasm-bindgen's script: a classic one, because Trunk cannot minify the module
 * @param {string} wasmUrl
 */
// eslint-disable-next-line no-unused-vars
function loadNoughts(glueUrl, wasmUrl) {
  const WASM = 'application/wasm'
  const STALLED_AFTER_MS = 30000
  const parsed = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve))

  /** @param {string} id */
  const explain = async (id) => {
    await parsed
    const failure = document.getElementById(id)
    failure?.removeAttribute('hidden')
    failure?.querySelector('button')?.addEventListener('click', () => location.reload())
  }

  if (typeof WebAssembly !== 'object') {
    explain('noWasm')
    return
  }

  // One function type, with a reference and two results: features that the game's wasm needs.
  if (!WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 7, 1, 96, 1, 111, 2, 127, 127]))) {
    explain('tooOld')
    return
  }

  // Some chat apps add a query, and encode the `#` after it as part of that.
  const swallowed = location.hash ? -1 : location.search.search(/%(25)*23/)
  if (swallowed >= 0) {
    const room = location.search.slice(swallowed).replace(/^%(25)*23/, '#')
    history.replaceState(null, '', location.pathname + location.search.slice(0, swallowed).replace(/^\?$/, '') + room)
  }

  // Whoever opens the page without a room is about to see the invitation.
  parsed.then(() => location.hash || document.querySelector('main')?.setAttribute('data-phase', 'invite'))

  // A group has a download of its own. The wasm corrects this guess, by spelling the name plainly.
  const build = document.querySelector('meta[name=noughts-build]')?.getAttribute('content')
  const group = /^#(q7z[a-z0-9-]+|g9(-[a-km-np-z2-9]{4}){3})(\?|$)/.test(location.hash) && `groups-${build}`

  // First, so that it gets the connection that is already open, and the small file waits for a new one.
  const wasm = fetch(group ? `${group}.wasm` : wasmUrl)
  const glue = noughtsLoad('script', { src: group ? `${group}.js` : glueUrl })
  const style = group && noughtsLoad('link', { rel: 'stylesheet', href: `${group}.css` })

  const copy = wasm.then((response) => response.clone())
  // If both files came whole, it was the browser that refused them.
  const blame = () =>
    glue
      .then(() => style)
      .then(() => copy)
      .then((response) => response.arrayBuffer())
      .then((bytes) => (WebAssembly.validate(bytes) ? 'tooOld' : 'noDownload'))
      .catch(() => 'noDownload')

  const language = parsed.then(() => Reflect.get(window, 'noughtsLanguage'))

  // WebRTC and the service worker wait for this, so that a guest's board has the link and the processor.
  /** @param {number} startedAt */
  const settle = (startedAt) => {
    const { owner, connection } = document.querySelector('main')?.dataset ?? {}
    const hasJoined = connection !== 'joining' && performance.now() > startedAt + 1000
    if (owner === 'true' || hasJoined) dispatchEvent(new Event('noughts-settled'))
    else setTimeout(settle, 100, startedAt)
  }

  /** A static host may not know the type. @param {Response} response */
  const typed = (response) =>
    response.headers.get('Content-Type') === WASM ? response : new Response(response.body, { headers: { 'Content-Type': WASM } })
  // It compiles while it downloads, with no wait for the glue.
  const module = WebAssembly.compileStreaming(copy.then(() => wasm).then(typed))

  // This only offers Try again. A download that is merely slow goes on, and starts the game.
  const stall = setTimeout(explain, STALLED_AFTER_MS, 'noDownload')
  const stopWaiting = () => {
    clearTimeout(stall)
    document.getElementById('noDownload')?.setAttribute('hidden', '')
  }

  Promise.all([module, glue, style, language])
    .then((loaded) => {
      stopWaiting()
      // @ts-expect-error The glue declares it.
      return wasm_bindgen({ module_or_path: loaded[0] })
    })
    .then(() => settle(performance.now()))
    .catch(async (error) => {
      console.error(error)
      if (await parsed.then(() => noughtsRenew())) return
      const id = await blame()
      stopWaiting()
      explain(id)
    })
}
