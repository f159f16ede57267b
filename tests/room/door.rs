//! What passes between someone who tries a join code and the page that answers it.

use noughts_core::identity::JoinCode;
use noughts_core::session::door::{Caller, Heard, answer, greeting, topic};
use noughts_core::table::charter::Decree;

use crate::world::{A, B, C, DAY, World};

/// The caller, and all that the server sees.
fn exchange(world: &World) -> (Caller, [Vec<u8>; 3]) {
    let caller = Caller::new(&world.tabs[B].browser.store());
    let Some(Heard::Reply(knock)) = caller.hear(&greeting()) else {
        panic!("no knock");
    };
    let answer = answer(&world.tabs[A].browser.store(), &world.room, &knock).unwrap();
    (caller, [greeting(), knock, answer])
}

#[test]
fn the_caller_learns_the_link_and_a_recording_gives_it_to_nobody() {
    let world = World::class(1, 2);
    let (caller, notes) = exchange(&world);
    assert!(matches!(caller.hear(&notes[2]), Some(Heard::Group(it)) if it.as_str() == world.room));

    let code: JoinCode = world.group(A).code.unwrap();
    let recording = [topic(code).as_bytes(), &notes.concat()].concat();
    for secret in world
        .room
        .as_bytes()
        .chunks_exact(4)
        .chain([code.to_string().as_bytes()])
    {
        assert!(!recording.windows(secret.len()).any(|it| it == secret));
    }
    // Not even to someone who knows the code, and has the same knock answered again.
    let listener = Caller::new(&world.tabs[C].browser.store());
    let again = answer(&world.tabs[A].browser.store(), &world.room, &notes[1]).unwrap();
    assert!(listener.hear(&notes[2]).is_none() && listener.hear(&again).is_none());
}

#[test]
fn a_note_that_is_cut_or_altered_or_names_no_group_leads_nowhere() {
    let world = World::class(1, 1);
    let ((caller, [_, knock, sealed]), store) = (exchange(&world), world.tabs[A].browser.store());
    let leads_anywhere = |note: &[u8]| matches!(caller.hear(note), Some(Heard::Group(_)));
    for at in 0..sealed.len() {
        let mut altered = sealed.clone();
        altered[at] ^= 1;
        assert!(!leads_anywhere(&altered) && !leads_anywhere(&sealed[..at]));
    }
    assert!((0..knock.len()).all(|end| answer(&store, &world.room, &knock[..end]).is_none()));
    assert!(!leads_anywhere(&answer(&store, "lunch", &knock).unwrap()));
}

#[test]
fn a_code_lasts_for_one_lesson_and_not_while_the_group_is_locked() {
    let mut world = World::class(1, 2);
    let code = world.parts(A).door.unwrap();
    world.reload(A);
    world.wait(3_000);
    assert_eq!(world.parts(A).door, Some(code));

    let screen = world.add_screen();
    world.decree(A, Decree::Lock(true));
    for who in [A, B, screen] {
        assert_eq!(
            (world.parts(who).door, world.parts(who).code),
            (None, String::new())
        );
    }
    assert_eq!(world.parts(screen).way_in, "This room is locked");
    world.decree(A, Decree::Lock(false));
    assert_eq!(world.parts(screen).code, code.to_string());

    world.everyone_goes();
    world.wait(DAY);
    world.open(A);
    world.wait(5_000);
    assert!(world.parts(A).door.is_some_and(|it| it != code));
}
