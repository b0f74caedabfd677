//! Rooms with a password.

use std::time::Duration;

use ticlock_netplay::BotPilot;
use ticlock_session::{Hosting, Plan};

use crate::harness::*;
use crate::room::{deathmatch, wait_for_match};

fn with_password(plan: &mut Plan) {
    plan.profile.password = Some("swordfish".into());
    plan.pilot = Box::new(BotPilot::new(plan.profile.seed));
}

pub fn host(lan: &Lan, name: &str, hosting: Hosting) -> Headless {
    lan.headless(name, hosting, with_password)
}

pub fn join(lan: &Lan, name: &str, through: &Headless) -> Headless {
    let member = lan.headless(name, guest(through.address(), |_| {}), with_password);
    member.wait_until("the room", |it| it.room().is_some());
    member
}

#[test]
fn a_private_room_has_bots_changes_maps_and_outlives_its_host() {
    let lan = Lan::new();
    let ada = &host(&lan, "Ada", deathmatch(3));
    let (bob, cy) = (&join(&lan, "Bob", ada), &join(&lan, "Cy", ada));
    ada.command("bot add");
    wait_for_match(&[ada, bob, cy], "MAP01", &["Ada", "Bob", "Cy", "Bot 1"]);
    ada.command("map MAP02");
    wait_for_match(&[ada, bob, cy], "MAP02", &["Ada", "Bob", "Cy", "Bot 1"]);
    ada.finish().unwrap();
    bob.wait_to_say("Bob leads.");
    let di = &join(&lan, "Di", cy);
    wait_for_match(&[bob, cy, di], "MAP02", &["Bob", "Cy", "Di"]);
    bob.command("map MAP01");
    wait_for_match(&[bob, cy, di], "MAP01", &["Bob", "Cy", "Di"]);
    lan.run_for(Duration::from_secs(2));
    assert_eq!(di.finish().unwrap().stats.desyncs, 0);
}

#[test]
fn a_kick_holds_against_the_key_under_any_name_and_through_any_member() {
    let lan = Lan::new();
    let ada = &host(&lan, "Ada", deathmatch(3));
    let (bob, cy) = (&join(&lan, "Bob", ada), &join(&lan, "Cy", ada));
    wait_for_match(&[ada, bob, cy], "MAP01", &["Ada", "Bob", "Cy"]);
    ada.command("kick Cy");
    cy.wait_until("the end", Headless::is_over);
    assert!(cy.finish().unwrap_err().to_string().contains("kicked"));
    wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bob"]);
    let again = lan.headless_on(cy.machine(), "Eve", guest(bob.address(), |_| {}), with_password);
    again.wait_until("the end", Headless::is_over);
    assert!(again.finish().unwrap_err().to_string().contains("kicked"));
}

#[test]
fn a_bot_refuses_a_kicked_key_too() {
    let lan = Lan::new();
    let ada = &host(&lan, "Ada", deathmatch(2));
    let cy = &join(&lan, "Cy", ada);
    ada.command("bot add");
    wait_for_match(&[ada, cy], "MAP01", &["Ada", "Cy", "Bot 1"]);
    ada.command("kick Cy");
    wait_for_match(&[ada], "MAP01", &["Ada", "Bot 1"]);
    let bot = lan.sockets_of(ada.machine()).into_iter().find(|&it| it != ada.address()).unwrap();
    let again =
        lan.headless_on(cy.machine(), "Eve", guest(bot, |it| it.spectate = true), with_password);
    again.wait_until("the end", Headless::is_over);
    assert!(again.finish().unwrap_err().to_string().contains("kicked"));
}

#[test]
fn a_password_for_a_match_that_has_none_is_said_to_protect_nothing() {
    let lan = Lan::new();
    let ada = &lan.headless("Ada", deathmatch(2), |_| {});
    let bob = &join(&lan, "Bob", ada);
    bob.wait_to_say("The match has no password, so nothing is encrypted.");
    wait_for_match(&[ada, bob], "MAP01", &["Ada", "Bob"]);
    let cy = &lan.headless("Cy", guest(bob.address(), |_| {}), |_| {});
    wait_for_match(&[ada, bob, cy], "MAP01", &["Ada", "Bob", "Cy"]);
}
