// Keeps a keyboard's place. When the control that has the focus goes, or a game starts, the focus
// moves to the board; with no board to show, to the headline.
{
  const rescue = () => {
    const isOutside = document.querySelector('main[data-phase=outside]')
    const target = document.querySelector(isOutside ? '.headline' : '[data-cell]')
    const usesKeys = document.querySelector(':focus-visible')
    if (target instanceof HTMLElement) target.focus({ preventScroll: !usesKeys })
  }

  /** @param {MutationRecord[]} changes */
  const check = (changes) => {
    const focused = document.activeElement
    if (!focused || focused === document.body) return
    const hasMovedOn = changes.some((change) => change.attributeName === 'data-phase')
    const isSettled = focused.matches('input:not([type], [readonly]), [data-cell]:not([data-phase=outside] *)')
    if (focused.closest('[hidden], :disabled, dialog:not([open])') || (hasMovedOn && !isSettled)) rescue()
  }

  const attributeFilter = ['hidden', 'disabled', 'open', 'data-phase']
  new MutationObserver(check).observe(document, { subtree: true, attributeFilter })
}
