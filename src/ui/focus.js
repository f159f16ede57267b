// Keeps a keyboard's place. When the control that has the focus goes, or a game starts, the focus
// moves to the board; with no board to show, to the headline.
{
  const TAB_STOP = '[data-cell]:not([tabindex="-1"])'

  /** @type {Element | undefined} Remembered, since a browser may drop the focus as soon as it hides. */
  let focused
  let usesKeys = false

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
    const isOutside = document.querySelector('main[data-phase=outside]')
    const target = document.querySelector(isOutside ? '.headline' : TAB_STOP)
    if (target instanceof HTMLElement) target.focus({ preventScroll: !usesKeys })
  }

  /** @param {MutationRecord[]} changes */
  const check = (changes) => {
    if (!focused) return
    const hasMovedOn = changes.some((change) => change.attributeName === 'data-phase')
    const isSettled = focused.matches('.name input:focus, [data-cell]:not([data-phase=outside] *)')
    if (focused.closest('[hidden], :disabled, dialog:not([open])') || (hasMovedOn && !isSettled)) rescue()
  }

  addEventListener('focusin', noteFocus)
  const attributeFilter = ['hidden', 'disabled', 'open', 'data-phase']
  new MutationObserver(check).observe(document, { subtree: true, attributeFilter })
}
