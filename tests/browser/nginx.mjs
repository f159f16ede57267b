// Runs a real nginx on deploy/nginx.conf, with only its ports and paths changed.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readFileSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { ROOT, eventually } from './harness.mjs'
import { freePort } from './probes.mjs'
import { scratch, startProgram } from './programs.mjs'

function configure(directory, ports, servers) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`)
  const upstreams = (options) => servers.map((server) => `server 127.0.0.1:${server.port}${options}`).join('\n')
  const edits = [
    [/^http \{/m, `pid nginx.pid; error_log error.log; http { access_log access.log; ${temporary.join(' ')}`],
    // A test may lack the right to raise its limit on open files.
    [/worker_rlimit_nofile \d+;/, ''],
    [/(?:\s*server 127\.0\.0\.1:\d+(.*;))+/, (_, options) => `\n${upstreams(options)}`],
    [/(?<=listen \S*)\b(80|443)\b/g, (port) => (port === '80' ? ports.http : ports.https)],
    [/\/etc\/ssl\/noughts|\/var\/www\/html/g, directory],
  ]
  let config = readFileSync(join(ROOT, 'deploy/nginx.conf'), 'utf8')
  for (const [pattern, replacement] of edits) {
    assert.match(config, pattern)
    config = config.replace(pattern, replacement)
  }
  writeFileSync(join(directory, 'nginx.conf'), config)
}

/** Puts nginx in front of these servers. Its certificate is self-signed, so pages need `ignoreHTTPSErrors`. */
export async function startNginx(t, servers, ports) {
  const directory = scratch(t)
  // Started as root, nginx runs its workers as nobody.
  chmodSync(directory, 0o755)
  const certify = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem'
  execFileSync('openssl', certify.split(' '), { cwd: directory, stdio: 'pipe' })
  ports ??= await Promise.all([freePort(), freePort()]).then(([http, https]) => ({ http, https }))
  configure(directory, ports, servers)

  const flags = ['-p', directory, '-c', 'nginx.conf', '-e', 'error.log', '-g', 'daemon off;']
  const nginx = startProgram(t, ['nginx', ...flags])
  const knock = () => once(connect(ports.https, '127.0.0.1').end().resume(), 'connect')
  await eventually(() => knock().catch(() => assert.fail(`nginx did not start: ${nginx.output}`)))
  return {
    url: `https://127.0.0.1:${ports.https}/`,
    webroot: directory,
    reload: () => nginx.process.kill('SIGHUP'),
    logs: () => nginx.output + ['access.log', 'error.log'].map((name) => readFileSync(join(directory, name), 'utf8')).join(''),
  }
}
