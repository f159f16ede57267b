//! Which stored player a page becomes. A reload is the same person and a second tab is a second
//! person, but a duplicated tab looks just like a reload, so the other tabs are asked. Web Locks
//! would be simpler, but plain http has none.

use std::cmp::Reverse;

use noughts_authority::timing::Millis;

use super::io::{Context, Errand};
use crate::formats::Saved;
use crate::identity::RoomName;
use crate::room::{Invitation, Letter};
use crate::storage::migration::migrate_players;
use crate::storage::players;
use crate::table::charter::is_host;
use crate::timing::TAB_ANSWERS_WITHIN;

/// What tabs say to each other about a player, who is named by their storage key.
#[derive(Clone, Copy)]
pub enum Word<'a> {
    WhoHas(&'a str),
    IHave(&'a str),
    /// With the new holder's session.
    ITook(&'a str, u64),
    /// The player has had this browser forget this room.
    Forgotten(&'a str),
}

impl Word<'_> {
    pub fn parse(text: &str) -> Option<Word<'_>> {
        match text.split_at_checked(1)? {
            ("?", key) => Some(Word::WhoHas(key)),
            ("=", key) => Some(Word::IHave(key)),
            ("-", room) => Some(Word::Forgotten(room)),
            ("!", rest) => {
                let (session, key) = rest.split_once(' ')?;
                Some(Word::ITook(key, session.parse().ok()?))
            }
            _ => None,
        }
    }

    pub fn say(self, cx: &mut Context) {
        cx.errands.push(Errand::TellTabs(match self {
            Word::WhoHas(key) => format!("?{key}"),
            Word::Forgotten(room) => format!("-{room}"),
            Word::IHave(key) => format!("={key}"),
            Word::ITook(key, session) => format!("!{session} {key}"),
        }));
    }
}

/// The search for a stored player that no other tab is using.
pub struct Claim {
    pub room: String,
    pub is_new: bool,
    /// What the link carried, to be read once there is a player to read it.
    pub letter: Option<Option<Letter>>,
    pub invitation: Option<Option<Invitation>>,
    pub deadline: Millis,
    own_key: Option<String>,
    candidates: Vec<Saved>,
    /// Another tab has answered.
    has_twin: bool,
}

impl Claim {
    pub fn begin(cx: &mut Context, room: String, is_new: bool) -> Claim {
        migrate_players(&cx.store, Some(&room));
        let candidates = players::in_room(&cx.store, &room);
        for saved in candidates
            .iter()
            .filter(|it| it.player.in_use && !RoomName::is_group(&room))
        {
            Word::WhoHas(&players::key(saved)).say(cx);
        }
        Claim {
            own_key: players::last_in_tab(&cx.store, &room),
            room,
            is_new,
            letter: None,
            invitation: None,
            deadline: cx.out.now() + TAB_ANSWERS_WITHIN,
            candidates,
            has_twin: false,
        }
    }

    pub fn on_answer(&mut self, key: &str) {
        self.has_twin |= self.candidates.iter().any(|it| players::key(it) == key);
        self.candidates.retain(|it| players::key(it) != key);
    }

    /// The player to become, once that is known: the one that this tab was, else the host, else one
    /// who has played, with a seat or else a score, else the one who came to the room first.
    /// A letter is for one of its players, though, and takes them from any other tab. So does a
    /// group, where a second tab would be paired and hand someone a win.
    pub fn choice(&self, cx: &Context) -> Option<Saved> {
        if let Some(Some(Letter { game, to, .. })) = &self.letter {
            let key = |mark| players::key_for(&self.room, game.terms.player(mark));
            let mut stored = [*to, to.other()]
                .into_iter()
                .filter_map(|mark| players::load(&cx.store, &key(mark)));
            if let Some(saved) = stored.next() {
                return Some(saved);
            }
        }
        let is_own = |saved: &Saved| self.own_key == Some(players::key(saved));
        if RoomName::is_group(&self.room) {
            let rank = |it: &&Saved| {
                (
                    is_own(it),
                    is_host(it.player.id, &self.room),
                    it.player.saved_at,
                )
            };
            let last = self.candidates.iter().max_by_key(rank).cloned();
            return last.or_else(|| {
                Some(players::create(
                    &cx.store,
                    &self.room,
                    players::chosen_name(&cx.store),
                ))
            });
        }
        let is_in_use = |saved: &Saved| saved.player.in_use;
        let best = self.candidates.iter().max_by_key(|saved| {
            let player = &saved.player;
            let members = saved
                .last_seen
                .iter()
                .flat_map(|it| &it.state.roster.members);
            let own = members
                .enumerate()
                .find(|(_, member)| member.id == player.id);
            let is_seated = own.is_some_and(|(_, it)| it.mark().is_some());
            (
                is_own(saved),
                is_host(player.id, &self.room),
                (player.has_played, is_seated, !saved.score.is_blank()),
                own.map(|(joined, _)| Reverse(joined)),
                player.saved_at,
            )
        });
        let is_reload = best.is_some_and(|saved| is_own(saved) && !is_in_use(saved));
        if !is_reload && self.candidates.iter().any(is_in_use) && cx.out.now() < self.deadline {
            return None;
        }
        Some(best.cloned().unwrap_or_else(|| {
            let chosen = players::chosen_name(&cx.store).filter(|_| !self.has_twin);
            players::create(&cx.store, &self.room, chosen)
        }))
    }
}
