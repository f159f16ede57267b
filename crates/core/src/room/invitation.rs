//! Inviting someone to a game, and answering an invitation while its sender is away.

use noughts_games::rules::Board;

use super::held::Room;
use super::letter::Invitation;
use super::player::Player;
use crate::results::{GameId, Record, Terms};
use crate::table::{FirstMove, Offer, Pace, Settings, State};

/// There is one while this player waits for an opponent, with no game to look back on.
pub fn write(room: &Room, settings: Settings) -> Option<Invitation> {
    let state = room.state();
    let is_seated = state.member(room.me())?.mark().is_some();
    let first_move = room
        .memory()
        .first_move
        .filter(|it| it.board(settings).is_some());
    (is_seated && !state.is_paired() && !state.table.has_begun()).then(|| Invitation {
        key: room.player().signer.identity.key(),
        name: room.name().clone(),
        settings,
        first_move: first_move.map(|it| it.cell),
    })
}

impl Player {
    /// Makes a game of their own from the invitation that they opened, unless the room has one, or
    /// its sender is there to start one. It reaches the table like any that the table lacks.
    pub(super) fn take_up_invitation(&mut self, state: &State, id: GameId) -> Option<()> {
        let Invitation {
            key,
            name,
            settings,
            first_move,
        } = self.invitation.take()?;
        let is_wanted = state.table.game.is_none() && !state.is_present(key.id());
        let me = state
            .member(self.id)
            .filter(|it| is_wanted && it.mark().is_some())?;
        let (kind, book) = (settings.kind, settings.book());
        let challenge = first_move.and_then(|cell| FirstMove { kind, cell }.board(settings));
        let (mut keys, mut names) = ([me.key?, key], [me.name.clone(), name]);
        if challenge.is_some() {
            keys.reverse();
            names.reverse();
        }
        let fair = (id.0 as usize)
            .checked_rem(book.len())
            .map(|it| book[it].clone());
        let terms = Terms {
            first_to: settings.first_to,
            ..Terms::new(id, 1, kind, keys)
        };
        self.memory.own_game = Some(Offer {
            game: Record::dealt(
                terms,
                challenge.or(fair).unwrap_or_else(|| Board::new(kind)),
            ),
            round: 1,
            names,
            settings,
            pace: Pace::Invited,
            proposal: None,
        });
        self.take_seat(state);
        Some(())
    }
}
