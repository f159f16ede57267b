// What must be true of the page in any state: it fits the screen, and axe-core finds no fault.

import assert from 'node:assert/strict'
import { join } from 'node:path'
import axe from 'axe-core'

/** Width, height, the size of text in percent, and the board's least share of the shorter side during a game. */
const SCREENS = [
  [320, 454, 100],
  [320, 568, 100],
  [390, 664, 100, 0.9],
  [820, 1100, 100, 0.9],
  [568, 320, 100, 0.85],
  [844, 390, 100, 0.85],
  [1366, 657, 100, 0.85],
  [320, 568, 200],
  [360, 740, 200, 0.8],
  [568, 320, 200],
  [1280, 800, 200, 0.85],
]

/** One family is wide, and the other has tall lines. */
const FONTS = ['DejaVu', 'Noto']

/** Runs in the page. */
function useType([family, textSize]) {
  const { style } = document.documentElement
  style.fontSize = textSize ? `${textSize}%` : ''
  for (const kind of ['Sans', 'Serif']) style.setProperty(`--${kind.toLowerCase()}`, family ? `"${family} ${kind}"` : '')
  scrollTo(0, 0)
}

/** Runs in the page. Lists the text and controls that lie over each other, are cut or are outside their box. */
function collisions(textSize) {
  /** Longer than any generated name. A seat and a sentence shorten such a one. */
  const LONG_NAME = 22
  const root = document.querySelector('dialog[open]') ?? document.body
  // These lie over something else on purpose, or scroll behind it.
  const covering = '.moves, .unseen, .bare > span, .toast, .missed, noscript, .seat :is(button, small, .called > span), .company .face'
  const isClipped = (element) => element && (getComputedStyle(element).clipPath !== 'none' || isClipped(element.parentElement))
  const counts = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(covering) && !isClipped(element)
  const boxes = [...root.querySelectorAll('button:not([data-cell]), input, select, .board, .qr, .face, .clock')]
    .filter(counts)
    .map((element) => ({ element, box: element.getBoundingClientRect() }))

  const faults = []
  const overhang = (frame, box) => Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom)
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement
    if (!text.data.trim() || !counts(element)) continue
    const range = new Range()
    range.selectNode(text)
    const frame = element.closest('button, .seat, .clock, .notice, .card:not(dialog), .leaf')?.getBoundingClientRect()
    const window = element.closest('.called, .headline bdi, .note .long')
    const clip = window && getComputedStyle(window).overflowX === 'hidden' && window.getBoundingClientRect()
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // The top and bottom of a line's box are blank.
      let box = { left, right, top: top + height / 4, bottom: bottom - height / 4 }
      if (!width) continue
      if (clip && overhang(clip, box) > 1) {
        if (window.textContent.length <= LONG_NAME && textSize === 100) faults.push(`cut: ${text.data}`)
        box = clip
      }
      boxes.push({ element: clip ? window : element, box })
      if (frame && overhang(frame, box) > 1) faults.push(`spills out: ${text.data}`)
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

/** Runs in the page. Lists what is out of view, too small or too many. Large text may scroll. */
function layoutFaults([textSize, share]) {
  const faults = []
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())
  const describe = (element) => element.outerHTML.slice(0, 120)
  const { scrollWidth, scrollHeight } = document.documentElement
  if (scrollWidth > innerWidth) faults.push('the page scrolls sideways')

  const controls = shown('a, button:not([data-cell]), input, select')
  for (const element of controls) {
    const { width, height } = (element.closest('label') ?? element).getBoundingClientRect()
    if (Math.min(width, height) < 43.99) faults.push(`${width}x${height}: ${describe(element)}`)
  }
  for (const element of shown('.news, .note, .card, .leaf, .row > button')) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`too wide: ${describe(element)}`)
  }

  const { phase } = document.querySelector('main').dataset
  const isGame = ['game', 'solo', 'review', 'puzzle'].includes(phase) && !shown('.failure h2').length
  const own = controls.filter((control) => !control.closest('dialog, .notice, .moves, .library'))
  if (own.length > (isGame ? 8 : 12) && phase !== 'group') faults.push(`${own.length} controls`)
  if (own.filter((control) => control.matches('.primary')).length > 1) faults.push('two loud buttons')
  if (!isGame) return faults

  // A notice takes its room from the board until it is dismissed, and on the smallest screens from the page.
  const hasNotice = shown('.notices :is(.notice, .missed)').length > 0
  if (textSize === 100 && scrollHeight > innerHeight && !(hasNotice && innerHeight < 500)) faults.push(`the page is ${scrollHeight} tall`)
  if (!share || hasNotice) return faults
  for (const element of shown('.board, .headline')) {
    const { top, bottom } = element.getBoundingClientRect()
    if (top < 0 || bottom > innerHeight) faults.push(`out of view: ${describe(element)}`)
  }
  const { width, height } = document.querySelector('.board').getBoundingClientRect()
  if (Math.abs(width - height) > 1 || width < share * Math.min(innerWidth, innerHeight)) faults.push(`the board is ${width}x${height}`)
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
 * Checks the page as it is now at each size of screen and text, in each font, and in light and dark.
 * With SCREENSHOTS set to a directory, it also leaves pictures of the state there.
 */
export async function inspect({ page }, state) {
  const original = page.viewportSize()
  const photograph = (variant) =>
    process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${state}-${variant}.png`) })

  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  const faults = []
  for (const [width, height, textSize, share] of SCREENS) {
    const size = `${width}x${height}-${textSize}`
    await page.setViewportSize({ width, height })
    for (const family of FONTS) {
      await page.evaluate(useType, [family, textSize])
      const found = [...(await page.evaluate(layoutFaults, [textSize, share])), ...(await page.evaluate(collisions, textSize))]
      faults.push(...found.map((fault) => `${size} ${family}: ${fault}`))
    }
    // What axe finds depends on size only through what scrolls, so the tightest layout stands for all.
    if (height === 320 && textSize === 200) faults.push(...(await page.evaluate(accessibilityFaults)))
    await photograph(size)
  }
  assert.deepEqual(faults, [], `${state}:\n${faults.join('\n')}`)
  await page.evaluate(useType, [])
  await page.setViewportSize(original)

  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    assert.deepEqual(await page.evaluate(accessibilityFaults), [], `${state} in ${colorScheme}`)
    await photograph(colorScheme)
  }
}

/** Opens and checks each sheet that can be reached from the page as it is now. */
export async function inspectSheets(player, state) {
  const openers = player.page.locator('[aria-haspopup=dialog]:not([hidden], [hidden] *)')
  const sheets = new Set(await openers.evaluateAll((all) => all.map((it) => it.getAttribute('aria-controls'))))
  assert.ok(sheets.has('menu'))
  for (const sheet of sheets) {
    await player.reveal(player.page.locator(`#${sheet} h2`).first())
    await inspect(player, `${state}-${sheet}`)
  }
  await player.closeSheet()
}
