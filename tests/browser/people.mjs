// People with names, who close the page and come back, and their scores.

import assert from 'node:assert/strict'
import { eventually, openPlayer } from './harness.mjs'

export const EMPTY_BOARD = '.........'

/** A page that is back within 10 s counts as having stayed. */
export const LONG_GONE_MS = 11_000

/** Has these people arrive in turn, each through `open()`, and waits until all know each other's names. */
export async function gather(names, open) {
  const players = []
  for (const name of names) {
    players.push(await open())
    await players.at(-1).rename(name)
  }
  await allSee(players, { people: (people) => names.every((name) => people.some((person) => person.name === name)) })
  return players
}

export function allSee(players, wanted, ms) {
  return Promise.all(players.map((player) => player.until(wanted, ms)))
}

export async function close(...players) {
  for (const { page } of players) await page.close()
}

/** Opens the link anew in the browser that this player had. */
export function reopen(t, link, { context }) {
  return openPlayer(t, link, { context })
}

/** For `until`: this page's own player has that name. */
export const youAre = (name) => (people) => people.some((person) => person.you && person.name === name)

/** Waits until each page lists just these people, with these scores: `{ Ann: '1-0-0', Bob: '0-0-1' }`. */
export function allScore(players, scores) {
  return eventually(async () => {
    for (const player of players) {
      const { people } = await player.screen()
      assert.deepEqual(people.map(({ name, score }) => [name, score]).sort(), Object.entries(scores).sort())
    }
  })
}

export async function assertNotOffered(player, button) {
  assert.equal(await player.offer(button).count(), 0, `"${button}" is offered`)
}
