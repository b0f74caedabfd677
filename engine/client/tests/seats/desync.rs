//! A desync, and its repair.

use ticlock_net::{JoinOptions, Tic};
use ticlock_session::{DEFAULT_PORT, GuestFiles, Role};

use crate::harness::*;

#[test]
fn the_odd_one_out_is_told_of_its_repair_and_keeps_its_eyes() {
    let lan = Lan::new();
    let [ada, bob, cy] = ["Ada", "Bob", "Cy"].map(|name| lan.machine(name));
    ada.host(&[]);
    let options = JoinOptions::new((ada.ip(), DEFAULT_PORT).into());
    let guest = Role::Guest(options, GuestFiles::Shared(bob.files.clone()));
    bob.start_match(guest, 0, |plan| plan.inject_desync = Some(Tic(20)));
    ada.wait_to_say("Bob");
    cy.join(&ada);
    ada.wait_to_say("Cy");
    ada.start();

    ada.wait_for_text("Desync at tic 20 with player 2 (Bob)");
    bob.wait_for_text("Repaired at tic");
    bob.wait_to_say("parted at tic 20");
    bob.wait_for_eyes(player(2));
    assert!(!ada.has_said("Repaired") && !cy.has_said("Repaired"));
    let sum = |machine: &Machine| machine.game().map(|game| (game.state().tic, game.checksum()));
    bob.wait_until("the same state as Ada's", |bob| sum(bob) == sum(&ada));
}
