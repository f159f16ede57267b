//! Hands out parts of a value, each of which wakes its readers only when it differs.
//!
//! A `Memo` for each part would read the same. But Leptos wakes every effect below a memo that
//! might have changed, and a move would then wake the whole page.

use leptos::prelude::*;

/// Brings one part up to date, and says whether anything still holds it.
type Refresh<Whole> = Box<dyn Fn(&Whole) -> bool + Send + Sync>;
type Refreshes<Whole> = StoredValue<Vec<Refresh<Whole>>>;

/// Lets the components below call [`part_of`] for it.
pub fn provide<Whole: Send + Sync + 'static>(whole: Memo<Whole>) {
    let refreshes: Refreshes<Whole> = StoredValue::new(Vec::new());
    Effect::new(move || {
        let whole = whole.read();
        refreshes.write_value().retain(|refresh| refresh(&whole));
    });
    provide_context(whole);
    provide_context(refreshes);
}

/// It is compiled once for each type, and not for each of the page's many closures.
#[inline(never)]
pub fn part_of<Whole, T>(pick: Box<dyn Fn(&Whole) -> T + Send + Sync>) -> ReadSignal<T>
where
    Whole: Send + Sync + 'static,
    T: PartialEq + Send + Sync + 'static,
{
    let (part, writer) = signal(pick(&expect_context::<Memo<Whole>>().read_untracked()));
    let refresh = move |whole: &Whole| {
        let replace = |it: &mut T| {
            let before = std::mem::replace(it, pick(whole));
            (before != *it, ())
        };
        writer.try_maybe_update(replace).is_some()
    };
    expect_context::<Refreshes<Whole>>()
        .write_value()
        .push(Box::new(refresh));
    part
}
