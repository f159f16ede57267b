//! What can go wrong, as plain verbs.

use noughts::room::{Input, Millis};

use super::{Weather, Who, World};

impl World {
    /// The tab closes, and its page says goodbye.
    pub fn close(&mut self, who: Who) {
        self.feed(who, Input::Closing);
        self.crash(who);
    }

    /// The page stops without a word. Its storage remains.
    pub fn crash(&mut self, who: Who) {
        let device = &mut self.devices[who];
        (device.page, device.backlog) = (None, None);
        self.hang_up(who);
        self.oracle.forget_page(who);
    }

    pub fn reload(&mut self, who: Who) {
        self.close(who);
        self.open(who);
    }

    /// The phone locks. Its socket stays open, and what arrives waits.
    pub fn freeze(&mut self, who: Who) {
        if self.is_running(who) {
            self.devices[who].backlog = Some(Vec::new());
        }
    }

    pub fn thaw(&mut self, who: Who) {
        for input in self.devices[who].backlog.take().unwrap_or_default() {
            self.feed(who, input);
        }
    }

    /// Lets a frozen page handle the first thing that is waiting, and no more.
    pub fn thaw_one(&mut self, who: Who) {
        let mut backlog = self.devices[who].backlog.take().unwrap();
        self.feed(who, backlog.remove(0));
        self.devices[who].backlog = Some(backlog);
    }

    /// The device's network goes quiet, with nothing reported closed.
    pub fn cut_off(&mut self, who: Who) {
        self.devices[who].is_cut_off = true;
    }

    pub fn restore(&mut self, who: Who) {
        let device = &mut self.devices[who];
        device.is_cut_off = false;
        if device.address.is_none() {
            device.heartbeat_at = self.now;
        }
    }

    /// These two cannot reach each other, though both reach everyone else.
    pub fn partition(&mut self, a: Who, b: Who) {
        self.cuts.push([a.min(b), a.max(b)]);
    }

    pub fn repair(&mut self) {
        self.cuts.clear();
    }

    pub fn stop_server(&mut self) {
        self.is_server_up = false;
        for who in 0..self.devices.len() {
            self.drop_socket(who);
        }
    }

    pub fn start_server(&mut self) {
        self.is_server_up = true;
    }

    /// The device's clock leaps ahead.
    pub fn skew(&mut self, who: Who, ms: Millis) {
        self.devices[who].clock_offset += ms;
    }

    /// The device's clock runs at `rate` thousandths of true speed. Set it before opening a page.
    pub fn set_clock_rate(&mut self, who: Who, rate: Millis) {
        self.devices[who].clock_rate = rate;
    }

    /// Ends every fault, and connects every open page now.
    pub fn heal(&mut self) {
        self.weather = Weather::default();
        self.repair();
        self.start_server();
        for who in 0..self.devices.len() {
            self.restore(who);
            self.thaw(who);
        }
    }
}
