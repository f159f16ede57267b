/* global wasm_bindgen */

/**
 * Downloads and starts the game, or has the placeholder in index.html say why it could not.
 * Trunk.toml holds the call, since only Trunk knows the files' hashed names.
 *
 * @param {string} glueUrl wasm-bindgen's script: a classic one, because Trunk cannot minify the module
 * @param {string} wasmUrl
 */
// eslint-disable-next-line no-unused-vars
function loadNoughts(glueUrl, wasmUrl) {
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

  // Whoever opens the page without a room is about to see the invitation.
  parsed.then(() => location.hash || document.querySelector('main')?.setAttribute('data-phase', 'invite'))

  // First, so that it gets the connection that is already open, and the small file waits for a new one.
  const wasm = fetch(wasmUrl)
  const glue = new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: glueUrl, onload: resolve, onerror: reject })
    document.head.append(script)
  })

  // The response is handed over at its headers, so the wasm compiles while it downloads.
  Promise.all([wasm, glue, parsed])
    // @ts-expect-error The glue declares it.
    .then((loaded) => wasm_bindgen({ module_or_path: loaded[0] }))
    .catch((error) => {
      console.error(error)
      explain('noDownload')
    })
}
