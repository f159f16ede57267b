// Setting up a group.

import assert from 'node:assert/strict'
import { eventually, openPlayer } from './harness.mjs'

const PROJECTOR = { viewport: { width: 1920, height: 1080 }, wait: false }

/** Turns this player into the host of a new group, and returns its link. */
export async function hostGroup(host) {
  await host.press('Host a group')
  await host.until({ host: true, round: 'lobby', connection: 'live' })
  return host.page.url()
}

/** Opens the first page, and types this under Join code. */
export async function typeCode(t, url, code, options) {
  const pupil = await openPlayer(t, url, options)
  const field = await pupil.reveal(pupil.field('Join code'))
  await field.fill(code)
  await field.press('Enter')
  return pupil
}

export async function openScreen(t, link, options) {
  const screen = await openPlayer(t, link.replace('#', '?screen#'), { ...PROJECTOR, ...options })
  await screen.until({ connection: 'live' })
  return screen
}

/** Waits until all are at an empty board, and returns each table's X and O. */
export function tablesOf(players) {
  return eventually(async () => {
    const seats = new Map()
    for (const player of players) {
      const { seat, board } = await player.screen()
      assert.ok(seat !== 'none' && board === '.........')
      const pair = (await player.page.locator('.seat bdi').allTextContents()).join()
      seats.set(pair, Object.assign(seats.get(pair) ?? [], { [seat === 'X' ? 0 : 1]: player }))
    }
    assert.equal(seats.size, players.length / 2)
    return [...seats.values()]
  }, 30_000)
}
