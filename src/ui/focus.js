// Keeps a keyboard's place. When the control that has the focus goes, or a game starts, the focus
// moves to the board; with no board to show, to the headline.
{
  const TAB_STOP = '[data-cell]:not([tabindex="-1"])'
  const NO_BOARD = 'main:is([data-phase=outside], [data-phase=group], [data-phase=games])'

  /** @type {Element | undefined} Remembered, since a browser may drop the focus as soon as it hides. */
  let focused
  let usesKeys = false
  let hasMovedOn = false

  /** @param {Event} event */
  const noteFocus = (event) => {
    focused = event.target instanceof Element ? event.target : undefined
    usesKeys = Boolean(document.querySelector(':focus-visible'))
    // A big board is one stop for Tab, at the cell that last had the focus.
    if (focused?.matches('[data-cell][tabindex]')) {
      document.querySelector(TAB_STOP)?.setAttribute('tabindex', '-1')
      focused.setAttribute('tabindex', '0')
    }
  }

  const rescue = () => {
    const target = document.querySelector(document.querySelector(NO_BOARD) ? '.headline' : TAB_STOP)
    if (target instanceof HTMLElement) target.focus({ preventScroll: !usesKeys })
  }

  /** @param {MutationRecord[]} changes */
  const check = (changes) => {
    const isChoosing = document.querySelector('main[data-phase=invite]')
    hasMovedOn ||= changes.some(({ attributeName }) => attributeName === 'data-phase' || (attributeName === 'data-game' && !isChoosing))
    // An open sheet holds the focus, and gives it back as it closes.
    if (document.querySelector('dialog[open]')) return
    const hasGone = focused && (!focused.isConnected || focused.closest('[hidden], :disabled, dialog'))
    if (hasGone || (focused && hasMovedOn && !focused.matches(`[data-cell]:not(${NO_BOARD} *)`))) rescue()
    hasMovedOn = false
  }

  addEventListener('focusin', noteFocus)
  const attributeFilter = ['hidden', 'disabled', 'open', 'data-phase', 'data-game']
  new MutationObserver(check).observe(document, { subtree: true, childList: true, attributeFilter })
}
