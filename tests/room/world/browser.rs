//! What a page finds in its browser: storage, a wall clock and randomness.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use noughts_core::storage::{Answer, Area, Device, Entry, Job, Store};

/// Begins the keys of the archive, which shares a map with `localStorage` so that a test can copy both.
pub const ARCHIVE: &str = "archive ";

pub type Values = BTreeMap<String, String>;
pub type Storage = Rc<Disk>;

#[derive(Default)]
pub struct Disk {
    values: RefCell<Values>,
    /// How many more writes it takes before it is full, after which no value can grow.
    pub writes_left: Cell<Option<u32>>,
    pub archive: Cell<Archive>,
    /// How far the device's date is wrong, in milliseconds.
    pub date_error: Cell<i64>,
    /// Every run of 32 random bytes that a page has been given. Any of them may be a secret key.
    pub secrets: RefCell<Vec<[u8; 32]>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Archive {
    #[default]
    Working,
    Full,
    /// Every job fails.
    Blocked,
    /// No job is answered.
    Silent,
}

impl Deref for Disk {
    type Target = RefCell<Values>;

    fn deref(&self) -> &RefCell<Values> {
        &self.values
    }
}

impl Disk {
    /// Carries out a job, and returns its answer if there is one.
    pub fn run(&self, job: Job) -> Option<Answer> {
        Some(match (job, self.archive.get()) {
            (_, Archive::Silent) => return None,
            (_, Archive::Blocked) | (Job::Write(_), Archive::Full) => None,
            (
                Job::Read {
                    prefix,
                    after,
                    limit,
                },
                _,
            ) => {
                let values = self.borrow();
                let rest = values.range(format!("{ARCHIVE}{}\0", (&prefix).max(&after))..);
                let rest = rest.map_while(|(key, text)| Some((key.strip_prefix(ARCHIVE)?, text)));
                let found = rest.take_while(|(key, _)| key.starts_with(&prefix));
                Some(
                    found
                        .take(limit as usize)
                        .map(|(key, text)| (key.into(), text.clone()))
                        .collect(),
                )
            }
            (Job::Write(entries), _) => {
                self.archive_all(entries);
                Some(Vec::new())
            }
        })
    }

    pub fn archive_all(&self, entries: Vec<Entry>) {
        let archived = entries
            .into_iter()
            .map(|(key, text)| (format!("{ARCHIVE}{key}"), text));
        self.borrow_mut().extend(archived);
    }

    pub fn archived(&self) -> Vec<Entry> {
        let values = self.borrow();
        let entry = |(key, text): (&String, &String)| {
            Some((key.strip_prefix(ARCHIVE)?.into(), text.clone()))
        };
        values.iter().filter_map(entry).collect()
    }
}

#[derive(Clone)]
pub struct Browser {
    /// Shared by the tabs of one browser.
    pub local: Storage,
    pub session: Storage,
    pub wall_clock: Rc<Cell<u64>>,
    pub rng: RefCell<fastrand::Rng>,
}

impl Browser {
    /// As a page that has just opened would find it.
    pub fn store(&self) -> Store {
        Store::new(self.clone())
    }

    fn disk(&self, area: Area) -> &Disk {
        match area {
            Area::Local => &self.local,
            Area::Tab => &self.session,
        }
    }
}

impl Device for Browser {
    fn wall_clock(&self) -> u64 {
        self.wall_clock
            .get()
            .saturating_add_signed(self.local.date_error.get())
    }

    fn randomise(&self, bytes: &mut [u8]) {
        self.rng.borrow_mut().fill(bytes);
        self.local
            .secrets
            .borrow_mut()
            .extend(<[u8; 32]>::try_from(&*bytes));
    }

    fn keys(&self, area: Area, prefix: &str) -> Vec<String> {
        let values = self.disk(area).borrow();
        let keys = values.range("noughts".to_owned()..).map(|it| it.0);
        keys.filter(|key| key.starts_with(prefix))
            .cloned()
            .collect()
    }

    fn read(&self, area: Area, key: &str) -> Option<String> {
        self.disk(area).borrow().get(key).cloned()
    }

    fn write(&self, area: Area, key: &str, text: &str) -> bool {
        let disk = self.disk(area);
        let has_space = disk.writes_left.get() != Some(0);
        disk.writes_left
            .update(|left| left.map(|it| it.saturating_sub(1)));
        let fits = has_space
            || disk
                .borrow()
                .get(key)
                .is_some_and(|held| held.len() >= text.len());
        if fits {
            disk.borrow_mut().insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&self, area: Area, key: &str) {
        self.disk(area).borrow_mut().remove(key);
    }
}
