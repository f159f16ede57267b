// Ignores a tap that was meant for whatever was there before, and the second half of a double one.
// Keys, single mouse clicks and `element.click()` always act.
{
  const SETTLING_MS = 350
  /** More than a pressed button sinks. */
  const MOVED_PX = 4
  /** How far apart the halves of a double tap can land. */
  const FINGER_PX = 30
  /** A finger cannot be sure of a cell smaller than this. */
  const SMALL_CELL_PX = 32
  const CONTROLS = 'a, button, input, label, select'
  /** The cells come and move together, so the first stands for all 225. */
  const FIRST_CELL = '[data-cell="0"]'
  const SURVEYED = `a, button:not([data-cell]), input, label, select, ${FIRST_CELL}`

  /** @type {Map<Element, { x: number, y: number, since: number }>} Their centres, which a pop-in keeps. */
  let places = new Map()
  let isStale = false
  /** A dialog's buttons may stay in place when it asks something else. @type {string | undefined} */
  let asked

  /** @param {boolean} hasGlided Whatever has moved did so in plain sight. */
  const survey = (hasGlided) => {
    const dialog = document.querySelector('dialog[open]')
    const question = dialog?.querySelector('h2')?.innerText
    const before = question === asked ? places : undefined
    asked = question
    places = new Map()
    for (const control of (dialog || document).querySelectorAll(SURVEYED)) {
      const box = control.getBoundingClientRect()
      const x = box.left + box.width / 2
      const y = box.top + box.height / 2
      const old = before?.get(control)
      const isStill = old && (hasGlided || Math.hypot(x - old.x, y - old.y) < MOVED_PX)
      if (box.width) places.set(control, { x, y, since: isStill ? old.since : performance.now() })
    }
  }

  const catchUp = () => {
    if (isStale) survey(false)
    isStale = false
  }

  // At the next frame, when the browser lays the page out anyway.
  const noteChange = () => {
    if (!isStale) requestAnimationFrame(catchUp)
    isStale = true
  }
  const attributeFilter = ['hidden', 'open', 'dir', 'data-phase', 'data-game']
  new MutationObserver(noteChange).observe(document, { subtree: true, childList: true, attributeFilter })
  addEventListener('resize', noteChange)
  // A sheet scrolls too, and its events do not bubble.
  addEventListener('scroll', () => isStale || survey(true), true)
  // A sheet slides in, and would otherwise seem to have moved at the next change.
  addEventListener('animationend', () => isStale || survey(true))

  /** @typedef {{ at: number, x: number, y: number, isTouch: boolean, control: Element | null }} Press */
  /** @type {Press | undefined} */
  let press
  /** @type {Press | undefined} */
  let previous

  /** @param {Event} event */
  const controlOf = (event) => (event.target instanceof Element ? event.target.closest(CONTROLS) : null)

  /** @param {Element | null} control */
  const isSmallCell = (control) => Boolean(control?.matches('[data-cell]') && control.getBoundingClientRect().width < SMALL_CELL_PX)

  /** @param {PointerEvent} event */
  const notePress = (event) => {
    const isTouch = event.pointerType !== 'mouse'
    press = { at: event.timeStamp, x: event.clientX, y: event.clientY, isTouch, control: controlOf(event) }
  }

  /** @param {MouseEvent} event @param {Press} now */
  const isUnmeant = (event, now) => {
    const control = controlOf(event)
    const surveyed = control?.matches('[data-cell]') ? document.querySelector(FIRST_CELL) : control
    const place = surveyed && places.get(surveyed)
    if (!control || !place) return false
    const isFresh = place.since > now.at - SETTLING_MS
    const isNear = previous && Math.hypot(now.x - previous.x, now.y - previous.y) < FINGER_PX
    const isSecond = now.isTouch ? previous && isNear && now.at - previous.at < SETTLING_MS : event.detail > 1
    // A cell may be tapped until the turn comes, and a double click in a field selects a word.
    const mayRepeat = previous && previous.control === control && control.matches('[data-cell], input:not([type])')
    const correctsAim = now.isTouch && isSmallCell(control)
    return (isFresh && (now.isTouch || isSecond)) || (isSecond && !mayRepeat && !correctsAim)
  }

  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (!press || !event.isTrusted || !event.detail) return
    catchUp()
    const isIgnored = isUnmeant(event, press)
    if (isIgnored) {
      event.preventDefault()
      event.stopImmediatePropagation()
    }
    if (event.type === 'click') {
      if (!isIgnored) previous = press
      press = undefined
    }
  }

  /**
   * Whether a click that has passed the guard was a finger's, on a cell too small to play at once.
   * @param {MouseEvent} event
   */
  const noughtsOnlyAims = (event) => Boolean(event.isTrusted && event.detail && previous?.isTouch) && isSmallCell(controlOf(event))
  Object.assign(window, { noughtsOnlyAims })

  addEventListener('pointerdown', notePress, true)
  // The first of these is where focus moves, and a keyboard would open.
  addEventListener('mousedown', guard, true)
  addEventListener('click', guard, true)
}
