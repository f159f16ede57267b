//! What a page asks of a group's owner by itself, who may ask for what, and what granting it does.

use noughts_authority::timing::SECOND;
use noughts_games::rules::Mark;

use super::held::Group;
use super::reign::could_have_missed;
use crate::identity::{Name, PlayerId};
use crate::results::{Record, Verdict, Weight};
use crate::table::charter::{Approval, GroupRequest, Round, SignedCharter};
use crate::table::hall::{Entrant, HallChange, MAX_PLAYERS, Match};
use crate::table::{Readiness, Refusal, Request, require};
use crate::timing::{RESULT_SHOWN, ROUND_CLOCK_SLACK};

impl Group {
    /// The first thing that this page holds and the owner lacks.
    ///
    /// The owner pairs only those who have asked it to. So a new one, which knows of no table,
    /// cannot give anyone a second: whoever has a game brings that instead.
    pub(super) fn wanted(&self, is_idle: bool) -> Option<Request> {
        let (me, room) = (self.me(), &self.room);
        let permitted = |request: Request| self.permit(me, &request).is_ok().then_some(request);
        let of_group = |request| Request::Group(Box::new(request));
        if let Some(signed) = self
            .signed
            .as_ref()
            .filter(|it| Some(it.signature) != self.owners_charter)
        {
            return Some(of_group(GroupRequest::Charter(
                signed.clone(),
                self.elapsed - self.elapsed % SECOND,
            )));
        }
        let entrant = self.entrant(me)?;
        let has_count = self.minutes.games.is_some() && !self.has_owner_counted && self.owner != me;
        let is_playing = room.state().table.game.is_some() && !room.state().table.is_over();
        let for_game = match &room.memory().own_game {
            Some(own) if is_playing && self.is_unplaced(me) => {
                Some(Request::Resume(Box::new(own.clone())))
            }
            _ => room
                .player()
                .offers(room.state())
                .into_iter()
                .flatten()
                .filter(|it| matches!(it, Request::Game(_) | Request::Propose(..)))
                .chain(room.player().warrant(room.state(), self.owner))
                .find_map(permitted),
        };
        if for_game.is_some() || !is_idle {
            return for_game;
        }
        let approvals: Vec<Approval> = self
            .approvals
            .iter()
            .filter(|it| self.lacks(it).is_some())
            .cloned()
            .collect();
        let has_seen_result =
            !room.state().table.is_over() || room.clocks().over_for >= RESULT_SHOWN;
        if entrant.name != typed(me, room.name()) {
            permitted(Request::Rename(room.name().clone()))
        } else if !approvals.is_empty() {
            permitted(of_group(GroupRequest::Approvals(approvals)))
        } else if has_count {
            permitted(of_group(GroupRequest::Minutes(self.minutes.clone())))
        } else {
            permitted(Request::Queue).filter(|_| has_seen_result)
        }
    }

    pub(super) fn permit(&self, who: PlayerId, request: &Request) -> Result<(), Refusal> {
        let entrant = self
            .entrant(who)
            .filter(|_| self.bar(who).is_none())
            .ok_or(Refusal::NotAMember);
        let is_possible = match request {
            // Signatures speak for these, whoever brings them.
            Request::Group(request) => match &**request {
                GroupRequest::Charter(signed, _) => {
                    let is_held = self.signed.as_ref() == Some(signed);
                    signed.is_later_than(self.signed.as_ref())
                        || (is_held && self.owners_charter != Some(signed.signature))
                }
                GroupRequest::Approvals(all) => {
                    all.len() <= self.entrants.len()
                        && all.iter().any(|it| self.lacks(it).is_some())
                }
                // Or anyone could rewrite the end of a round that the owner saw.
                GroupRequest::Minutes(minutes) => {
                    let has_missed_it =
                        self.owner != self.me() || (self.minutes.games.is_none() && self.is_over());
                    entrant.is_ok()
                        && has_missed_it
                        && !self.has_owner_counted
                        && minutes.games.is_some()
                        && minutes.round == self.minutes.round
                        && minutes.idle.len() <= MAX_PLAYERS + 1
                }
                GroupRequest::Decree(_)
                | GroupRequest::ApproveNames(_)
                | GroupRequest::Name(..)
                | GroupRequest::Join(..) => false,
            },
            Request::Game(_)
            | Request::Warrant(..)
            | Request::Pause(..)
            | Request::Propose(..)
            | Request::Decline(..) => {
                let sitting = self.table_of(entrant?.id).ok_or(Refusal::NotAPlayer)?;
                return (sitting.state).permit(
                    who,
                    request,
                    &sitting.table.clocks,
                    self.room.results(),
                );
            }
            Request::Resume(offer) => {
                offer.game.terms.mark_of(entrant?.id).is_some() && self.is_unplaced(who)
            }
            Request::Queue => !entrant?.is_paused && self.plays(who) && self.is_unplaced(who),
            Request::Ready(Readiness::Ready) => entrant?.is_paused,
            Request::Claim(claim) => entrant?.claims != Some(claim.old) && !self.is_host(claim.old),
            Request::Doubt(claimant) => {
                let has_claim = self
                    .entrant(*claimant)
                    .is_some_and(|it| it.claims.is_some());
                has_claim && (who == *claimant || self.is_host(who))
            }
            Request::Rename(name) => entrant?.name != typed(who, name),
            _ => false,
        };
        require(is_possible, Refusal::NotNow)
    }

    /// Whether the signatures in a request hold.
    pub(super) fn is_signed_truly(&self, who: PlayerId, request: &Request) -> bool {
        match request {
            Request::Game(game) => self.is_genuine(game),
            Request::Resume(offer) => self.is_genuine(&offer.game),
            Request::Warrant(_, warrant) => (self.table_of(who))
                .is_some_and(|it| self.room.player().is_warrant(&it.state, who, warrant)),
            Request::Propose(_, proposal) => {
                (self.table_of(who)).is_some_and(|it| self.room.is_proposal(&it.state, proposal))
            }
            Request::Group(request) => match &**request {
                GroupRequest::Charter(signed, _) => {
                    signed.is_genuine(&self.room.player().signer.room)
                }
                GroupRequest::Approvals(all) => (self.signed.as_ref())
                    .is_some_and(|signed| all.iter().all(|it| it.is_by(signed.host))),
                GroupRequest::Minutes(_) => true,
                _ => false,
            },
            _ => true,
        }
    }

    pub(super) fn is_genuine(&self, game: &Record) -> bool {
        let table = self
            .tables
            .iter()
            .map(|it| &it.table.game)
            .find(|it| it.terms == game.terms);
        let (player, held) = (
            self.room.player(),
            self.room.results().copies(&game.terms).first(),
        );
        game.is_genuine(&player.signer.room, &[table, player.own_game(), held])
    }

    /// The change that a permitted request makes, and any ending that everyone is to be sent.
    pub(super) fn grant(&self, who: PlayerId, request: &Request) -> (HallChange, Option<Record>) {
        let mut change = HallChange::default();
        let entrant = self.entrant(who).cloned();
        match request {
            Request::Game(_)
            | Request::Warrant(..)
            | Request::Pause(..)
            | Request::Propose(..)
            | Request::Decline(..) => {
                let asked = request.clone().numbered(0);
                let table = self
                    .table_of(who)
                    .map(|it| it.after(&self.room, |draft| draft.grant(who, &asked)));
                change.tables.extend(table);
            }
            Request::Resume(offer) if self.can_resume(who, &offer.game) => {
                let mut table = Match::of(offer.game.clone(), self.format());
                table.is_closed = offer.game.is_over();
                change.tables.push(table);
            }
            Request::Resume(offer) => {
                change.waiting.push((who, true));
                let verdict = self.room.results().verdict(&offer.game.terms);
                return (change, verdict.and_then(Verdict::decided).cloned());
            }
            Request::Queue => change.waiting.push((who, true)),
            Request::Ready(_) => change.entrants.extend(entrant.map(|it| Entrant {
                is_paused: false,
                ..it
            })),
            Request::Rename(name) => {
                let name = typed(who, name);
                change.entrants.extend(entrant.map(|it| Entrant {
                    name,
                    approval: None,
                    ..it
                }));
            }
            Request::Claim(claim) => change.entrants.extend(entrant.map(|it| Entrant {
                claims: Some(claim.old),
                ..it
            })),
            Request::Doubt(claimant) => {
                let entrant = self.entrant(*claimant).cloned();
                change
                    .entrants
                    .extend(entrant.map(|it| Entrant { claims: None, ..it }));
            }
            Request::Group(request) => self.grant_hosts(request, &mut change),
            _ => {}
        }
        (change, None)
    }

    fn grant_hosts(&self, request: &GroupRequest, change: &mut HallChange) {
        match request {
            GroupRequest::Charter(signed, _) => self.grant_charter(signed, change),
            GroupRequest::Approvals(all) => {
                change.entrants.extend(all.iter().filter_map(|approval| {
                    Some(Entrant {
                        name: Some(approval.name.clone()),
                        approval: Some(approval.signature),
                        ..*self.lacks(approval)?
                    })
                }))
            }
            GroupRequest::Minutes(minutes) => change.minutes = Some(minutes.clone()),
            _ => {}
        }
    }

    pub(super) fn grant_charter(&self, signed: &SignedCharter, change: &mut HallChange) {
        change.charter = Some(signed.clone());
        if signed.charter.trusts_names {
            // Followers have not been sent these names.
            let unapproved = self
                .entrants
                .iter()
                .filter(|it| it.name.is_some() && it.approval.is_none());
            change.entrants.extend(unapproved.cloned());
        }
    }

    /// Both must have sat down to it, in this round, and neither have gone on to something else.
    fn can_resume(&self, who: PlayerId, game: &Record) -> bool {
        let is_free = |mark| {
            let id = game.terms.player(mark);
            let last = self
                .ranking
                .standings
                .iter()
                .find(|it| it.id == self.person(id))
                .and_then(|it| it.last_game);
            last.is_none_or(|(number, _)| number < game.terms.number)
                && (id == who || game.has_sat_down(mark))
                && self.entrant(id).is_some()
                && self.bar(id).is_none()
                && self.is_unplaced(id)
        };
        let is_of_round = self
            .round()
            .is_some_and(|it| it.has_game(game.terms.number) && it.format.kind == game.terms.kind);
        is_of_round
            && game.opening().is_empty()
            && !self.is_over()
            && !self.is_unpaired(game)
            && Mark::BOTH.into_iter().all(is_free)
            // An ending on anyone's word goes among the results, where it can be contradicted.
            && !matches!(game.weight(), Weight::Called | Weight::Declared)
            && !self.room.results().copies(&game.terms).iter().any(Record::is_over)
    }

    /// Whether this page, as the owner, knows that the group never paired this game.
    pub(super) fn is_unpaired(&self, game: &Record) -> bool {
        let (terms, round) = (&game.terms, Round::of_game(game.terms.number));
        let is_known = self.tables.iter().any(|it| it.table.game.terms == *terms)
            || self
                .room
                .results()
                .copies(terms)
                .iter()
                .any(Record::is_over);
        // The play-off gives no points, and counts only games between its seeds.
        if self.owner != self.me() || is_known || Round::is_playoff(terms.number) {
            return false;
        }
        if terms.number >= self.reign.from {
            let is_to_come =
                terms.number > self.number_at(self.elapsed.saturating_add(ROUND_CLOCK_SLACK));
            return is_to_come || !could_have_missed(self.reign.gaps(), terms);
        }
        let kept = self.book().and_then(|it| it.round(round));
        (kept.and_then(|it| it.games.zip(it.gaps.as_ref()))).is_some_and(|(games, gaps)| {
            !could_have_missed(gaps, terms) && self.count_games(round) >= games
        })
    }

    /// The entrant whose name this would make public. One who is away may have none on record.
    fn lacks(&self, approval: &Approval) -> Option<&Entrant> {
        let fits = |it: &&Entrant| {
            it.name
                .as_ref()
                .map_or(it.is_away && it.id != self.me(), |name| {
                    *name == approval.name
                })
        };
        self.entrant(approval.id)
            .filter(|it| it.approval.is_none())
            .filter(fits)
    }
}

fn typed(id: PlayerId, name: &Name) -> Option<Name> {
    (*name != Name::of(id)).then(|| name.clone())
}
