// Getting a friend into the room: the link, its QR code, copying and sharing.

import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import test from 'node:test'
import jsQR from 'jsqr'
import { PNG } from 'pngjs'
import { ROOT, eventually, openPlayer, settled, startServer } from './harness.mjs'
import { plant } from './stored.mjs'

const linkOf = (player, field = 'Room link') => player.field(field).inputValue()

async function scan({ page }) {
  await page.getByRole('img', { name: 'QR code' }).evaluate((image) => image.decode())
  const { data, width, height } = PNG.sync.read(await page.screenshot())
  return jsQR(new Uint8ClampedArray(data), width, height, { inversionAttempts: 'dontInvert' })?.data
}

test('a friend joins through the QR code in a screenshot', async (t) => {
  const server = await startServer(t)
  const small = { viewport: { width: 320, height: 568 }, deviceScaleFactor: 2, colorScheme: 'dark' }
  const host = await openPlayer(t, server.url, small)
  assert.match(host.page.url(), /\/#q7x[a-z2-9]{2}(-[a-z2-9]{5}){3}$/)
  await host.press('QR code')
  const link = await scan(host)
  assert.equal(link, await linkOf(host))

  const friend = await openPlayer(t, link)
  await friend.until({ seat: 'O', status: "X's turn" })
  await friend.press('Invite someone')
  assert.equal(await scan(friend), link, 'it can still be scanned during the game')
})

test('the QR code scans with Dark Reader on', async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url, { bypassCSP: true })
  await host.page.addScriptTag({ path: join(ROOT, 'node_modules/darkreader/darkreader.js') })
  await host.page.evaluate(() => globalThis.DarkReader.enable({}))
  await host.press('QR code')
  const paper = () => host.page.locator('#invitation').evaluate((sheet) => getComputedStyle(sheet).backgroundColor)
  await eventually(async () => assert.match(await paper(), /^rgb\(\d\d?, /))
  assert.equal(await scan(host), await linkOf(host))
})

test('two spellings that are two rooms each show their name in large type, and say what counts', async (t) => {
  const { url } = await startServer(t)
  for (const [typed, name] of [['Pizza Night', 'pizza-night'], ['pizzanight', 'pizzanight']]) {
    const player = await openPlayer(t, `${url}#${typed}`)
    await player.until({ headline: 'Nobody else is here yet', note: /spaces and accents count/ })
    const title = player.page.locator('.news').getByText(name, { exact: true })
    assert.ok(await title.evaluate((it) => it.checkVisibility() && parseFloat(getComputedStyle(it).fontSize) >= 28))
  }
})

test('a page on localhost offers the LAN address, and says how far that reaches', async (t) => {
  const server = await startServer(t)
  if (!server.lanUrl) return t.skip('this machine has no LAN address')
  const host = await openPlayer(t, `${server.url}?fbclid=1#den`)
  assert.equal(await linkOf(host), `${server.lanUrl}#den`)
  await host.press('QR code')
  await host.page.getByText('same network only').waitFor()

  const loopbackOnly = await startServer(t, ['--bind', '127.0.0.1'])
  const alone = await openPlayer(t, `${loopbackOnly.url}?fbclid=1#den`)
  assert.equal(await linkOf(alone), `${loopbackOnly.url}#den`)
  await alone.press('QR code')
  await alone.page.getByText('this device only').waitFor()

  const first = await openPlayer(t, server.url)
  await first.press('Invite a friend')
  await first.until({ note: /same network only/ })
})

test('a LAN address that does not look private is still said to be for the same network', async (t) => {
  const onCampus = () =>
    addEventListener('DOMContentLoaded', () => (document.querySelector('meta[name=noughts-lan]').content = 'http://192.0.2.2:8080/'))
  const player = await openPlayer(t, `${(await startServer(t)).url}#lab`, { init: onCampus })
  assert.equal(await player.field('Room link').inputValue(), 'http://192.0.2.2:8080/#lab')
  await player.press('QR code')
  await player.page.getByText('same network only').waitFor()
})

test('Copy link fills the clipboard, on plain http too', async (t) => {
  const server = await startServer(t)
  for (const base of [server.url, server.lanUrl].filter(Boolean)) {
    const host = await openPlayer(t, server.room(base))
    assert.equal(await host.page.evaluate(() => 'clipboard' in navigator), base === server.url)
    for (const [button, shownAs] of [['Invite a friend', 'Your invitation'], ['Copy link', 'Room link']]) {
      await host.press(button)
      await host.page.getByText('Copied!').waitFor()
      const link = await linkOf(host, shownAs)
      const field = await host.reveal(host.field('Your name'))
      await field.clear()
      await field.press('ControlOrMeta+v')
      assert.equal(await field.inputValue(), link)
      await field.fill('Ann')
      for (const keys of ['ControlOrMeta+a', 'ControlOrMeta+c']) await field.press(keys)
    }
  }
})

test('when copying is refused the page says so and selects the link', async (t) => {
  const init = () => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('', 'NotAllowedError'))
    document.execCommand = () => false
  }
  const host = await openPlayer(t, (await startServer(t)).url, { init })
  await host.press('Invite a friend')
  await host.page.getByRole('dialog').getByText("Couldn't copy").waitFor()
  assert.equal(await host.page.getByText('Copied').count(), 0)
  await eventually(async () => assert.equal(await host.page.evaluate(() => getSelection().toString()), await linkOf(host)))
})

test('Invite a friend shares where the browser can and copies where not, and cancelling is no error', async (t) => {
  const { url } = await startServer(t)
  const without = await openPlayer(t, url, { init: () => delete Navigator.prototype.share })
  assert.equal(await without.offer('Share').count(), 0)
  await without.press('Invite a friend')
  await without.page.getByText('Copied!').waitFor()

  const init = () => {
    navigator.share = async (data) => {
      globalThis.shared = data
      throw new DOMException('', 'AbortError')
    }
  }
  const host = await openPlayer(t, url, { init })
  await host.press('Invite a friend')
  const shared = () => host.page.evaluate(() => globalThis.shared)
  assert.deepEqual(await shared(), { text: 'Play tic-tac-toe with me', url: await linkOf(host, 'Your invitation') })
  assert.equal(await host.page.getByText('Copied').count(), 0)

  await host.field('Your name').fill('Ann')
  await host.press('Send with my name')
  await host.until({ people: ([you]) => you.name === 'Ann' })
  await host.press('Share')
  assert.equal((await shared()).text, 'Play tic-tac-toe with \u2068Ann\u2069')
})

test('a link that a chat app has changed leads to the same room', async (t) => {
  const { url } = await startServer(t)
  const host = await openPlayer(t, `${url}#straße-café`)
  for (const changed of ['#STRASSE-CAFÉ).', '?utm_source=chat#%20stra%25C3%259Fe-cafe\u0301?fbclid=x', '?fbclid=1%23stra%C3%9Fe-caf%C3%A9', '?%2523strasse-café&a=b']) {
    const friend = await openPlayer(t, url + changed)
    assert.equal(await linkOf(friend), await linkOf(host))
  }
  await host.until({ people: (people) => people.length === 5 })
})

test('spellings that sound alike are one room, whose name can be read on the page', async (t) => {
  const { url } = await startServer(t)
  const host = await openPlayer(t, url)
  for (const [name, ...spellings] of [
    ["tom's-room", 'Tom’s-room', '“ＴＯＭ＇Ｓ　ＲＯＯＭ”'],
    ['friday-lunch', 'friday lunch', 'friday+lunch'],
    ['love❤', 'love❤️'],
    ['οδος-ss', 'ΟΔΟΣ ẞ'],
    ['ガム', 'ｶﾞﾑ'],
    ['50%deal', '50%25DEAL'],
  ]) {
    for (const spelling of [name, ...spellings]) {
      await host.page.goto('about:blank')
      await host.page.goto(`${url}#${spelling}`)
      await host.page.locator('.news').getByText(name, { exact: true }).waitFor()
      assert.equal(decodeURIComponent(new URL(await linkOf(host)).hash), `#${name}`)
    }
  }
})

test('a player stored under an older spelling of the room is found', async (t) => {
  const { url } = await startServer(t)
  const before = await openPlayer(t, `${url}healthz`, { wait: false })
  const stored = Buffer.from(readFileSync(join(ROOT, 'tests/fixtures/storage-v1.hex'), 'utf8').trim(), 'hex')
  await plant(before.page, { local: { 'noughts:player:tag:friday lunch': stored.toString('base64') } })
  const after = await openPlayer(t, `${url}#friday lunch`, { context: before.context })
  await after.until({ seat: 'O', board: 'O...X....' })
})

test('two friends get from the bare link to a first move with one tap to invite', async (t) => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 664 } }
  const init = () => (navigator.share = async ({ url }) => (globalThis.shared = url))
  const host = await openPlayer(t, (await startServer(t)).url, { ...phone, init })
  assert.equal(await host.page.evaluate(() => document.activeElement.tagName), 'BODY')
  assert.deepEqual(await host.page.locator('.primary:visible').allTextContents(), ['Invite a friend'])
  for (const name of ['QR code', 'Play the computer', 'Groups']) {
    const { y, height } = await host.button(name).boundingBox()
    assert.ok(y + height <= 664, `${name} is on the first screen`)
  }
  await settled(host)
  await host.button('Invite a friend').tap()

  const shared = await host.page.waitForFunction(() => globalThis.shared)
  const friend = await openPlayer(t, await shared.jsonValue(), phone)
  await host.until({ headline: 'Your turn', note: /sat down to play/ })
  await settled(host)
  await host.cell(4).tap()
  await friend.until({ board: '....X....', headline: 'Your turn' })
})

test("someone who opens a friend's link to nobody is told so, and its maker is not", async (t) => {
  const host = await openPlayer(t, (await startServer(t)).url)
  await host.page.reload()
  await host.until({ connection: 'live', headline: 'Who will you play?' })
  await host.button('Invite a friend').waitFor()
  const link = host.page.url()
  await host.page.goto('about:blank')

  const friend = await openPlayer(t, link)
  await friend.until({ headline: 'Nobody else is here yet', note: /they aren't on it now/ })
  assert.equal(await friend.page.getByText('Invite a friend').isVisible(), false)
})

test('changing the address, New room and Back all change room', async (t) => {
  const { url } = await startServer(t)
  await openPlayer(t, `${url}#first`)
  const player = await openPlayer(t, `${url}#second`)
  await player.page.goto(`${url}#first`)
  await player.until({ seat: 'O', status: "X's turn" })

  await player.press('New room')
  await player.until({ seat: 'X', status: /Waiting/, people: (people) => people.length === 1 })
  assert.match(player.page.url(), /#q7x[a-z2-9]{2}(-[a-z2-9]{5}){3}$/)
  await player.page.goBack()
  await player.until({ seat: 'O', status: "X's turn" })
})

test('a room name that cannot be used gets the reason, and a way on', async (t) => {
  const { url } = await startServer(t)
  const player = await openPlayer(t, `${url}#${'猫'.repeat(64)}`)
  for (const [name, note] of [['猫'.repeat(65), /64 characters/], ['...', /only punctuation/], ['caf%C3', /unreadable/]]) {
    await player.page.goto(`${url}#${name}`)
    await player.until({ seat: 'none', note })
  }
  await player.press('New room')
  await player.until({ seat: 'X', connection: 'live' })
})
