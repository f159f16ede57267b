// Every state of the page, at each size of screen and text, and in light and dark.

import assert from 'node:assert/strict'
import test from 'node:test'
import { inspect, inspectSheets } from './checks.mjs'
import { X_WINS, openPlayer, openPlayers, playMoves, startServer } from './harness.mjs'
import { ON_RELAY, intrude } from './probes.mjs'
import { packet } from './seal.mjs'

test('a game from the invitation to leaving', async (t) => {
  const room = (await startServer(t)).room()
  const x = await openPlayer(t, room)
  await inspect(x, 'waiting')
  const first = await openPlayer(t, room.split('#')[0])
  await inspect(first, 'first-page')
  await inspectSheets(first, 'first-page')
  await (await x.reveal(x.field('Your name'))).fill('A name that goes on for too long')
  await inspect(x, 'naming')
  await x.rename('Curious Dolphin')
  await x.press('60 s')
  await x.press('Copy link')
  await x.page.getByText('Copied!').waitFor()
  await inspect(x, 'copied')

  const [o, spectator] = await openPlayers(t, room, 2)
  // One inspection to a turn, so that a slow machine does not lose on time.
  await playMoves([x, o], X_WINS.slice(0, 2))
  await inspect(x, 'playing')
  await x.play(X_WINS[2])
  await inspect(spectator, 'watching')
  await o.play(X_WINS[3])
  await x.press('Reset')
  await x.page.getByRole('dialog').waitFor()
  await inspect(x, 'confirming')
  await x.press('Keep playing')

  await x.play(X_WINS[4])
  await x.button('Play again?').waitFor()
  await inspect(x, 'won')
  await inspect(o, 'lost')
  await inspectSheets(o, 'lost')
  await spectator.press('Leave')
  await spectator.until({ connection: 'left' })
  await inspect(spectator, 'left')
  await o.press('Leave')
  await x.until({ status: /X wins!.*Waiting/ })
  await inspect(x, 'deserted')
})

test('a family takes turns, and a reset game is put back', async (t) => {
  const [x, o, next] = await openPlayers(t, (await startServer(t)).room(), 5, ON_RELAY)
  await x.press('None')
  await playMoves([x, o], X_WINS.slice(0, 2))
  await o.press('Reset')
  await o.press('Confirm')
  await x.button('Put it back').waitFor()
  await inspect(x, 'put-back')
  await x.press('Put it back')
  await playMoves([x, o], X_WINS.slice(2))
  await x.press('Take turns')
  await next.page.getByText('Next game in').waitFor()
  await inspect(next, 'next-game')
  await o.until({ note: /back of the queue/ })
  await inspect(o, 'rotated')
})

test('a player away, a second tab, and no server', async (t) => {
  const server = await startServer(t)
  const room = server.room()
  const [x, o] = await openPlayers(t, room, 2)
  await playMoves([x, o], [4])
  await o.page.goto('about:blank')
  await x.until({ note: /reconnecting/ })
  await inspect(x, 'away')

  const tab = await openPlayer(t, room, { context: x.context })
  await tab.button('Continue as them').waitFor()
  await inspect(tab, 'second-tab')
  await tab.press('Continue as them')
  await x.until({ connection: 'displaced' })
  await inspect(x, 'displaced')

  await server.kill()
  await tab.until({ connection: 'offline', link: 'offline', note: /offline/ })
  await inspect(tab, 'offline')
})

test('turned away by the server, and out of date', async (t) => {
  const server = await startServer(t, ['--max-connections', '2'])
  const player = await openPlayer(t, `${server.url}#den`)

  // A page from a later release, which greets whoever it is told about.
  const newer = await intrude(t, server, `${server.url}#den`)
  newer.hear((sender) => newer.say(sender, packet([127, 0])))
  await player.button('Reload').waitFor()
  await inspect(player, 'outdated')

  const refused = await openPlayer(t, server.room(), { wait: false })
  await refused.page.getByText('The server is full just now.').waitFor()
  await refused.until({ status: /Waiting/ })
  await inspect(refused, 'refused')
})

test('playing alone, and a link that cannot be used', async (t) => {
  const server = await startServer(t)
  const room = server.room()
  const player = await openPlayer(t, room)
  await player.press('Unbeatable')
  await player.cell(0).click()
  await player.until({ board: 'X...O....' })
  await inspect(player, 'computer')
  await player.press('Or two people on one screen')
  for (const cell of X_WINS) await player.cell(cell).click()
  await openPlayer(t, room)
  await player.button('Join them').waitFor()
  await inspect(player, 'friend-arrived')

  await player.page.goto(`${server.url}#${'a'.repeat(65)}`)
  await player.until({ note: /too long/ })
  await inspect(player, 'bad-link')
})

test('names full of markup, emoji or right-to-left text show as text and break no layout', async (t) => {
  const [x, o] = await openPlayers(t, (await startServer(t)).room(), 2)
  const names = {
    markup: '<img src=x onerror=a()>&',
    emoji: '🦊'.repeat(24),
    rtl: '\u202eمرحبا بالعالم שלום עולם',
    accents: `Z${'\u0301\u0316'.repeat(11)}`,
  }
  for (const [kind, name] of Object.entries(names)) {
    await x.rename(name)
    await x.play(4)
    await x.press('Reset')
    await x.press('Confirm')
    await o.until({ people: (people) => people[0].name === name, note: `${name} reset the board.` })
    assert.equal(await o.page.locator('.seat bdi').first().textContent(), name)
    assert.equal(await o.page.locator('img:not(.qr)').count(), 0)
    await inspect(o, `name-${kind}`)
  }
})
