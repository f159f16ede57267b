// Back up and Restore.

import assert from 'node:assert/strict'
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import test from 'node:test'
import { inspect } from './checks.mjs'
import { hostGroup } from './class.mjs'
import { X_WINS, eventually, openPlayer, playMoves, startServer } from './harness.mjs'
import { assertHasMatch, startMatch } from './match.mjs'
import { allScore, close, reopen } from './people.mjs'
import { storedBy } from './stored.mjs'

const LOCAL = ['--bind', '127.0.0.1']

async function backUp(player) {
  const [download] = await Promise.all([player.page.waitForEvent('download'), player.press('Back up')])
  assert.match(download.suggestedFilename(), /^noughts-backup-\d{4}-\d\d-\d\d\.txt$/)
  return text(await download.createReadStream())
}

/** Waits for the page to say how it went. `file` is a path or has a `buffer`. */
async function restore(player, file, outcome = /^Restored\. /) {
  const report = player.page.locator('#backup .outcome')
  const field = await player.reveal(player.field('Restore'))
  await report.evaluate((element) => element.replaceChildren())
  await field.setInputFiles(file.buffer ? { name: 'backup.txt', mimeType: 'text/plain', ...file } : file)
  await eventually(async () => assert.match(await report.textContent(), outcome))
}

const asFile = (contents, rest) => ({ buffer: Buffer.from(contents), ...rest })

/** But for the room that the page is in, which it stores whenever it likes. */
async function everythingIn({ page }) {
  const room = new URL(page.url()).hash.slice(1)
  return Object.values(await storedBy(page)).flatMap(Object.entries).filter(([key]) => !key.includes(room))
}

test('a backup from one address restores at another, with the score, the game, a solo game and a group', async (t) => {
  const [old, next] = [await startServer(t, LOCAL), await startServer(t, LOCAL)]
  const { link, ann, bob } = await startMatch(t, old)
  const files = { bob: await backUp(bob), earlier: await backUp(ann) }
  await close(ann, bob)
  const home = await reopen(t, old.url, ann)
  await home.press('Unbeatable')
  await home.cell(0).click()
  await home.until({ board: 'X...O....' })
  await home.press('Back')
  const group = await hostGroup(home)
  files.ann = await backUp(home)
  assert.match(files.ann, /^This is a Noughts backup\. Keep it private/)
  await home.page.getByText('Keep the file private').waitFor()
  await old.kill()
  const moved = (link) => next.url + new URL(link).hash

  const there = await openPlayer(t, next.url)
  await restore(there, asFile(`\ufeff${files.ann.replaceAll('\n', '\r\n')}`, { name: 'Fwd (1).eml', mimeType: 'message/rfc822' }))
  await inspect(there, 'restored')
  const rooms = await there.rooms()
  await eventually(async () => assert.equal(await rooms.count(), 2))
  await there.press('Back')
  const restored = await everythingIn(there)
  for (const file of [files.ann, files.earlier]) {
    await restore(there, asFile(file))
    assert.deepEqual(await everythingIn(there), restored)
  }
  await there.press('Unbeatable')
  await there.until({ board: 'X...O....' })
  await (await openPlayer(t, moved(group), { context: there.context, wait: false })).until({ host: true, connection: 'live' })

  // Bob opens the room first, as a stranger.
  const pair = [await assertHasMatch(await reopen(t, moved(link), there)), await openPlayer(t, moved(link))]
  await restore(pair[1], asFile(files.bob))
  await playMoves(pair.reverse(), [3, 1, 5])
  await allScore(pair, { Ann: '1-0-1', Bob: '1-0-1' })
})

test('a wrong, cut or oversized file gets a message and changes nothing', async (t) => {
  const server = await startServer(t)
  const file = await backUp((await startMatch(t, server)).ann)
  const directory = mkdtempSync(join(tmpdir(), 'noughts-backup-'))
  t.after(() => rmSync(directory, { recursive: true }))
  const huge = join(directory, 'film.txt')
  writeFileSync(huge, file)
  truncateSync(huge, 250_000_001)

  const player = await openPlayer(t, server.url)
  const before = await everythingIn(player)
  await restore(player, asFile([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /not a Noughts backup/)
  await restore(player, asFile(file.slice(0, -200)), /cut short/)
  await restore(player, huge, /at most 250 MB/)
  assert.deepEqual(await everythingIn(player), before)
})

test('with all storage blocked a game is played, and Back up saves it', async (t) => {
  const blockStorage = () => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError')
    }
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } })
    IDBFactory.prototype.open = get
  }
  const link = (await startServer(t)).room()
  const pair = [await openPlayer(t, link, { init: blockStorage }), await openPlayer(t, link)]
  await playMoves(pair, X_WINS)
  const file = await backUp(pair[0])
  await close(...pair)
  const elsewhere = await openPlayer(t, link)
  await restore(elsewhere, asFile(file))
  await elsewhere.until({ seat: 'X', people: (rows) => rows[0].you && rows[0].score === '1-0-0' })
})

test('a browser whose IndexedDB never answers still restores and backs up', async (t) => {
  const server = await startServer(t)
  const { link, ann, bob } = await startMatch(t, server)
  const file = await backUp(ann)
  await close(ann, bob)
  const init = () => (IDBFactory.prototype.open = () => Object.assign(new EventTarget(), { readyState: 'pending' }))
  const player = await openPlayer(t, link, { init })
  await restore(player, asFile(file))
  await assertHasMatch(player)
  assert.ok((await backUp(player)).length > file.length / 2)
})
