//! Making a link in the menus, and joining by one.

use ticlock_client::InputEvent;
use ticlock_net::Invitation;
use ticlock_session::{MappingProtocol, RouterAnswer};
use ticlock_ui::Input;

use crate::harness::*;

fn mapped(outside: &str) -> RouterAnswer {
    RouterAnswer::Mapped(MappingProtocol::Upnp, outside.parse().unwrap())
}

fn host(machine: &Machine) {
    machine.pick(&["Multiplayer", "Host a match"]);
    machine.set("Play on", "Internet");
    machine.pick(&["Open the lobby"]);
    machine.wait_for_text("Finding a way in from the internet");
}

/// On the invitation's page.
fn copy_link(machine: &Machine) -> Invitation {
    machine.pick(&["Copy the link"]);
    machine.wait_for_text("Copied");
    machine.clipboard.text().parse().unwrap()
}

fn leads_to(link: &Invitation, address: &str) -> bool {
    link.addresses().contains(&address.parse().unwrap())
}

fn press_ctrl_v(machine: &Machine) {
    machine.input(InputEvent::Press(Input::LeftCtrl));
    machine.input(InputEvent::Press(Input::V));
    machine.type_text("v");
    machine.input(InputEvent::Release(Input::V));
    machine.input(InputEvent::Release(Input::LeftCtrl));
}

/// A host whose lobby shows, and its link.
fn inviting(lan: &Lan, name: &str) -> (Machine, Invitation) {
    let machine = lan.machine(name);
    host(&machine);
    machine.router_answers(mapped("203.0.113.7:5029"));
    machine.wait_for_text("The router opened a port by UPnP.");
    machine.pick(&["Invitation"]);
    let link = copy_link(&machine);
    machine.pick(&["Back"]);
    (machine, link)
}

#[test]
fn a_link_is_copied_in_the_lobby_and_pasted_by_the_menu_or_the_keys() {
    let lan = Lan::new();
    let (ada, link) = inviting(&lan, "Ada");
    assert!(leads_to(&link, "203.0.113.7:5029") && ada.has_said(&link.to_string()));
    let [bob, cy, di] = ["Bob", "Cy", "Di"].map(|name| lan.machine(name));
    for guest in [&bob, &cy, &di] {
        guest.clipboard.set(&format!("[20:01] Ada: join <{link}>\r\n"));
    }
    bob.pick(&["Multiplayer", "Paste an invitation"]);
    ada.wait_for_text("Bob Ready");
    cy.pick(&["Multiplayer", "Join a match"]);
    press_ctrl_v(&cy);
    ada.wait_for_text("Cy Ready");
    di.pick(&["Multiplayer", "Join a match", "Address"]);
    press_ctrl_v(&di);
    di.tap(Input::Enter);
    di.wait_for_eyes(player(4));

    di.tap(Input::F7);
    di.wait_for_text("Ada direct");
    assert!(ada.holds_a_port() && !bob.holds_a_port());
    ada.pick(&["End game", "Yes"]);
    assert!(!ada.holds_a_port());
}

#[test]
fn a_host_with_no_router_is_told_the_port_and_gives_the_link_an_address() {
    let ada = Lan::new().machine("Ada");
    host(&ada);
    ada.pick(&["Invitation", "Copy the link"]);
    assert!(ada.shows("Not ready yet") && ada.clipboard.text().is_empty());
    // This router never gets as far as answering.
    ada.wait_for_text("Forward UDP port 5029 to 10.0.0.1.");
    assert!(ada.shows("Then give your public address below."));
    assert_eq!(copy_link(&ada).addresses().len(), 1);

    ada.fill("Public address", "203.0.113.7:666");
    ada.wait_for_text("Forward UDP port 666 to 10.0.0.1:5029.");
    assert!(ada.shows("Changed"));
    assert!(leads_to(&copy_link(&ada), "203.0.113.7:666"));
}

#[test]
fn the_page_holds_the_whole_of_the_way_round_carrier_nat() {
    let ada = Lan::new().machine("Ada");
    host(&ada);
    ada.router_answers(mapped("100.64.3.4:5029"));
    ada.wait_for_text("This network is behind carrier NAT.");
    ada.pick(&["Invitation"]);
    ada.wait_for_text("ticlock serve --invite");
    assert!(ada.shows("any public machine."));
}

#[test]
fn a_guest_passes_the_link_on_and_makes_its_own_to_outlive_the_host() {
    let lan = Lan::new();
    let ((ada, link), bob, cy) = (inviting(&lan, "Ada"), lan.machine("Bob"), lan.machine("Cy"));
    bob.clipboard.set(&link.to_string());
    bob.pick(&["Multiplayer", "Paste an invitation"]);
    ada.wait_for_text("Bob Ready");
    ada.start();
    bob.wait_for_eyes(player(2));
    bob.clipboard.set("");
    bob.chat("/invite");
    bob.wait_for_text("The link is on the clipboard.");
    assert_eq!(bob.clipboard.text(), link.to_string());

    ada.pick(&["End game", "Yes"]);
    bob.pick(&["Room", "Invitation", "Make my own link"]);
    bob.router_answers(mapped("203.0.113.8:5030"));
    bob.wait_for_text("The router opened a port");
    cy.clipboard.set(&copy_link(&bob).to_string());
    cy.pick(&["Multiplayer", "Paste an invitation"]);
    bob.wait_to_say("Cy joined.");
}

#[test]
fn a_clipboard_with_no_link_or_half_of_one_is_said_to_be_that() {
    let lan = Lan::new();
    let ((_ada, link), bob) = (inviting(&lan, "Ada"), lan.machine("Bob"));
    bob.clipboard.set("a shopping list");
    bob.pick(&["Multiplayer", "Paste an invitation"]);
    bob.wait_for_text("The clipboard holds no invitation.");
    bob.clipboard.set(&link.to_string()[..60]);
    bob.pick(&["OK", "Paste an invitation"]);
    bob.wait_for_text("the invitation is cut short");
}

#[test]
fn a_link_that_is_asked_for_too_soon_comes_when_it_is_ready() {
    let ada = Lan::new().machine("Ada");
    host(&ada);
    ada.pick(&["Chat"]);
    ada.enter("/invite");
    ada.router_answers(mapped("203.0.113.7:5029"));
    ada.wait_for_text("The link is on the clipboard.");
    assert!(leads_to(&ada.clipboard.text().parse().unwrap(), "203.0.113.7:5029"));
}

#[test]
fn an_open_room_has_no_link_and_asks_no_router() {
    let ada = Lan::new().machine("Ada");
    ada.host(&[]);
    ada.pick(&["Chat"]);
    ada.enter("/invite");
    ada.wait_for_text("has no link");
    assert!(!ada.holds_a_port());
}

#[test]
fn the_overlay_tells_a_relayed_player_from_a_direct_one() {
    let lan = Lan::new();
    let ((ada, link), bob, cy) = (inviting(&lan, "Ada"), lan.machine("Bob"), lan.machine("Cy"));
    lan.links().set_cut(1, 2, true);
    lan.links().set_cut(2, 1, true);
    for guest in [&bob, &cy] {
        guest.clipboard.set(&link.to_string());
        guest.pick(&["Multiplayer", "Paste an invitation"]);
        ada.wait_for_text(&format!("{} Ready", guest.name));
    }
    ada.start();
    bob.wait_for_eyes(player(2));
    bob.tap(Input::F7);
    bob.wait_for_text("Ada direct");
    bob.wait_for_text("Cy via 1");
}

#[test]
fn a_player_who_is_relayed_by_a_server_is_shown_as_relayed() {
    let (lan, mut hosting) = (Lan::new(), crate::room::deathmatch(2));
    hosting.is_server = true;
    let server = crate::private::host(&lan, "Server", hosting);
    let (ada, bob) = (lan.machine("Ada"), lan.machine("Bob"));
    lan.links().set_cut(1, 2, true);
    lan.links().set_cut(2, 1, true);
    for guest in [&ada, &bob] {
        guest.pick(&["Multiplayer", "Join a match", "Private"]);
        guest.enter("swordfish");
        server.wait_to_say(&guest.name);
    }
    bob.wait_for_eyes(player(2));
    bob.tap(Input::F7);
    bob.wait_for_text("Ada relayed");
}
