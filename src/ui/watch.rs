//! Hands out parts of a value, each of which wakes its readers only when it differs.
//!
//! A `Memo` for each part would read the same. But Leptos wakes every effect below a memo that
//! might have changed, and a move would then wake the whole page.

use leptos::prelude::*;

/// Brings one part up to date, and says whether anything still holds it.
type Refresh = Box<dyn Fn() -> bool + Send + Sync>;

#[derive(Clone, Copy)]
struct Refreshes(StoredValue<Vec<Refresh>>);

/// Lets the components below call [`part_of`] for it.
pub fn provide<Whole: Send + Sync + 'static>(whole: Memo<Whole>) {
    provide_context((whole, refresh_after(Box::new(move || drop(whole.read())))));
}

fn refresh_after(track: Box<dyn Fn()>) -> Refreshes {
    let refreshes = StoredValue::new(Vec::<Refresh>::new());
    Effect::new(move || {
        track();
        refreshes.write_value().retain(|refresh| refresh());
    });
    Refreshes(refreshes)
}

/// It is compiled once for each type, and not for each of the page's many closures.
#[inline(never)]
pub fn part_of<Whole, T>(pick: Box<dyn Fn(&Whole) -> T + Send + Sync>) -> ReadSignal<T>
where
    Whole: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    let (whole, Refreshes(refreshes)): (Memo<Whole>, _) = expect_context();
    let latest = move || pick(&whole.read_untracked());
    let signal = ArcRwSignal::new(latest());
    let part = ReadSignal::from(signal.read_only());
    refreshes.write_value().push(Box::new(move || {
        if part.is_disposed() {
            return false;
        }
        signal.maybe_update(|it| std::mem::replace(it, latest()) != *it);
        true
    }));
    part
}
