// Says so when the wasm has stopped. After a panic, a trap or an exception that passes through it,
// its state cannot be trusted, and the page would go on showing a game that it no longer runs.
// The browser logs the reason itself.
{
  /** @type {Element | null} It holds the message, and is out of the document once the wasm has drawn. */
  let placeholder = null
  addEventListener('DOMContentLoaded', () => (placeholder = document.querySelector('.placeholder')))

  /** Extensions and chat apps run scripts here too, and without WebRTC's wasm play goes on by relay. @param {string} stack */
  const isOurs = (stack) => stack.includes('wasm') && !stack.includes('/mesh-')

  const explain = () => {
    const card = placeholder?.querySelector('#crashed')
    const button = card?.querySelector('button')
    if (!placeholder || !card?.hasAttribute('hidden') || !button) return
    document.body.replaceChildren(placeholder)
    card.removeAttribute('hidden')
    button.addEventListener('click', () => location.reload())
    button.focus()
  }

  // What is thrown with no stack could have come from anywhere.
  addEventListener('error', ({ error }) => error && (!error.stack || isOurs(error.stack)) && explain())
  addEventListener('unhandledrejection', ({ reason }) => reason instanceof WebAssembly.RuntimeError && isOurs(reason.stack ?? '') && explain())
}
