//! What release 1 stored after the player: their recent moves, and the state.

use super::state::State;
use crate::authority::Version;
use crate::identity::PlayerId;
use crate::protocol::bytes::take;
use crate::room::{self, Countdowns, Memory, Move, Offer};

pub fn read_room(
    mut bytes: &[u8],
    me: PlayerId,
) -> Option<(Version, room::State, Countdowns, Memory)> {
    let moves: Vec<Move> = take(&mut bytes)?;
    let (version, state, clocks) = take::<Option<State>>(&mut bytes)??.convert()?;
    let mut own_game = Offer::of(&state, me);
    if let Some(Offer { game, .. }) = &mut own_game
        && state.check_turn(me).is_ok()
        && let Some(unconfirmed) =
            (moves.iter()).find(|it| (it.game, it.ply) == (game.terms.id, game.board.ply()))
        && let Ok(board) = game.board.play(unconfirmed.cell)
    {
        game.board = board;
    }
    let memory = Memory {
        own_game,
        ledger: state.roster.ledger.clone(),
        ..Memory::default()
    };
    Some((version, state, clocks, memory))
}
