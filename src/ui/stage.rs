//! What every component shares: the latest screen, and whom to tell what the player wants.

use std::cell::{OnceCell, RefCell};

use noughts::screen::{Intent, Screen};

type Follower = Box<dyn Fn(&Screen)>;

thread_local! {
    static SCREEN: RefCell<Option<Screen>> = const { RefCell::new(None) };
    static FOLLOWERS: RefCell<Vec<Follower>> = const { RefCell::new(Vec::new()) };
    static ON_INTENT: OnceCell<Box<dyn Fn(Intent)>> = const { OnceCell::new() };
}

pub fn show(screen: Screen) {
    SCREEN.set(Some(screen));
    FOLLOWERS.with_borrow(|followers| followers.iter().for_each(|it| read(it)));
}

/// Shows `follower` this screen and every later one.
pub fn follow(follower: Follower) {
    read(&follower);
    FOLLOWERS.with_borrow_mut(|followers| followers.push(follower));
}

pub fn read<T>(pick: impl FnOnce(&Screen) -> T) -> T {
    SCREEN.with_borrow(|screen| pick(screen.as_ref().expect("one is shown before anything else")))
}

pub fn on_intent(act: Box<dyn Fn(Intent)>) {
    ON_INTENT.with(|cell| _ = cell.set(act));
}

pub fn raise(intent: Intent) {
    ON_INTENT.with(|cell| cell.get().map(|act| act(intent)));
}
