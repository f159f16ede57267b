// boardgame.io as its guide sets it up: the lobby hands out a seat, and socket.io carries the game.

import { Client, LobbyClient } from 'boardgame.io/client'
import { SocketIO } from 'boardgame.io/multiplayer'
import { mount, room } from '../board.js'
import { game } from './game.js'

const matchID = room()
sessionStorage[matchID] ??= JSON.stringify(await new LobbyClient().joinMatch(game.name, matchID, { playerName: 'player' }))
const { playerID, playerCredentials: credentials } = JSON.parse(sessionStorage[matchID])

const client = Client({ game, matchID, playerID, credentials, multiplayer: SocketIO(), debug: false })
const render = mount((cell) => client.moves.mark(cell))
client.subscribe((state) => {
  if (!state) return
  const isReady = state.isConnected && client.matchData?.every((player) => player.isConnected)
  render(state.G.cells, 'XO'[playerID], isReady ? '' : 'Waiting')
})
client.start()
