// Players in homes of their own: each browser in a network namespace, behind a router that does
// NAT with nftables. The routers and the server share one bridge, which plays the internet. It is in a
// namespace too, so no real network is reconfigured and no other test notices.

import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { SERVER, launchBrowser, launchOptions, openPlayer, startServer } from './harness.mjs'
import { overhear } from './seal.mjs'

const IN_NAMESPACE = fileURLToPath(new URL('in-namespace', import.meta.url))

const isPossible = spawnSync('unshare', ['--net', 'nft', 'list', 'ruleset']).status === 0
assert.ok(isPossible || !process.env.CI, 'in CI these tests must run: they need root on Linux, and nftables')

/** Options for a test that needs homes. */
export const NEEDS_HOMES = { skip: !isPossible && 'network namespaces need root on Linux, and nftables' }

async function namespace(t) {
  const holder = spawn('unshare', ['--net', 'sh', '-c', 'echo && exec cat'])
  t.after(() => holder.kill())
  await once(holder.stdout, 'data')
  const run = (command, input) => execFileSync('nsenter', ['--net', '--target', holder.pid, ...command], { input }).toString()
  return { pid: holder.pid, run, ip: (commands) => run(['ip', '-batch', '-'], commands.join('\n')) }
}

/** What every public address on this internet begins with. The server's ends in 1. */
export const PUBLIC = '203.0.113.'

let homes = 0

async function buildHome(t, internet, nat) {
  const n = ++homes
  const [router, device] = [await namespace(t), await namespace(t)]
  internet.ip([`link add home${n} type veth peer name wan netns ${router.pid}`, `link set home${n} master internet up`])
  router.ip([
    `link add lan type veth peer name eth netns ${device.pid}`,
    `address add ${PUBLIC}${n + 1}/24 dev wan`,
    `address add 192.168.${n}.1/24 dev lan`,
    'link set wan up',
    'link set lan up',
  ])
  device.ip([`address add 192.168.${n}.2/24 dev eth`, 'link set lo up', 'link set eth up', `route add default via 192.168.${n}.1`])
  router.run(['sh', '-c', 'echo 1 >/proc/sys/net/ipv4/ip_forward'])
  const nft = (rules) => router.run(['nft', '-f', '-'], rules)
  // As on a real router, a packet that nobody asked for is dropped before it can claim a port.
  nft(`table ip home {
    chain out { type nat hook postrouting priority srcnat; oifname wan masquerade ${nat === 'random' ? 'fully-random' : ''}; }
    chain in { type filter hook input priority filter; iifname wan drop; }
    chain door { type filter hook prerouting priority raw; iifname wan ip saddr != ${PUBLIC}1 counter; }
    chain through { type filter hook forward priority filter; }
  }`)
  const filter = (...rules) => nft(['flush chain home through', ...rules.map((rule) => `add rule home through ${rule}`)].join('\n'))
  return {
    pid: device.pid,
    /** How many packets have come from other homes. */
    knocks: () => Number(router.run(['nft', 'list', 'chain', 'home', 'door']).match(/packets (\d+)/)[1]),
    /** Silently drops `udp`, `tcp` or both. */
    block: (...protocols) => filter(...protocols.map((protocol) => `ip protocol ${protocol} counter drop`)),
    /** As from Wi-Fi to cellular: every connection so far goes quiet for good, and new ones work. */
    roam: () => filter('ct status & confirmed == 0 ct mark set 1', 'ct mark != 1 counter drop'),
    /** Ends a fault, and checks that it did drop something. */
    unblock() {
      assert.doesNotMatch(router.run(['nft', 'list', 'chain', 'home', 'through']), /packets 0 /)
      filter()
    },
  }
}

/**
 * Starts a server on the internet. `arrive(link, kind)` opens a page in a new home of that kind:
 * `preserving` or `random` for how its NAT picks ports, or `no-udp`. Given a player, it is in their home.
 */
export async function startInternet(t) {
  const internet = await namespace(t)
  internet.ip(['link add internet type bridge', `address add ${PUBLIC}1/24 dev internet`, 'link set internet up', 'link set lo up'])
  const server = await startServer(t, [], { NOUGHTS_SERVER: IN_NAMESPACE, NAMESPACE_PID: String(internet.pid), PROGRAM: SERVER })
  const arrive = async (link, kind = 'preserving') => {
    const home = kind.home ?? (await buildHome(t, internet, kind))
    if (kind === 'no-udp') home.block('udp')
    const browser = await launchBrowser(t, {
      executablePath: IN_NAMESPACE,
      env: { ...process.env, NAMESPACE_PID: String(home.pid), PROGRAM: launchOptions().executablePath },
    })
    const player = await openPlayer(t, 'about:blank', { browser, init: noteIceStates, wait: false })
    const signals = overhear(player.page, link)
    await player.page.goto(link)
    await player.until({ connection: 'live' })
    return Object.assign(player, { home, signals })
  }
  return { room: server.room(`http://${PUBLIC}1:${server.port}/`), arrive }
}

/** Opens one room from a home of each kind given. */
export async function playersAtHome(t, kinds) {
  const { room, arrive } = await startInternet(t)
  const players = []
  for (const kind of kinds) players.push(await arrive(room, kind))
  return players
}

/** Runs in the page, to show that a pair on the relay did try for a direct path. */
function noteIceStates() {
  window.iceStates = []
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(config) {
      super(config)
      this.addEventListener('iceconnectionstatechange', () => window.iceStates.push(this.iceConnectionState))
    }

    close() {
      window.iceStates.push('given up')
      super.close()
    }
  }
}
