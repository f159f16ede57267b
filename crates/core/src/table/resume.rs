//! Whether a returning player's game takes the place of the one at the table.

use noughts_authority::counter::is_later;
use noughts_games::rules::{Kind, Mark};

use super::request::Offer;
use super::state::{Away, MAX_MEMBERS, State};
use crate::identity::PlayerId;
use crate::results::{Record, Results};

impl State {
    pub fn gives_way_to(
        &self,
        who: PlayerId,
        Offer { game, round, .. }: &Offer,
        results: &Results,
    ) -> bool {
        let table = &self.table;
        let Some(theirs) = game.terms.mark_of(who).map(Mark::other) else {
            // Someone who was sent the game in a link may set it up where there is none.
            return table.game.is_none()
                && game.is_signed()
                && self.could_take(game, Mark::X, results);
        };
        let opponent = game.terms.player(theirs);
        if opponent == who || !self.could_take(game, theirs, results) {
            return false;
        }
        let seated = Mark::BOTH.map(|mark| self.player(mark));
        let is_seated = |id| seated.iter().flatten().any(|player| player.id == id);
        let is_empty = table.ply() == 0 && !is_later(table.round, *round) && game.board.ply() > 0;
        if is_seated(who) && is_seated(opponent) {
            // A rematch or a Reset replaces the game that it follows. On one player's word, that is
            // allowed only where they could tap Reset now.
            let may_reset = !self.is_rotating() && !table.is_put_back;
            return is_empty
                || self.has_been_followed_by(game)
                || (is_later(*round, table.round) && may_reset);
        }
        let is_held = |away: Away| away.is_witnessed && !away.has_lapsed;
        let has_both = seated
            .iter()
            .all(|it| it.is_some_and(|player| player.away.is_none_or(is_held)));
        let is_unused = is_empty && (is_seated(who) || !self.is_paired());
        let is_wanted = self.is_present(opponent) && game.has_sat_down(theirs) && !has_both;
        game.board.ply() > 0 && !game.is_over() && (is_unused || is_wanted)
    }

    /// Whether both players have signed that they went on from the table's game to this one.
    pub fn has_been_followed_by(&self, game: &Record) -> bool {
        let is_agreed = game.is_signed() && Mark::BOTH.iter().all(|&it| game.has_sat_down(it));
        is_agreed && is_later(game.terms.number, self.table.round)
    }

    pub fn has_places_for(&self, game: &Record) -> bool {
        let is_new = |&mark: &Mark| self.member(game.terms.player(mark)).is_none();
        self.roster.members.len() + Mark::BOTH.into_iter().filter(is_new).count() <= MAX_MEMBERS
    }

    /// Rules out what could never go on the table. `theirs` is the mark of the offerer's opponent.
    fn could_take(&self, game: &Record, theirs: Mark, results: &Results) -> bool {
        let table = &self.table;
        let is_being_played = table.is_under_way()
            && (table.attestation.iter()).any(|it| it.game == table.id() && it.moved == [true; 2]);
        // Unsigned moves could be anyone's invention, so they are kept away from signed ones, and
        // from an opponent who is here to offer a copy of their own.
        let is_new_room = table.round <= 1 && table.ply() == 0;
        let is_believed = game.is_signed()
            || (game.terms.kind == Kind::Classic
                && !self.is_present(game.terms.player(theirs))
                && (table.is_unsigned() || is_new_room));
        let has_ended_elsewhere =
            !game.is_over() && results.copies(&game.terms).iter().any(Record::is_over);
        is_believed
            && !self.roster.is_tournament
            && self.has_places_for(game)
            && !(has_ended_elsewhere || is_being_played)
            && !table.contradicts(game)
            && table
                .game
                .as_ref()
                .is_none_or(|it| it.terms.id != game.terms.id)
    }
}
