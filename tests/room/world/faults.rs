//! What can go wrong, as plain verbs.

use noughts_authority::timing::Millis;
use noughts_core::formats::{Filed, Item, encode, key_of};
use noughts_core::results::Record;
use noughts_core::session::{Input, Snapshot};
use noughts_transport::Signal;

use super::browser::Archive;
use super::state::{LATENCY, Weather, Who, World};

pub const DAY: Millis = 24 * 60 * 60 * 1_000;

impl World {
    /// The tab closes, and its page says goodbye.
    pub fn close(&mut self, who: Who) {
        self.feed(who, Input::Hidden);
        self.crash(who);
    }

    /// The page stops without a word. Its storage remains.
    pub fn crash(&mut self, who: Who) {
        let tab = &mut self.tabs[who];
        (tab.page, tab.backlog, tab.wakes_at) = (None, None, Millis::MAX);
        tab.shown = Snapshot::default();
        self.network.end_page(self.now, who);
        self.scorekeeper.see(self.now, who, &tab.shown.view);
    }

    pub fn reload(&mut self, who: Who) {
        self.close(who);
        self.open(who);
    }

    /// The phone locks. Its socket stays open, and what arrives waits.
    pub fn freeze(&mut self, who: Who) {
        if self.is_running(who) {
            let tab = &mut self.tabs[who];
            (tab.backlog, tab.wakes_at) = (Some(Vec::new()), Millis::MAX);
            self.scorekeeper.note_freeze(self.now, who);
        }
    }

    /// What arrived while it was frozen is lost.
    pub fn forget_backlog(&mut self, who: Who) {
        self.tabs[who].backlog.iter_mut().for_each(Vec::clear);
    }

    pub fn thaw(&mut self, who: Who) {
        if let Some(backlog) = self.tabs[who].backlog.take() {
            self.scorekeeper.note_thaw(self.now, who);
            for delivery in backlog {
                self.deliver(delivery);
            }
            self.feed(who, Input::Tick);
        }
    }

    /// The device's network goes quiet, with nothing reported closed.
    pub fn cut_off(&mut self, who: Who) {
        self.network.hosts[who].is_cut_off = true;
    }

    /// The device's network is back, and the browser says so.
    pub fn restore(&mut self, who: Who) {
        self.scorekeeper.without_uplink.retain(|&it| it != who);
        let host = &mut self.network.hosts[who];
        if std::mem::take(&mut host.is_cut_off) | std::mem::take(&mut host.has_lost_uplink) {
            self.network.release(self.now);
            self.feed(who, Input::Woke);
        }
    }

    /// These lose the internet, but still reach each other over any data channel that they have.
    pub fn lose_uplink(&mut self, household: &[Who]) {
        for &who in household {
            self.network.hosts[who].has_lost_uplink = true;
            self.scorekeeper.without_uplink.push(who);
        }
    }

    /// Nobody in `half` can reach anybody outside it.
    pub fn split(&mut self, half: &[Who]) {
        for far in (0..self.tabs.len()).filter(|who| !half.contains(who)) {
            half.iter().for_each(|&near| self.partition(near, far));
        }
    }

    /// Makes this the round trip between the device and anyone on a fast link. Set it before
    /// opening a page.
    pub fn slow_down(&mut self, who: Who, round_trip: Millis) {
        self.network.hosts[who].lag = round_trip / 2 - LATENCY / 2;
    }

    /// These two cannot reach each other, though both reach everyone else.
    pub fn partition(&mut self, a: Who, b: Who) {
        self.network.cuts.push([a.min(b), a.max(b)]);
    }

    pub fn repair(&mut self) {
        self.network.cuts.clear();
    }

    pub fn drop_socket(&mut self, who: Who) {
        self.network.drop_socket(self.now, who);
    }

    pub fn stop_server(&mut self) {
        self.network.stop_server(self.now);
        self.scorekeeper.note_server(self.now, false);
    }

    pub fn start_server(&mut self) {
        self.network.is_server_up = true;
        self.scorekeeper.note_server(self.now, true);
    }

    /// The device's clock leaps ahead.
    pub fn skew(&mut self, who: Who, ms: Millis) {
        self.tabs[who].clock_offset += ms;
    }

    /// The device's clock runs at `rate` thousandths of true speed. Set it before opening a page.
    pub fn set_clock_rate(&mut self, who: Who, rate: Millis) {
        self.tabs[who].clock_rate = rate;
    }

    /// The device's date is wrong by this many days, until it is set again.
    pub fn misdate(&mut self, who: Who, days: i64) {
        self.tabs[who]
            .browser
            .local
            .date_error
            .set(days * DAY as i64);
    }

    /// Neither `localStorage` nor the archive takes any more.
    pub fn fill_storage(&mut self, who: Who) {
        let storage = &self.tabs[who].browser.local;
        storage.writes_left.set(Some(0));
        storage.archive.set(Archive::Full);
    }

    pub fn free_storage(&mut self, who: Who) {
        let storage = &self.tabs[who].browser.local;
        storage.writes_left.set(None);
        storage.archive.set(Archive::Working);
    }

    /// Like [`close`](Self::close), and whatever only that tab remembered is gone too.
    pub fn close_for_good(&mut self, who: Who) {
        self.close(who);
        self.tabs[who].browser.session.take();
    }

    /// Ends every fault.
    pub fn heal(&mut self) {
        self.network.weather = Weather::default();
        self.repair();
        self.start_server();
        for who in 0..self.tabs.len() {
            self.thaw(who);
            self.restore(who);
        }
        self.network.reap(self.now);
    }

    /// Gives a closed page these results, as if it had stored them.
    pub fn plant(&mut self, who: Who, records: impl IntoIterator<Item = Record>) {
        let filed = |record| Filed {
            room: self.room.clone(),
            record,
            reversals: 0,
            filed_at: 0,
        };
        self.plant_items(
            who,
            records
                .into_iter()
                .map(|it| Item::Game(Box::new(filed(it)))),
        );
    }

    pub fn plant_items(&self, who: Who, items: impl IntoIterator<Item = Item>) {
        let entry = |item| {
            let text = encode(&item);
            (key_of(&item, &text), text)
        };
        (self.tabs[who].browser.local).archive_all(items.into_iter().map(entry).collect());
    }

    /// Adds a record to what a page has stored, and reloads it.
    pub fn plant_result(&mut self, who: Who, record: Record) {
        self.close(who);
        self.plant(who, [record]);
        self.open(who);
    }

    /// Sends any bytes from one page to another, as a page with altered code could.
    pub fn inject(&mut self, from: Who, to: Who, packet: Vec<u8>) {
        self.network
            .inject(self.now, from, to, Signal::Packet(packet));
    }
}
