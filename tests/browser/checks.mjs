// What must be true of the page in any state: it fits the screen, and axe-core finds no fault.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import axe from 'axe-core'

const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 1280, height: 800 },
]

/** Runs in the page. Lists what is out of view, too small to tap or cut off. */
function layoutFaults() {
  scrollTo(0, 0)
  const faults = []
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
  const describe = (element) => element.outerHTML.slice(0, 120)
  if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways')

  for (const element of shown('button, input')) {
    const { width, height } = (element.closest('label') ?? element).getBoundingClientRect()
    if (Math.min(width, height) < 43.99) faults.push(`${width}x${height}: ${describe(element)}`)
  }
  for (const element of shown('[data-cell], .seat, .clock, .status, .note, :is([data-phase=game], [data-phase=solo]) .actions > *')) {
    const { top, left, bottom, right } = element.getBoundingClientRect()
    if (top < 0 || left < 0 || bottom > innerHeight || right > innerWidth) faults.push(`out of view: ${describe(element)}`)
  }
  for (const element of shown('.news, .note, .card, .actions, .row > button')) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`too wide: ${describe(element)}`)
  }
  for (const element of shown('.note')) {
    if (element.scrollHeight > element.clientHeight + 2) faults.push(`cut off: ${describe(element)}`)
  }
  const actions = shown('.actions > *').map((element) => element.getBoundingClientRect())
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
 * Checks the page as it is now at each screen size, and in light and dark.
 * With SCREENSHOTS set to a directory, it also leaves pictures of the state there.
 */
export async function inspect({ page }, state) {
  const original = page.viewportSize()
  const photograph = (variant) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${state}-${variant}.png`) })

  for (const screen of SCREENS) {
    await page.setViewportSize(screen)
    assert.deepEqual(await page.evaluate(layoutFaults), [], `${state} at ${screen.width}x${screen.height}`)
    await photograph(screen.width)
  }
  await page.setViewportSize(original)

  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    assert.deepEqual(await page.evaluate(accessibilityFaults), [], `${state} in ${colorScheme}`)
    await photograph(colorScheme)
  }
}
