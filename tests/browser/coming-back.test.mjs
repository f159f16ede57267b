// The list of rooms, a game over days and another device.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { deviceLink, handOver } from './devices.mjs'
import { X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { allScore, gather, reopen, youAre } from './people.mjs'

/** Otherwise links lead to the LAN address, where these browsers have nothing stored. */
const LOCAL = ['--bind', '127.0.0.1']
const ULTIMATE_WIN = [9, 27, 10, 30, 11, 34, 12, 28, 13, 31, 14, 35, 15, 29, 16, 32, 17]

/** Ann and Bob have sat down to a game with no clock, and Bob has closed the page. */
async function startByPost(t, game) {
  const room = (await startServer(t, LOCAL)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await ann.press('None')
  await ann.press(game)
  await bob.until({ game: game.toLowerCase() })
  await bob.page.close()
  await ann.until({ people: (people) => people[1].away })
  return { room, ann, bob }
}

/** Takes the link to this player's move, and closes their page. */
async function sendMove(player) {
  await player.press('Send my move')
  const link = await player.field('Link to your move').inputValue()
  await player.page.close()
  return link
}

test('two who are never online together finish Ultimate and start a rematch through links', async (t) => {
  const { room, ann, bob } = await startByPost(t, 'Ultimate')
  let [mover, other] = [ann, bob]
  const links = []
  const post = async () => {
    links.push(await sendMove(mover))
    ;[mover, other] = [await reopen(t, links.at(-1), other), mover]
    assert.equal(mover.page.url(), room)
  }
  for (const cell of ULTIMATE_WIN) {
    await mover.play(cell)
    await mover.until({ note: /(Ann|Bob) has not seen your move/ })
    if (cell === ULTIMATE_WIN.at(-1)) await mover.press('Play again?')
    await post()
  }
  await mover.until({ seat: 'X', note: /Ann won your game/ })
  await allScore([mover], { Ann: '1-0-0', Bob: '0-0-1' })
  await mover.play(40)
  await post()
  await mover.until({ seat: 'O', status: /your move/, board: (board) => board[40] === 'X' })
  assert.ok(links.every((link) => link.length - room.length < 560))

  for (const link of [links.at(-1), links[3]]) await mover.page.goto(link)
  await mover.until({ note: /old one/, board: (board) => board.replaceAll('.', '') === 'X' })
  await allScore([mover], { Ann: '1-0-0', Bob: '0-0-1' })
})

test('a link that is cut or altered says so, and a stranger who opens one only watches', async (t) => {
  const { room, ann, bob } = await startByPost(t, 'Classic')
  await ann.play(4)
  await ann.press('Send my move')
  await inspect(ann, 'send-move')
  const link = await sendMove(ann)

  const stranger = await openPlayer(t, `${link}).`)
  await stranger.until({ seat: 'none', board: '....X....', note: /It's Bob's move/, people: (rows) => rows[2].side === '' })
  await stranger.page.close()

  const altered = link.replace(/(game=.{40})(.)/, (_, start, letter) => start + (letter === 'A' ? 'B' : 'A'))
  for (const damaged of [link.slice(0, -30), altered, `${room}?gam`]) {
    const reader = await reopen(t, damaged, bob)
    await reader.until({ seat: 'O', board: '.........', note: /cut short or altered/ })
    assert.equal(reader.page.url(), room)
    await reader.page.close()
  }
})

test('a player moves to another browser with a tap on each, and the link does nothing by itself or twice', async (t) => {
  const room = (await startServer(t, LOCAL)).room()
  const [ann, bob] = await gather(['Ann', 'Bob'], () => openPlayer(t, room))
  await playMoves([ann, bob], X_WINS)
  await ann.press('Play again?')
  await bob.play(4)
  const link = await deviceLink(ann)
  await bob.until({ note: /Ann is changing device/, clock: 'paused' })
  await inspect(ann, 'private-link')

  const scanner = await openPlayer(t, link, { wait: false })
  await scanner.until({ headline: 'Move to this device?' })
  await inspect(scanner, 'arriving')
  await ann.until({ status: /your move/, people: (people) => people.length === 2 })

  const laptop = await openPlayer(t, link, { wait: false })
  await laptop.press('Continue here')
  await laptop.page.reload()
  await laptop.until({ headline: /Your code/ })
  await inspect(laptop, 'code')
  await inspect(ann, 'hand-over')
  await scanner.until({ headline: 'This link is no longer valid' })
  await inspect(scanner, 'dead-link')
  await handOver(ann, laptop)
  await laptop.until({ seat: 'O', board: '....X....', people: youAre('Ann'), clock: 'running' })
  await laptop.play(0)
  await allScore([laptop, bob], { Ann: '1-0-0', Bob: '0-0-1' })
  const history = await (await laptop.context.newCDPSession(laptop.page)).send('Page.getNavigationHistory')
  assert.deepEqual(history.entries.map(({ url }) => url), ['about:blank', room])

  await ann.page.close()
  const phone = await openPlayer(t, room, { context: ann.context, wait: false })
  await phone.until({ headline: 'Moved to your other device' })
  await inspect(phone, 'moved')
  await bob.play(1)
  await laptop.until({ status: /your move/ })
  await phone.press('Rejoin')
  await phone.until({ seat: 'O', board: 'OX..X....' })
  await laptop.until({ headline: 'Moved to your other device' })

  await scanner.press('Just open the room')
  await scanner.until({ board: 'OX..X....', seat: 'none' })
})

test('Your games lists the rooms, the app reopens the last, and one can be forgotten', async (t) => {
  const { room, ann, bob } = await startByPost(t, 'Classic')
  const home = room.split('#')[0]
  await ann.play(4)
  await ann.page.goto(home)
  await ann.button('Your games').waitFor()
  await inspect(ann, 'first-page-with-rooms')
  const recent = await ann.rooms()
  await eventually(async () => assert.match(await recent.textContent(), /Bob.*Their move · 0–0–0/))
  await recent.click()
  await ann.until({ board: '....X....', seat: 'X' })

  const manifest = await (await fetch(`${home}noughts.webmanifest`)).json()
  const app = await reopen(t, new URL(manifest.start_url, home).href, bob)
  await app.until({ board: '....X....', seat: 'O' })
  await app.rooms()
  await app.field('Open a link').fill(`Play with me: ${home}#Another%20Room`)
  await app.field('Open a link').press('Enter')
  await app.page.waitForURL(`${home}#another-room`)

  const first = await reopen(t, home, bob)
  await first.page.getByRole('link', { name: /^Your move.*Ann/ }).waitFor()
  await inspect(first, 'waiting-for-you')
  await first.page.getByRole('link', { name: /^Your move/ }).click()
  await first.until({ board: '....X....', seat: 'O' })
  await first.page.close()

  await ann.page.goto(home)
  await ann.rooms()
  await ann.press(/^Forget/)
  await ann.press('Confirm')
  await ann.page.reload()
  await ann.until({ connection: 'live' })
  await ann.rooms()
  await ann.until({ note: /^The games that you play are kept here/ })
  const stored = await ann.page.evaluate(() => Object.keys(localStorage).join())
  assert.ok(!stored.includes(room.split('#')[1]))
})
