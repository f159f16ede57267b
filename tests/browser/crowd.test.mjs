// The page of a full room, at each size of screen and text.
// Runs alone: 32 pages need the whole processor.

import test from 'node:test'
import { inspect } from './checks.mjs'
import { X_WINS, openPlayer, openPlayers, openUnseen, playMoves, startServer } from './harness.mjs'
import { ON_RELAY } from './probes.mjs'

test('32 people with the widest names, and a 33rd who is told that the room is full', async (t) => {
  const room = (await startServer(t)).room()
  // On the relay, because one machine would struggle with a mesh of 496 WebRTC connections.
  const [x, o, spectator] = await openPlayers(t, room, 3, ON_RELAY)
  for (const person of [x, o, spectator]) await person.rename('W'.repeat(30))

  const extra = async () => {
    const person = await openUnseen(t, room, ON_RELAY)
    await person.field('Your name').evaluate((field) => {
      field.value = 'W'.repeat(30)
      field.dispatchEvent(new Event('change', { bubbles: true }))
    })
  }
  for (let present = 3; present < 32; present++) await extra()
  await x.until({ people: (rows) => rows.filter(({ name }) => name === 'W'.repeat(24)).length === 32 })
  await x.press('None')
  await playMoves([x, o], X_WINS.slice(0, 4))
  await inspect(x, 'crowd-playing')
  await x.play(X_WINS[4])
  await spectator.until({ status: /X wins!/ })
  await inspect(spectator, 'crowd-watching')

  const late = await openPlayer(t, room, { ...ON_RELAY, wait: false })
  await late.until({ connection: 'full', note: /room is full/ })
  await inspect(late, 'full')
})
