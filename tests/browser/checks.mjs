// What must be true of the page in any state: it fits the screen, and axe-core finds no fault.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import axe from 'axe-core'

/** Width, height, and the size of text in percent. */
const SCREENS = [
  [320, 568, 100],
  [390, 664, 100],
  [390, 844, 100],
  [568, 320, 100],
  [844, 390, 100],
  [1280, 800, 100],
  [320, 568, 200],
  [390, 664, 200],
  [568, 320, 200],
  [1280, 800, 200],
]

/** Runs in the page. Lists the text and controls that lie over each other, or outside their box. */
function collisions() {
  const root = document.querySelector('dialog[open]') ?? document.body
  // A name's field lies unseen over its seat, and covers both seats while it is in use.
  const covered = '.unseen, .copied, .handout > p, noscript, .fields .name:not(:focus-within), .seats:has(:focus) :is(.seat, .clock, .tally)'
  const counts = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(covered)
  const boxes = [...root.querySelectorAll('button, input, select, .qr, .face, .clock')]
    .filter(counts)
    .map((element) => ({ element, box: element.getBoundingClientRect() }))

  const faults = []
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement
    if (!text.data.trim() || !counts(element)) continue
    const range = new Range()
    range.selectNode(text)
    const frame = (element.closest('button, .seat, .clock, .card, .notice') ?? root).getBoundingClientRect()
    // A very long name ends in an ellipsis in the headline and the note.
    const shown = element.matches('.news .long') ? element : range
    for (const { left, right, top, bottom, width, height } of shown.getClientRects()) {
      // The top and bottom of a line's box are blank.
      const box = { left, right, top: top + height / 5, bottom: bottom - height / 5 }
      if (!width) continue
      boxes.push({ element, box })
      const spills = Math.max(frame.left - left, right - frame.right, frame.top - box.top, box.bottom - frame.bottom)
      if (spills > 1) faults.push(`spills out: ${text.data}`)
    }
  }
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 2
  const name = ({ element }) => element.outerHTML.slice(0, 80)
  for (const [index, a] of boxes.entries()) {
    if (a.box.left < -1 || a.box.right > innerWidth + 1) faults.push(`off the side: ${name(a)}`)
    for (const b of boxes.slice(0, index)) {
      if (!shared(a.box, b.box, 'top', 'bottom') || !shared(a.box, b.box, 'left', 'right')) continue
      if (!a.element.contains(b.element) && !b.element.contains(a.element)) faults.push(`${name(a)} overlaps ${name(b)}`)
    }
  }
  return faults
}

/** Runs in the page. Lists what is out of view, too small to tap or cut off. Large text may scroll. */
function layoutFaults(textSize) {
  document.documentElement.style.fontSize = `${textSize}%`
  scrollTo(0, 0)
  const faults = []
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
  const describe = (element) => element.outerHTML.slice(0, 120)
  if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways')

  for (const element of shown('button, input, select')) {
    // A big board's cells cannot be this large. Under 32 px a touch aims before it plays.
    if (element.matches(':is([data-game=ultimate], [data-game=five]) [data-cell]')) continue
    const { width, height } = (element.closest('label') ?? element).getBoundingClientRect()
    if (Math.min(width, height) < 43.99) faults.push(`${width}x${height}: ${describe(element)}`)
  }
  for (const element of shown('[data-cell], .seat, .clock, .headline, .note, :is([data-phase=game], [data-phase=solo]) .actions > * > *')) {
    const { top, left, bottom, right } = element.getBoundingClientRect()
    if (top < 0 || left < 0 || (textSize === 100 && bottom > innerHeight) || right > innerWidth) {
      faults.push(`out of view: ${describe(element)}`)
    }
  }
  for (const element of shown('.news, .note, .card, .actions, .called, .row > button')) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`too wide: ${describe(element)}`)
  }
  for (const element of shown('.note')) {
    if (element.scrollHeight > element.clientHeight + 2) faults.push(`cut off: ${describe(element)}`)
  }
  const actions = shown('.actions > * > *').map((element) => element.getBoundingClientRect())
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
  if (actions.some((a) => actions.some((b) => overlap(a, b)))) faults.push('two actions overlap')
  return faults
}

/** Runs in the page. */
async function accessibilityFaults() {
  // axe gives up on contrast over a pattern, so take the paper's dots away while it looks.
  document.body.style.backgroundImage = 'none'
  const { violations } = await globalThis.axe.run()
  document.body.style.backgroundImage = ''
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))
}

/**
 * Checks the page as it is now at each size of screen and text, and in light and dark.
 * `mayScroll` is for a warning that pushes the game down until it is dismissed.
 * With SCREENSHOTS set to a directory, it also leaves pictures of the state there.
 */
export async function inspect({ page }, state, { mayScroll = false } = {}) {
  const original = page.viewportSize()
  const photograph = (variant) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${state}-${variant}.png`) })

  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  const faults = []
  for (const [width, height, textSize] of SCREENS) {
    const size = `${width}x${height}-${textSize}`
    await page.setViewportSize({ width, height })
    const found = [...(await page.evaluate(layoutFaults, textSize)), ...(await page.evaluate(collisions))]
    // What axe finds depends on size only through what scrolls, so the tightest layout stands for all.
    if (height === 320 && textSize === 200) found.push(...(await page.evaluate(accessibilityFaults)))
    faults.push(...found.filter((fault) => !(mayScroll && fault.startsWith('out of view'))).map((fault) => `${size}: ${fault}`))
    await photograph(size)
  }
  assert.deepEqual(faults, [], `${state}:\n${faults.join('\n')}`)
  await page.evaluate(() => (document.documentElement.style.fontSize = ''))
  await page.setViewportSize(original)

  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    assert.deepEqual(await page.evaluate(accessibilityFaults), [], `${state} in ${colorScheme}`)
    await photograph(colorScheme)
  }
}
