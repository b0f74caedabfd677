//! Mistakes get a message that names the cause, and status 2.

use std::net::UdpSocket;

use crate::support::*;

#[test]
fn a_missing_or_damaged_wad_is_named() {
    let home = Home::new();
    home.write("cut.wad", &room_wad("MAP01", 256)[..100]);
    home.write("text.wad", "not a WAD at all");
    let play = |flags| home.run(&format!("play --headless --tics 1 {flags}"));
    play("--iwad nowhere.wad").refused(&["nowhere.wad"]);
    play("--file nowhere.wad").refused(&["nowhere.wad"]);
    play("--file cut.wad").refused(&["cut.wad", "cut short"]);
    play("--iwad text.wad").refused(&["text.wad", "not a WAD"]);
    play("--deh text.wad").refused(&["text.wad", "not a DeHackEd"]);
    play("--map MAP20").refused(&["MAP20", "MAP01 to MAP02"]);
}

#[test]
fn a_missing_or_damaged_demo_is_named() {
    let home = Home::new();
    home.write("cut.lmp", [109, 2, 1]);
    home.run("demo trace nowhere.lmp").refused(&["nowhere.lmp"]);
    home.run("demo trace cut.lmp").refused(&["cut.lmp", "cut short"]);
}

#[test]
fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    Home::new()
        .run(&format!("host --headless --bind {address}"))
        .refused(&[&address.port().to_string(), "in use"]);
}

#[test]
fn an_absent_host_is_given_up_on() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    Home::new().join(&address, "").finish().refused(&["no answer", &address]);
}

#[test]
fn flags_that_contradict_each_other_say_what_to_change() {
    let host = |flags| Home::new().run(&format!("host --headless --bind 127.0.0.1:0 {flags}"));
    host("--players 2 --bots 2").refused(&["raise it to 3"]);
    host("--sync rollback --ticdup 2").refused(&["--sync classic"]);
    host("--players 9").refused(&["1..=8"]);
}

#[test]
fn a_recording_is_replaced_only_when_forced() {
    let home = Home::new();
    home.write("run.lmp", "precious");
    home.run("play --headless --tics 5 --record run.lmp").refused(&["run.lmp", "--force"]);
    home.run("play --headless --tics 5 --record no/such/folder.lmp").refused(&["cannot write"]);
    assert_eq!(home.read("run.lmp"), b"precious");
    home.run("play --headless --tics 5 --record run.lmp --force").with_status(0);
    assert_eq!(home.read("run.lmp")[0], 109);
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_the_file_is_kept() {
    let (home, text) = (Home::new(), "name = \"Ada\"\nalways_run = perhaps\n");
    home.write("mine.toml", text);
    home.run("play --config mine.toml").refused(&["mine.toml", "line 2"]);
    assert_eq!(home.read("mine.toml"), text.as_bytes());
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_a_window_command_suggests_headless() {
    Home::new().run("host --bind 127.0.0.1:0").refused(&["no display", "--headless"]);
    Home::new().run("play").refused(&["no display", "--headless --tics N"]);
}
