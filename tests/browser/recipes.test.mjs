// The recipes in docs/hosting.md, on their real ports, with only the name and the certificate changed.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import test from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseEnv } from 'node:util'
import WebSocket from 'ws'
import { unpack } from './archive.mjs'
import { startCaddy } from './caddy.mjs'
import { X_WINS, agreement, eventually, launchBrowser, openPlayer, playMoves } from './harness.mjs'
import { buildImage } from './image.mjs'
import { startNginx } from './nginx.mjs'
import { ON_RELAY, metric } from './probes.mjs'
import { scratch, startProgram } from './programs.mjs'

const DOMAIN = 'play.test'
const ROOM = 'friday'
/** The machine's two addresses, as the domain's records would give them. */
const [IPV4, IPV6] = ['10.77.0.1', '[::1]']
const SERVER = { url: 'http://127.0.0.1:8080/' }

const isPrivate = networkInterfaces().lan?.[0].address === IPV4
const NEEDS_PORTS = { skip: !isPrivate && 'ports 80 and 443 need a private network, and so root on Linux' }

const read = (...path) => readFileSync(join(...path), 'utf8')

/** The line of the archive's docs that has these words in it, for our domain. */
function documented(archive, words) {
  const line = read(archive, 'docs/hosting.md').split('\n').find((it) => it.includes(words) && it.includes('play.example.org'))
  return line.replace('play.example.org', DOMAIN)
}

/** Two people type the address with no https://, one over IPv4 and one over IPv6, and play. */
async function playByBareAddress(t) {
  const players = []
  for (const address of [IPV4, IPV6]) {
    const browser = await launchBrowser(t, { args: [`--host-resolver-rules=MAP ${DOMAIN} ${address}`] })
    const player = await openPlayer(t, `http://${DOMAIN}/#${ROOM}`, { ...ON_RELAY, browser, ignoreHTTPSErrors: true })
    assert.equal(player.page.url(), `https://${DOMAIN}/#${ROOM}`)
    players.push(player)
  }
  await playMoves(players, X_WINS)
  assert.equal((await agreement(players)).status, 'X wins!')
  return players
}

const statusOf = ({ page }, path) => page.evaluate(async (url) => (await fetch(url)).status, `https://${DOMAIN}${path}`)

/** Whether a visitor from this address gets a place, which they then keep. */
async function isAdmitted(t, localAddress, headers = {}) {
  const options = { localAddress, servername: DOMAIN, rejectUnauthorized: false, headers: { host: DOMAIN, ...headers } }
  const socket = new WebSocket(`wss://${IPV4}/signal/lobby`, options)
  t.after(() => socket.terminate())
  const [outcome] = await Promise.race([once(socket, 'message'), once(socket, 'close')])
  if (typeof outcome === 'number') assert.equal(outcome, 4001)
  return typeof outcome !== 'number'
}

/** What every recipe owes, given a server that allows one page for each address. */
async function checkSite(t) {
  const players = await playByBareAddress(t)

  assert.equal(await isAdmitted(t, '127.0.1.1'), true)
  assert.equal(await isAdmitted(t, '127.0.1.2'), true)
  assert.equal(await isAdmitted(t, '127.0.1.1', { 'x-forwarded-for': '192.0.2.1' }), false)

  assert.equal(await metric(SERVER, 'connections'), 4)
  for (const path of ['/metrics', '/metrics?', '//metrics', '/%6Detrics']) assert.equal(await statusOf(players[0], path), 404, path)
  await assert.rejects(once(connect(8080, IPV4), 'connect'), /ECONNREFUSED/)
  return players
}

/** The proxy is up, and has its certificate. */
const untilServed = () =>
  eventually(() => execFileSync('curl', ['-fsSk', '--resolve', `${DOMAIN}:443:${IPV4}`, `https://${DOMAIN}/healthz`], { stdio: 'pipe' }))

/** Runs the documented command with empty directories as the system's. apt-get and systemctl only note their arguments. */
function install(t, archive, domain = DOMAIN) {
  const root = scratch(t)
  for (const directory of ['etc/systemd/system', 'etc/caddy', 'usr/local/bin', 'stand-ins']) mkdirSync(join(root, directory), { recursive: true })
  for (const name of ['apt-get', 'systemctl']) {
    writeFileSync(join(root, 'stand-ins', name), `#!/bin/sh\necho ${name} "$@" >>${root}/calls\n`, { mode: 0o755 })
  }
  writeFileSync(join(root, 'etc/noughts.env'), 'NOUGHTS_PUBLIC_URL=https://before.test/\nNOUGHTS_MAX_PER_ADDRESS=1')
  const command = documented(archive, 'deploy/install.sh').replace(/^sudo /, '').replace(DOMAIN, domain)
  const script = `mount --bind ${root}/usr/local/bin /usr/local/bin && mount --bind ${root}/etc /etc && ${command}`
  execFileSync('unshare', ['--mount', 'sh', '-c', script], { cwd: archive, env: { PATH: `${root}/stand-ins:/usr/bin:/bin` }, stdio: 'pipe' })
  return root
}

/** Starts the server as systemd would, given these files. */
async function startUnit(t, unit, binary, env) {
  const [, ...flags] = unit.match(/^ExecStart=(\/usr\/local\/bin\/noughts .*)/m)[1].split(' ')
  const server = startProgram(t, [binary, ...flags], { ...env, RUST_LOG: 'noughts=debug' })
  await eventually(() => assert.match(server.output, /Noughts is running/))
  return server
}

test('the Caddy recipe serves a game over https, keeps its secrets, and hides an upgrade', NEEDS_PORTS, async (t) => {
  const root = install(t, unpack(t))
  assert.match(read(root, 'calls'), /apt-get install --yes caddy\n[^]*enable noughts caddy\n.*restart noughts caddy\n/)
  const [unit, settings] = [read(root, 'etc/systemd/system/noughts.service'), parseEnv(read(root, 'etc/noughts.env'))]
  assert.deepEqual({ ...settings }, { NOUGHTS_PUBLIC_URL: `https://${DOMAIN}/`, NOUGHTS_MAX_PER_ADDRESS: '1' })
  const start = () => startUnit(t, unit, join(root, 'usr/local/bin/noughts'), settings)
  const server = await start()
  const caddy = await startCaddy(t, read(root, 'etc/caddy/Caddyfile'))
  await untilServed()
  const [x, o] = await checkSite(t)

  // Caddy reports a server that is down with the request that found it so.
  await server.stop()
  assert.equal(await statusOf(x, `/${ROOM}`), 502)

  const [status, upgraded] = await Promise.all([statusOf(x, '/healthz'), sleep(500).then(start)])
  assert.equal(status, 200)
  for (const player of [x, o]) await player.until({ connection: 'live', people: (people) => !people.some(({ away }) => away) })
  await x.press('Play again?')
  await playMoves([o, x], [4, 0])

  await Promise.all([caddy.stop(), upgraded.stop()])
  assert.doesNotMatch(caddy.output + server.output + upgraded.output, new RegExp(ROOM))
})

test('the Caddy recipe asks again for anything but a domain', NEEDS_PORTS, (t) => {
  const archive = unpack(t)
  for (const domain of ['', `https://${DOMAIN}/`]) {
    assert.throws(() => install(t, archive, domain), { status: 2, message: /Give the domain alone/ })
  }
})

test('the nginx recipe opens from a bare address on IPv4 and IPv6, and lets certbot renew', NEEDS_PORTS, async (t) => {
  const archive = unpack(t)
  await startUnit(t, read(archive, 'deploy/noughts.service'), join(archive, 'noughts'), { NOUGHTS_MAX_PER_ADDRESS: '1' })
  const nginx = await startNginx(t, [{ port: 8080 }], { http: 80, https: 443 })
  await checkSite(t)

  const challenges = join(nginx.webroot, '.well-known/acme-challenge')
  mkdirSync(challenges, { recursive: true })
  writeFileSync(join(challenges, 'token'), 'proof')
  assert.equal(await (await fetch(`http://${IPV4}/.well-known/acme-challenge/token`, { redirect: 'error' })).text(), 'proof')

  assert.equal((await fetch(`http://${IPV4}/${ROOM}`, { redirect: 'manual' })).status, 308)
  assert.doesNotMatch(nginx.logs(), new RegExp(ROOM))
})

test('the image is small, and serves a game as the compose file runs it: read-only and not as root', NEEDS_PORTS, async (t) => {
  const archive = unpack(t)
  const describe = documented(archive, 'docker compose').replace('docker compose', 'docker-compose').replace(/ up .*/, ' config --format json')
  const { noughts, caddy } = JSON.parse(execFileSync('sh', ['-c', describe], { cwd: archive })).services
  assert.deepEqual([noughts.network_mode, caddy.network_mode, noughts.read_only], ['host', 'host', true])
  const { root, config, bytes, inside } = buildImage(t, noughts.build)
  t.diagnostic(`the image has ${bytes} bytes`)
  assert.ok(bytes <= 15e6)
  assert.deepEqual(readdirSync(root), ['noughts'])

  const env = { ...noughts.environment, NOUGHTS_MAX_PER_ADDRESS: '1' }
  const container = startProgram(t, inside(config.Entrypoint), env)
  await eventually(() => assert.match(container.output, /Noughts is running/))
  const own = (file) => read(`/proc/${container.process.pid}`, file)
  assert.match(own('status'), /^Uid:(\t65534){4}$/m)
  assert.match(own('mounts'), /^\S+ \/ \S+ ro\b.*\n$/)

  // Caddy's own image needs a registry, so this machine's Caddy stands in.
  await startCaddy(t, read(caddy.volumes.find(({ target }) => target === '/etc/caddy/Caddyfile').source), caddy.environment)
  await untilServed()
  await checkSite(t)

  const [form, ...check] = config.Healthcheck.Test
  assert.equal(form, 'CMD', 'the other form needs a shell')
  assert.equal(await startProgram(t, inside(check), env).status, 0)
  assert.equal(await container.stop(), 0)
  assert.equal(await startProgram(t, inside(check), env).status, 1)
})
