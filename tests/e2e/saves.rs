//! Going on from a saved game.

use crate::support::*;

#[test]
fn a_loaded_game_goes_on_from_its_last_tic_and_finds_its_own_files() {
    let home = Home::new();
    home.write("room.wad", room_wad("MAP04", 512));
    home.run("play --file room.wad --headless --bot --tics 50 --record first.tlm").with_status(0);
    assert_eq!(
        home.run("play --load first.tlm --headless --tics 20 --record both.lmp --json").json()["tics"],
        70
    );
    assert!(
        home.run("demo trace both.lmp")
            .output()
            .starts_with(&home.run("demo trace first.tlm").output())
    );

    home.write("room.wad", room_wad("MAP04", 640));
    home.run("play --load first.tlm --headless --tics 1").refused(&["first.tlm", "room.wad"]);
    home.run("play --load 3 --headless --tics 1").refused(&["no saved game", "slot3.tlm"]);
}

#[test]
fn a_saved_coop_match_is_resumed_by_a_host() {
    let (here, there) = (Home::new(), Home::new());
    here.host("--mode coop --bots 1 --tics 40 --record saved.tlm").0.finish().with_status(0);
    let (host, address) = here.host("--load saved.tlm --tics 30 --record whole.lmp");
    let guest = there.join(&address, "");
    assert_agree(&[host.finish().json(), guest.finish().json()], 30);

    let whole = here.run("demo trace whole.lmp").output();
    assert_eq!(whole.lines().count(), 70);
    assert!(whole.starts_with(&here.run("demo trace saved.tlm").output()));
}

#[test]
fn whoever_saved_a_match_keeps_their_seat_on_hosting_it() {
    let home = Home::new();
    let (host, address) = home.host("--mode coop --tics 10 --name Ada");
    assert_eq!(home.join(&address, "--name Bob --record second.tlm").finish().json()["seat"], 2);
    host.finish().with_status(0);

    // A stranger who hosts it takes over from whoever saved it.
    for name in ["Bob", "Stranger"] {
        let (host, address) = home.host(&format!("--load second.tlm --tics 10 --name {name}"));
        let guest = home.join(&address, "");
        let reports = [host, guest].map(|peer| peer.finish().json());
        assert_agree(&reports, 10);
        assert_eq!([&reports[0]["seat"], &reports[1]["seat"]], [2, 1], "{name}");
    }
}
