// The least that WebRTC allows: one request, trickle ICE, a negotiated channel, a byte a move and
// no recovery. X has the authority, as the owner does in Noughts.

import { empty, mount, result, room, turn } from '../board.js'

const cells = empty()
let seat = 'none'

const socket = new WebSocket(`ws://${location.host}/${room()}`)
const connection = new RTCPeerConnection({ iceServers: [] })
const channel = connection.createDataChannel('', { negotiated: true, id: 0 })
const render = mount((cell) => (seat === 'X' ? play(cell, 'X') : channel.send(Uint8Array.of(cell))))

/**
 * @param {number} cell
 * @param {string} mark
 */
function play(cell, mark) {
  if (cells[cell] !== '' || turn(cells) !== mark || result(cells)) return
  if (seat === 'X') channel.send(Uint8Array.of(cell))
  cells[cell] = mark
  render(cells, seat)
}

async function describe() {
  await connection.setLocalDescription()
  socket.send(JSON.stringify({ sdp: connection.localDescription }))
}

connection.onicecandidate = ({ candidate }) => candidate && socket.send(JSON.stringify({ candidate }))
channel.binaryType = 'arraybuffer'
channel.onopen = () => render(cells, seat)
channel.onmessage = ({ data }) => play(new Uint8Array(data)[0], seat === 'X' ? 'O' : turn(cells))
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data)
  if (message.seat) {
    seat = message.seat
    render(cells, seat, 'Waiting')
    if (seat === 'O') describe()
  } else if (message.sdp) {
    connection.setRemoteDescription(message.sdp)
    if (seat === 'X') describe()
  } else {
    connection.addIceCandidate(message.candidate)
  }
}
