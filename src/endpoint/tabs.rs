//! Which stored player a page becomes. A reload is the same person and a second tab is a second
//! person, but a duplicated tab looks just like a reload, so the other tabs are asked. Web Locks
//! would be simpler, but plain http has none.

use super::io::{Effect, Outbox};
use super::store::{Stored, TAB_PREFIX, chosen_name};
use crate::room::Letter;
use crate::room::group::charter::is_host;
use crate::timing::{Millis, TAB_ANSWERS_WITHIN};

/// What tabs say to each other about a player, who is named by their storage key.
#[derive(Clone, Copy)]
pub enum Word<'a> {
    WhoHas(&'a str),
    IHave(&'a str),
    /// With the new holder's session.
    ITook(&'a str, u64),
}

impl Word<'_> {
    pub fn parse(text: &str) -> Option<Word<'_>> {
        match text.split_at_checked(1)? {
            ("?", key) => Some(Word::WhoHas(key)),
            ("=", key) => Some(Word::IHave(key)),
            ("!", rest) => {
                let (session, key) = rest.split_once(' ')?;
                Some(Word::ITook(key, session.parse().ok()?))
            }
            _ => None,
        }
    }

    pub fn say(self, out: &mut Outbox) {
        out.effects.push(Effect::TellTabs(match self {
            Word::WhoHas(key) => ["?", key].concat(),
            Word::IHave(key) => ["=", key].concat(),
            Word::ITook(key, session) => ["!", &session.to_string(), " ", key].concat(),
        }));
    }
}

/// The search for a stored player that no other tab is using.
pub struct Claim {
    pub room: String,
    pub is_new: bool,
    /// What the link carried, to be read once there is a player to read it.
    pub letter: Option<Option<Letter>>,
    pub deadline: Millis,
    own_key: Option<String>,
    candidates: Vec<Stored>,
    /// Another tab has answered.
    has_twin: bool,
}

impl Claim {
    pub fn begin(out: &mut Outbox, room: String, is_new: bool) -> Claim {
        let candidates = Stored::load_all(&*out.device, &room);
        for stored in candidates.iter().filter(|it| it.saved.player.in_use) {
            Word::WhoHas(&stored.key).say(out);
        }
        Claim {
            own_key: out.device.read_for_tab(&[TAB_PREFIX, &room].concat()),
            room,
            is_new,
            letter: None,
            deadline: out.now + TAB_ANSWERS_WITHIN,
            candidates,
            has_twin: false,
        }
    }

    pub fn on_answer(&mut self, key: &str) {
        self.has_twin |= self.candidates.iter().any(|it| it.key == key);
        self.candidates.retain(|it| it.key != key);
    }

    /// The player to become, once that is known: the one that this tab was, else the host, else one
    /// with a seat, else one with a score, else the one who came to the room first.
    pub fn choice(&self, out: &Outbox) -> Option<Stored> {
        let is_own = |stored: &Stored| self.own_key.as_ref() == Some(&stored.key);
        let is_in_use = |stored: &Stored| stored.saved.player.in_use;
        let best = self.candidates.iter().max_by_key(|it| {
            let (id, saved) = (it.saved.player.id(), &it.saved);
            let members = saved
                .room
                .iter()
                .flat_map(|room| room.state.roster.members.iter().enumerate());
            let own = members.filter(|(_, member)| member.id == id);
            let standing = own.map(|(joined, member)| {
                (
                    member.mark().is_some(),
                    !saved.score.is_blank(),
                    usize::MAX - joined,
                )
            });
            (
                is_own(it),
                is_host(id, &self.room),
                standing.max(),
                saved.player.saved_at,
            )
        });
        let is_reload = best.is_some_and(|stored| is_own(stored) && !is_in_use(stored));
        if !is_reload && self.candidates.iter().any(is_in_use) && out.now < self.deadline {
            return None;
        }
        Some(best.cloned().unwrap_or_else(|| {
            let chosen = chosen_name(&*out.device).filter(|_| !self.has_twin);
            Stored::create(&*out.device, &self.room, chosen)
        }))
    }
}
