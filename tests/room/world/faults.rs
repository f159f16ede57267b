//! What can go wrong, as plain verbs.

use noughts::endpoint::{Input, Snapshot};
use noughts::protocol::Piece;
use noughts::room::{Filing, Record};
use noughts::timing::Millis;

use super::state::{LATENCY, Weather, Who, World};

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

    /// Adds a record to what a page has stored, and reloads it.
    pub fn plant_result(&mut self, who: Who, record: Record) {
        self.close(who);
        let mut stored = self.tabs[who].browser.local.borrow_mut();
        let player = stored.keys().find(|key| key.contains(":player:")).unwrap();
        let tag = player.split(':').nth(3).unwrap();
        let key = format!("noughts:2:results:{tag}:{}", stored.len());
        let mut piece = Piece::default();
        piece.add(&Filing::Added(record));
        stored.insert(key, piece.bytes().to_vec());
        drop(stored);
        self.open(who);
    }

    /// Sends any bytes from one page to another, as a page with altered code could.
    pub fn inject(&mut self, from: Who, to: Who, packet: Vec<u8>) {
        self.network.inject(self.now, from, to, packet);
    }
}
