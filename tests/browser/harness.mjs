// Real servers and real browsers for the tests. Everything started here stops when the test that
// started it ends, and any error on a page fails that test.
//
//   const server = await startServer(t)
//   const [x, o] = await openPlayers(t, server.room(), 2)
//   await playMoves([x, o], [4, 0])
//   await o.until({ board: 'O...X....', status: /X's turn/ })

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { inspect, isDeepStrictEqual } from 'node:util'
import { chromium } from 'playwright-core'

/** @typedef {{ after(cleanup: () => unknown): void }} Scope A test, or anything that cleans up like one. */

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const SERVER = process.env.NOUGHTS_SERVER ?? join(ROOT, 'target/debug/noughts')
const PATIENCE_MS = 15_000

/** Just over the time for which a control that has appeared or moved ignores touches. */
const SETTLED_MS = 450

export const X_WINS = [0, 3, 1, 4, 2]
export const O_WINS = [0, 2, 1, 4, 8, 6]
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8]

/** Retries `check` until it stops throwing, and returns what it returns. */
export async function eventually(check, ms = PATIENCE_MS) {
  const deadline = Date.now() + ms
  for (;;) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(20)
    }
  }
}

export class Server {
  port = 0
  /** Everything it has printed, across restarts. */
  output = ''

  constructor(flags, env) {
    this.flags = flags
    this.env = env
  }

  get url() {
    return `http://127.0.0.1:${this.port}/`
  }

  /** The address that it offers to other devices, where a page is not a secure context. */
  get lanUrl() {
    return this.output.match(/Same network only: +(\S+)/)?.[1]
  }

  /** A link to a room that nobody has been in. */
  room(base = this.url) {
    return `${base}#r${randomBytes(6).toString('hex')}`
  }

  /** Starts it on a free port the first time, and on the same port after that. */
  async start() {
    const env = { ...process.env, ...this.env }
    const child = (this.process = spawn(this.env.NOUGHTS_SERVER ?? SERVER, ['--port', String(this.port), ...this.flags], { env }))
    this.exited = once(child, 'exit')
    let printed = ''
    const listening = new Promise((resolve) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          this.output += chunk
          const port = (printed += chunk).match(/On this computer: +http:\S+:(\d+)\//)?.[1]
          if (port) resolve(Number(port))
        })
      }
    })
    this.port = await Promise.race([listening, this.exited.then(() => assert.fail(`the server exited:\n${printed}`))])
  }

  async kill(signal = 'SIGKILL') {
    this.process.kill(signal)
    await this.exited
  }

  async restart() {
    await this.kill()
    await this.start()
  }
}

/** @param {Scope} t */
export async function startServer(t, flags = [], env = {}) {
  const server = new Server(flags, env)
  t.after(() => server.kill())
  await server.start()
  return server
}

const UNWANTED_FEATURES = [
  // Each person gets a new window, whose address bar would load pages of its own.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  // Playwright turns these off too, but only the last list counts.
  ...['AimEnabled', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch', 'MediaRouter', 'LensOverlay'],
  ...['AvoidCorsURLLoaderRestartOnRedirect', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose'],
  ...['HttpsFirstBalancedModeAutoEnable', 'HttpsUpgrades', 'PaintHolding', 'ThirdPartyStoragePartitioning'],
]

/** Playwright's options for a Chromium that makes no requests of its own, and has the same font on any Linux. */
export function launchOptions(args = []) {
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name)))
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync)
  assert.ok(executablePath, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.')
  const quiet = ['background-networking', 'component-update', 'sync', 'quic'].map((name) => `--disable-${name}`)
  const env = { ...process.env, FONTCONFIG_FILE: join(ROOT, 'tests/browser/fonts.conf') }
  return { executablePath, env, args: [...quiet, '--no-first-run', `--disable-features=${UNWANTED_FEATURES}`, ...args] }
}

/**
 * A browser of its own, for a player who is to be frozen, killed or given other flags.
 * `pid` leads the group that holds all of its processes: `process.kill(-pid, 'SIGSTOP')`.
 * @param {Scope} t
 */
export async function launchBrowser(t, { args, ...options } = {}) {
  const host = await chromium.launchServer({ ...launchOptions(args), host: '127.0.0.1', ...options })
  t.after(() => host.kill())
  return Object.assign(await chromium.connect(host.wsEndpoint()), { pid: host.process().pid })
}

const browsers = new WeakMap()

/** The browser that a test's players share, each in a context of their own. */
export function sharedBrowser(t) {
  if (!browsers.has(t)) browsers.set(t, launchBrowser(t))
  return browsers.get(t)
}

/** Runs in the page. */
function readScreen() {
  const text = (selector, within = document) => within.querySelector(selector)?.textContent.replace(/[\u2068\u2069]/g, '')
  const { seat, owner, link, connection, phase, game, host, round } = document.querySelector('main')?.dataset ?? {}
  const clock = document.querySelector('[role=timer]')
  return {
    seat,
    owner: owner && owner === 'true',
    link,
    connection,
    phase,
    host: host && host === 'true',
    round,
    game,
    board: [...document.querySelectorAll('button[data-cell]')].map((cell) => cell.dataset.mark || '.').join(''),
    status: text('[role=status]'),
    headline: text('.headline'),
    note: text('.note'),
    seconds: clock?.textContent ? Number(clock.textContent) : null,
    clock: clock?.dataset.state,
    people: [...document.querySelectorAll('li[data-person]')].map((row) => ({
      name: text('bdi', row),
      // 'X', 'O', a place in the queue from '1', or '' for someone who only watches.
      side: row.dataset.side,
      ...(row.dataset.points && { points: Number(row.dataset.points) }),
      // Wins, draws and losses, as '2-0-1'.
      score: text('b', row).replaceAll('–', '-'),
      ...Object.fromEntries(['you', 'owner', 'away'].map((tag) => [tag, row.dataset.person.includes(tag)])),
    })),
  }
}

/** Runs in the page. Picks the nearest to hand of controls that have one name, and gives its sheet and the open one. */
function whereIs(controls) {
  const open = document.querySelector('.sheet[open]')?.id
  const sheets = controls.map((control) => control.closest('.sheet')?.id ?? (control.checkVisibility() ? '' : null))
  const index = [open, '', 'menu'].map((it) => sheets.indexOf(it)).find((it) => it >= 0) ?? 0
  return { index, sheet: sheets[index], open }
}

function fits(actual, wanted) {
  if (wanted instanceof RegExp) return wanted.test(actual ?? '')
  return typeof wanted === 'function' ? wanted(actual) : isDeepStrictEqual(actual, wanted)
}

export class Player {
  /** Uncaught errors and breaches of the security policy. A test that expects some empties this. */
  errors = []

  /** @param {import('playwright-core').Page} page */
  constructor(page) {
    this.page = page
    this.context = page.context()
    page.setDefaultTimeout(PATIENCE_MS)
    page.on('pageerror', (error) => this.errors.push(error.stack || error.message))
    page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && this.errors.push(message.text()))
  }

  /** What the page shows now: see `readScreen` for the fields. */
  screen() {
    return this.page.evaluate(readScreen)
  }

  /** Waits for a screen whose fields equal, match or satisfy those given, and returns it. */
  until(wanted, ms) {
    return eventually(async () => {
      const screen = await this.screen()
      if (Object.entries(wanted).every(([field, value]) => fits(screen[field], value))) return screen
      assert.fail(`wanted ${inspect(wanted)}\nbut saw ${inspect(screen)}\n${this.errors.join('\n')}`)
    }, ms)
  }

  cell(index) {
    return this.page.locator(`button[data-cell="${index}"]`)
  }

  /** A button that is on the screen. */
  button(name, options) {
    // A confirmation goes on to name its action.
    return this.page.getByRole('button', { name: name === 'Confirm' ? /^Confirm/ : name, exact: true, ...options })
  }

  /** A button that is on the screen, or would be if its sheet were open. */
  offer(name) {
    return this.button(name, { includeHidden: true }).and(this.page.locator(':not([hidden], [hidden] *)'))
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true })
  }

  /** Opens the sheet that a control is in, as a player would, or closes one that covers it. Returns the control. */
  async reveal(controls) {
    await controls.first().waitFor({ state: 'attached' })
    const { index, sheet, open } = await controls.evaluateAll(whereIs)
    if (open && open !== sheet) await this.closeSheet()
    if (sheet && open !== sheet) {
      await (await this.reveal(this.page.locator(`[aria-controls=${sheet}]:not([hidden], [hidden] *)`))).click()
      await this.page.locator(`#${sheet}[open]`).waitFor()
    }
    return controls.nth(index)
  }

  async closeSheet() {
    if (!(await this.page.evaluate(() => Boolean(document.querySelector('.sheet[open]'))))) return
    await this.page.keyboard.press('Escape')
    await this.page.locator('.sheet[open]').waitFor({ state: 'detached' })
  }

  async press(name) {
    await (await this.reveal(this.offer(name))).click()
  }

  /** Waits for this player's turn, takes the cell and waits to see the mark. */
  async play(index) {
    const { seat } = await this.until({ status: /your move/, connection: 'live' })
    await this.closeSheet()
    await this.cell(index).click()
    await this.until({ board: (board) => board[index] === seat })
  }

  /** Opens Your games, and returns its links to rooms. */
  async rooms() {
    await this.press('Your games')
    await this.until({ phase: 'games' })
    return this.page.locator('a[data-recent]')
  }

  async rename(name, label = 'Your name') {
    const field = await this.reveal(this.field(label))
    await field.fill(name)
    await field.press('Enter')
    await this.page.locator('#name[open]').waitFor({ state: 'detached' })
  }
}

/**
 * Opens `url` as a new person, and waits until the room has taken them in.
 *
 * Options: `browser`; `context`, to open a second tab beside another player's; `init`, a script to
 * run before the page's own; `wait: false`, not to wait; and any of Playwright's options for a
 * context, such as `viewport` or `proxy`.
 * @param {Scope} t
 */
export async function openPlayer(t, url, { browser, context, init, wait = true, ...options } = {}) {
  context ??= await (browser ?? (await sharedBrowser(t))).newContext({
    viewport: { width: 390, height: 844 },
    reducedMotion: 'reduce',
    ...options,
  })
  const player = new Player(await context.newPage())
  // Registered from within a hook, so that it runs last: a hook that throws skips those after it.
  t.after(() => t.after(() => assert.deepEqual(player.errors, [], 'errors on a page')))
  if (init) await player.page.addInitScript(init)
  await player.page.goto(url, { waitUntil: 'commit' })
  if (wait) await player.until({ connection: 'live', people: (people) => people.some(({ you }) => you) })
  return player
}

/** Opens a room for `count` people, one after another: X, O, then the queue. */
export async function openPlayers(t, url, count, options) {
  const players = []
  while (players.length < count) players.push(await openPlayer(t, url, options))
  return players
}

/** One of a crowd. Nobody looks at its page, so it is spared the painting that would swamp the machine. */
export async function openUnseen(t, link, options) {
  const person = await openPlayer(t, link, { ...options, viewport: { width: 100, height: 100 } })
  await person.page.evaluate(() => (document.body.hidden = true))
  return person
}

/** Waits until these pages take touches. Each counts from the frame after a change, which may be late. */
export async function settled(...players) {
  await Promise.all(players.map(({ page }) => page.evaluate(() => new Promise(requestAnimationFrame))))
  await sleep(SETTLED_MS)
}

/** Has the two players take these cells in turn, the first of them first. */
export async function playMoves(pair, cells) {
  for (const [ply, cell] of cells.entries()) await pair[ply % 2].play(cell)
}

/** Waits until everyone shows the same board, result, people and scores, and returns those. */
export function agreement(players, ms) {
  const shared = ({ board, status, people }) => ({
    board,
    status: status?.match(/[XO]'s turn|[XO] wins!|Draw\.|Waiting/)?.[0],
    people: people.map(({ name, side, score, owner, away }) => ({ name, side, score, owner, away })),
  })
  return eventually(async () => {
    const [first, ...others] = (await Promise.all(players.map((player) => player.screen()))).map(shared)
    for (const other of others) assert.deepEqual(other, first)
    return first
  }, ms)
}
