// Your games, reviews, shared games, hints and puzzles.

import assert from 'node:assert/strict'
import { buffer } from 'node:stream/consumers'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { DRAW, O_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { allScore, close, gather, reopen } from './people.mjs'

/** O's first move loses. */
const SLIP = [0, 1, 3, 6, 4, 5, 8]
const SLIP_END = 'XO.XXOO.X'
/** O lets an open three become an open four. */
const FIVE = [112, 0, 113, 30, 114, 60, 115, 111, 116]
const MARKUP = '<img src=x onerror=f()>'

async function afterAGame(t, names = ['Ann', 'Bob'], options = {}) {
  const server = await startServer(t)
  const link = server.room()
  const [ann, bob] = await gather(names, () => openPlayer(t, link, options))
  await playMoves([ann, bob], SLIP)
  return { server, link, ann, bob }
}

const verdict = ({ page }) => page.locator('[data-verdict=lost]').getAttribute('data-ply')
const openBare = (t, url, options) => openPlayer(t, url, { ...options, wait: false })

test('a review finds the losing move, steps by buttons and keys, and keeps the seat', async (t) => {
  const { ann, bob } = await afterAGame(t)
  await bob.press('Review')
  await bob.until({ phase: 'review', board: SLIP_END, headline: 'Ann won' })
  assert.equal(await verdict(bob), '2')
  await bob.press('Previous move')
  await bob.page.keyboard.press('ArrowLeft')
  await bob.until({ board: 'XO.XX.O..', headline: 'Move 5 of 7' })
  await bob.press('Next move')
  await bob.until({ board: 'XO.XXOO..' })
  await bob.press('Show me')
  await bob.until({ board: 'XO.......', note: 'Move 2, at b1, lost the game. b2 was better.' })
  await inspect(bob, 'review')

  await bob.press('Try from here')
  await bob.until({ board: 'X........' })
  await bob.cell(4).click()
  await bob.until({ board: /^(?=(.*X){2})X...O/, status: "O's turn: your move" })
  await inspect(bob, 'trial')
  await bob.page.goBack()
  await bob.until({ phase: 'review', board: 'XO.......' })

  await ann.press('Play again?')
  await ann.until({ headline: 'Waiting for Bob', clock: 'paused' })
  await bob.button('Your turn').waitFor()
  await inspect(bob, 'review-missed')
  await bob.press('Your turn')
  await playMoves([bob, ann], O_WINS)
  await allScore([ann, bob], { Ann: '2-0-0', Bob: '0-0-2' })
  await bob.press('Review')
  await bob.until({ phase: 'review' })
  await bob.page.goBack()
  await bob.until({ phase: 'game', seat: 'X', status: 'O wins!' })
})

test('a shared game opens for a stranger with no room, keeps names as text, and can be saved as a picture', async (t) => {
  const { server, link, ann } = await afterAGame(t, [MARKUP, 'Bob'])
  await ann.press('Review')
  await ann.press('Share game')
  const bare = await ann.field('Link to this game').inputValue()
  await ann.press('With names')
  await inspect(ann, 'share')
  const named = await ann.field('Link to this game').inputValue()
  assert.ok(!named.includes(new URL(link).hash.slice(1)) && bare.length < named.length)

  const [download] = await Promise.all([ann.page.waitForEvent('download'), ann.press('Save picture')])
  const png = await buffer(await download.createReadStream())
  if (process.env.SCREENSHOTS) await download.saveAs(`${process.env.SCREENSHOTS}/picture.png`)
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16)], ['PNG', 1080])
  const inks = await ann.page.evaluate(async (bytes) => {
    const pen = new OffscreenCanvas(1080, 1080).getContext('2d')
    pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0)
    // On the rising stroke of the first X, the left of the first O, and in an empty cell.
    return [[290, 144], [450, 225], [860, 220]].map(([x, y]) => pen.getImageData(x, y, 1, 1).data.slice(0, 3).join())
  }, [...png])
  assert.deepEqual(inks, ['207,58,34', '31,95,196', '255,253,247'])

  const here = (link) => server.url + new URL(link).hash
  const stranger = await openBare(t, 'about:blank')
  const sockets = []
  stranger.page.on('websocket', (socket) => sockets.push(socket.url()))
  await stranger.page.goto(here(named))
  await stranger.until({ phase: 'review', board: SLIP_END, headline: `${MARKUP} won` })
  assert.equal(await verdict(stranger), '2')
  assert.deepEqual([sockets, await stranger.page.evaluate(() => [localStorage.length, document.images.length])], [[], [0, 0]])
  await stranger.page.goto(here(bare))
  await stranger.until({ phase: 'review', headline: 'X won' })
  await stranger.page.goto(here(named).slice(0, -4))
  await stranger.until({ headline: "This link won't work", note: /cut short/ })
  await inspect(stranger, 'cut-review')
  await stranger.press('New room')
  await stranger.until({ phase: 'invite', connection: 'live' })
})

test('a second shared game in the same tab has its own list of moves', async (t) => {
  const { url } = await startServer(t)
  const reader = await openBare(t, 'about:blank')
  for (const [cells, first] of [[O_WINS, /^1a1/], [O_WINS.map((cell) => 8 - cell), /^1c3/]]) {
    const player = await openPlayer(t, url)
    await player.press('Or two people on one screen')
    for (const cell of cells) await player.cell(cell).click()
    await player.press('Review')
    await player.press('Share game')
    await reader.page.goto(url + new URL(await player.field('Link to this game').inputValue()).hash)
    await eventually(async () => assert.match(await reader.page.locator('[data-ply="1"]').textContent(), first))
  }
})

test('Your games has what is waiting, the score by game and each finished game, and works offline', async (t) => {
  const { server, ann, bob } = await afterAGame(t)
  await ann.press('Five in a row')
  await bob.until({ game: 'five' })
  await playMoves([bob, ann], FIVE)
  await ann.press('Play again?')
  await ann.until({ seat: 'X' })
  await playMoves([ann, bob], [112, 113])
  await ann.until({ status: /your move/ })
  await close(ann, bob)

  const home = await reopen(t, server.url, ann)
  await home.press('Or two people on one screen')
  for (const cell of DRAW) await home.cell(cell).click()
  await home.press('Unbeatable')
  await home.press('Hint')
  await home.page.locator('[data-note=advised]').waitFor()
  await inspect(home, 'hint')
  await home.page.locator('[data-note=advised]').click()
  await home.until({ board: /O/ })
  await home.press('Back')
  await eventually(() => home.page.evaluate(() => navigator.serviceWorker.controller.state))
  await server.kill()
  await home.page.reload()

  const rooms = await home.rooms()
  const rows = (selector) => home.page.locator(selector).allInnerTexts()
  await eventually(async () => assert.match((await rows('[data-finished]')).join('|'), /^Two players.*draw.*\|.?Bob.*You lost · Five.*\|.?Bob.*You won · Classic[^|]*$/s))
  assert.match((await rows('.library section'))[0], /^Waiting for you.*Bob.*Your move · 1–0–1.*Computer.*Unfinished · Classic · With hints/s)
  await home.press('Score by game')
  await eventually(async () => assert.match((await rows('dl'))[0], /^Classic\s1 won, 0 drawn, 0 lost.*Five in a row\s0 won, 0 drawn, 1 lost/s))
  await inspect(home, 'your-games')

  await home.page.locator('[data-finished]').nth(1).click()
  await home.until({ note: /^Move 6, at a5, lost/ })
  assert.equal(await verdict(home), '6')
  await home.press('Show me')
  await inspect(home, 'review-five')
  await home.page.goBack()
  await home.press('Puzzles')
  await home.until({ phase: 'puzzle' })
  await home.press('Back')
  await rooms.click()
  await home.until({ game: 'five', seat: 'X', board: /XO/ })
})

/** Tries each legal cell until one is right, to the end. Returns how many were wrong. */
async function solve(player) {
  for (let wrong = 0, index = 0; ; ) {
    const before = await player.screen()
    await player.page.locator('[data-legal=true]').nth(index).click()
    const { headline } = await player.until({ board: (it) => it !== before.board, note: (it) => !/thinking/.test(it) })
    if (headline === 'Solved!') return wrong
    if (headline === 'Not that one') await player.press('Try again')
    await player.until({ headline: /^X to play/ })
    ;[wrong, index] = headline === 'Not that one' ? [wrong + 1, index + 1] : [wrong, 0]
  }
}

test('the puzzle of the day goes by the date on the wall, and solving it starts a streak', async (t) => {
  const server = await startServer(t)
  const open = async (timezoneId, time) => {
    const player = await openBare(t, 'about:blank', { timezoneId })
    await player.page.clock.setSystemTime(time)
    await player.page.goto(server.url)
    await player.press('Puzzles')
    return Object.assign(player, { moves: await player.page.locator('.puzzle').getAttribute('data-moves') })
  }
  const auckland = await open('Pacific/Auckland', '2027-01-01T00:30+13:00')
  const honolulu = await open('Pacific/Honolulu', '2027-01-01T23:30-10:00')
  const tomorrow = await open('Pacific/Auckland', '2027-01-01T23:30-10:00')
  assert.equal(auckland.moves, honolulu.moves)
  assert.notEqual(auckland.moves, tomorrow.moves)
  await close(honolulu, tomorrow)

  await auckland.until({ game: 'ultimate', headline: 'X to play and win in 2' })
  await inspect(auckland, 'puzzle')
  assert.ok((await solve(auckland)) > 0)
  await inspect(auckland, 'puzzle-solved')
  await auckland.page.reload()
  await auckland.press('Puzzles')
  await auckland.page.getByText('Streak: 1').waitFor()
  await auckland.press('Vanishing')
  await inspect(auckland, 'puzzles')
  await auckland.press('Hard')
  await auckland.until({ game: 'vanishing', headline: /win in [4-6]$/ })
})

test('a study that does not load says so, and loads when asked again', async (t) => {
  const { ann } = await afterAGame(t, undefined, { serviceWorkers: 'block' })
  for (const ending of ['css', 'wasm']) {
    await ann.page.route(`**/study-*.${ending}`, (route) => route.abort())
    await ann.press('Review')
    await ann.page.getByText("That didn't load").waitFor()
    await ann.page.unrouteAll()
  }
  await ann.press('Review')
  await ann.until({ phase: 'review', board: SLIP_END })
})

test('the study is started once Review is in sight, but only from what the browser has kept', async (t) => {
  const hasStarted = ({ page }) => page.evaluate(() => Boolean(document.querySelector('script[src^=study]')))
  for (const serviceWorkers of ['allow', 'block']) {
    const player = await openPlayer(t, (await startServer(t)).url, { serviceWorkers })
    const isKept = serviceWorkers === 'allow'
    if (isKept) await eventually(async () => assert.ok(await player.page.evaluate(() => Boolean(navigator.serviceWorker.controller))))
    await player.press('Or two people on one screen')
    for (const cell of O_WINS) await player.cell(cell).click()
    await player.until({ status: 'O wins!' })
    assert.equal(await hasStarted(player), false)
    await player.reveal(player.offer('Review'))
    assert.equal(await hasStarted(player), isKept)
    await player.press('Review')
    await player.until({ phase: 'review' })
  }
})
