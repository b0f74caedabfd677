//! A room with many spectators, and one that holds them back.

use std::time::Duration;

use ticlock_session::Plan;

use crate::harness::*;
use crate::room::{deathmatch, wait_for_match};

/// `password` makes the room private.
fn watch(lan: &Lan, name: &str, through: &Headless, password: Option<&str>) -> Headless {
    let role = guest(through.address(), |options| options.spectate = true);
    lan.headless(name, role, |plan| plan.profile.password = password.map(String::from))
}

fn tic_of(member: &Headless) -> u32 {
    member.state().map_or(0, |state| state.tic)
}

#[track_caller]
fn assert_ten_seconds_behind(fan: &Headless, player: &Headless) {
    let behind = tic_of(player) - tic_of(fan);
    assert!((349..385).contains(&behind), "{behind} tics");
}

#[test]
fn spectators_beyond_the_rooms_eight_hear_its_chat_and_follow_it_from_map_to_map() {
    for password in [None, Some("swordfish")] {
        let lan = Lan::new();
        let private = |plan: &mut Plan| plan.profile.password = password.map(String::from);
        let ada = &lan.headless("Ada", deathmatch(2), private);
        let bob = &lan.headless("Bob", guest(ada.address(), |_| {}), private);
        wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bob"]);
        let arrive = |number| {
            let spectator = watch(&lan, &format!("Fan {number}"), bob, password);
            spectator.wait_until("the room", |it| it.room().is_some());
            spectator
        };
        let fans = Vec::from_iter((0..12).map(arrive));
        wait_for_match(&Vec::from_iter(&fans), "MAP01", &["Ada", "Bob"]);
        assert_eq!(ada.room().unwrap().people.len(), 10);

        // Whoever was listening to these finds another, or takes their place.
        fans[1].crash();
        fans[2].finish().unwrap();
        let rest = Vec::from_iter(&fans[3..]);
        ada.command("map MAP02");
        wait_for_match(&rest, "MAP02", &["Ada", "Bob"]);
        bob.command("say hello");
        rest.iter().for_each(|fan| _ = fan.wait_to_say("Bob: hello"));

        let is_member = |fan: &&&Headless| fan.room().unwrap().people.iter().any(|it| it.is_you);
        let listener = rest.iter().find(|fan| !is_member(fan)).unwrap();
        listener.command("say boo");
        listener.wait_to_say("you can only listen");
        listener.command("play");
        listener.wait_to_say("You are player 3.");
    }
}

#[test]
fn a_server_feeds_the_audience_late_records_it_live_and_lets_them_see_each_match_out() {
    for is_server in [true, false] {
        let (lan, mut hosting) = (Lan::new(), deathmatch(1));
        (hosting.is_server, hosting.rules.spectator_delay) = (is_server, Duration::from_secs(10));
        let host = &lan.headless("Host", hosting, |_| {});
        let ada = &lan.headless("Ada", guest(host.address(), |_| {}), |_| {});
        host.command("bot add");
        ada.wait_until("some play", |ada| tic_of(ada) > 700);
        let fans = [0, 1].map(|number| watch(&lan, &format!("Fan {number}"), ada, None));
        fans[1].wait_to_say("Spectators see the match 10 s after it happens.");
        lan.run_for(Duration::from_secs(3));
        assert!(tic_of(ada).abs_diff(tic_of(host)) < 10);
        fans.iter().for_each(|fan| assert_ten_seconds_behind(fan, ada));

        let last_tic = tic_of(ada);
        host.command("map MAP02");
        let waited = fans[1].wait_until("the first match's end", |fan| tic_of(fan) + 3 >= last_tic);
        assert!(waited > Duration::from_secs(9), "it is shown at its own pace");
        fans[1].wait_until("the second", |fan| fan.scene().starts_with("MAP02"));
        lan.run_for(Duration::from_secs(3));
        assert_ten_seconds_behind(&fans[1], ada);
    }
}

#[test]
fn a_spectator_at_the_window_is_told_why_there_is_nothing_to_see_yet() {
    let (lan, mut hosting) = (Lan::new(), deathmatch(1));
    hosting.rules.spectator_delay = Duration::from_secs(20);
    let (_ada, bob) = (lan.headless("Ada", hosting, |_| {}), lan.machine("Bob"));
    bob.pick(&["Multiplayer", "Join a match"]);
    bob.set("Only watch", "On");
    bob.pick(&["Ada"]);
    bob.wait_for_text("The match has begun.");
    bob.wait_for_text("Watching Ada");
}
