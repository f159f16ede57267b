//! Which stored player a page becomes. A reload is the same person and a second tab is a second
//! person, but a duplicated tab looks just like a reload, so the other tabs are asked.

use noughts::identity::Name;
use noughts::room::Millis;
use web_sys::BroadcastChannel;

use super::browser::{field, listen, now};
use super::storage::{self, NAME_KEY, Record};
use super::{Event, post};

/// A tab that takes longer to answer is frozen or has crashed, and its player moves here.
const ANSWER_WITHIN: Millis = 1_000;

/// These two are followed by a player's storage key.
pub const WHO_HAS: &str = "?";
pub const I_HAVE: &str = "=";
/// A new holder's claim: the session, a space, then the key.
pub const I_TOOK: &str = "!";

/// The line to this browser's other tabs. Web Locks would be simpler, but plain http has none.
pub struct Tabs(Option<BroadcastChannel>);

impl Tabs {
    pub fn join() -> Tabs {
        let channel = BroadcastChannel::new("noughts").ok();
        if let Some(channel) = &channel {
            let on_message = |event| {
                let text = field(&event, "data").as_string();
                post(Event::Tab(text.unwrap_or_default()));
            };
            listen(channel, "message", Box::new(on_message));
        }
        Tabs(channel)
    }

    pub fn say(&self, kind: &str, key: &str) {
        if let Some(channel) = &self.0 {
            let _ = channel.post_message(&[kind, key].concat().into());
        }
    }
}

/// The search for a stored player that no other tab is using.
pub struct Claim {
    pub room: String,
    pub is_new: bool,
    pub deadline: Millis,
    own_key: Option<String>,
    candidates: Vec<Record>,
    /// The players of tabs that have answered.
    taken: Vec<Record>,
}

impl Claim {
    pub fn begin(tabs: &Tabs, room: String, is_new: bool) -> Claim {
        let candidates = Record::load_all(&room);
        for record in candidates.iter().filter(|it| it.saved.player.in_use) {
            tabs.say(WHO_HAS, &record.key);
        }
        Claim {
            own_key: storage::key_of_this_tab(&room),
            room,
            is_new,
            deadline: now() + ANSWER_WITHIN,
            candidates,
            taken: Vec::new(),
        }
    }

    pub fn on_answer(&mut self, key: &str) {
        if let Some(index) = self.candidates.iter().position(|it| it.key == key) {
            self.taken.push(self.candidates.remove(index));
        }
    }

    /// The player to become, and one that another tab has, once that is known.
    pub fn outcome(&self) -> Option<(Record, Option<Record>)> {
        let other_tab = self.taken.first().cloned();
        let is_own = |record: &Record| self.own_key.as_ref() == Some(&record.key);
        let is_in_use = |record: &Record| record.saved.player.in_use;
        let best = (self.candidates.iter()).max_by_key(|it| (is_own(it), it.saved.player.saved_at));
        let is_reload = best.is_some_and(|record| is_own(record) && !is_in_use(record));
        if !is_reload && self.candidates.iter().any(is_in_use) && now() < self.deadline {
            return None;
        }
        let record = match best {
            Some(record) => record.clone(),
            None => {
                let chosen = storage::get(NAME_KEY).filter(|_| other_tab.is_none());
                Record::create(&self.room, chosen.and_then(|name| Name::tidy(&name)))
            }
        };
        Some((record, other_tab))
    }
}
