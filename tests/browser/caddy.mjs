// Runs a real Caddy.

import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually } from './harness.mjs'
import { scratch, startProgram } from './programs.mjs'

/** Certificates come from an authority of its own that nothing trusts, so pages need `ignoreHTTPSErrors`. */
const LOCAL = 'local_certs\nskip_install_trust\nadmin off'

/** `config` is a Caddyfile with a block of global options, to which only the above is added. */
export async function startCaddy(t, config, env = {}) {
  const directory = scratch(t)
  const file = join(directory, 'Caddyfile')
  assert.match(config, /^\{$/m)
  writeFileSync(file, config.replace(/^\{$/m, `{\n${LOCAL}`))
  const home = { XDG_DATA_HOME: directory, XDG_CONFIG_HOME: directory }
  const caddy = startProgram(t, ['caddy', 'run', '--config', file], { ...home, ...env })
  await eventually(() => assert.match(caddy.output, /serving initial configuration/))
  return caddy
}
