//! What a page can ask of its browser and have answered at once.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// `localStorage`, which the browser's tabs share.
    Local,
    /// What this tab alone remembers, through reloads.
    Tab,
}

impl Area {
    pub const BOTH: [Area; 2] = [Area::Tab, Area::Local];
}

pub trait Device {
    /// Milliseconds since 1970. It may be wrong by years.
    fn wall_clock(&self) -> u64;

    fn randomise(&self, bytes: &mut [u8]);

    /// For [`RoomName::parse`](crate::identity::RoomName::parse).
    fn fold(&self) -> fn(&str) -> String {
        str::to_lowercase
    }

    /// Those that begin with `prefix`, whoever stored them.
    fn keys(&self, area: Area, prefix: &str) -> Vec<String>;

    fn read(&self, area: Area, key: &str) -> Option<String>;

    /// Returns `false`, having changed nothing, if the area is full or blocked.
    fn write(&self, area: Area, key: &str, text: &str) -> bool;

    fn remove(&self, area: Area, key: &str);
}

impl dyn Device {
    pub fn random<const N: usize>(&self) -> [u8; N] {
        let mut bytes = [0; N];
        self.randomise(&mut bytes);
        bytes
    }
}
