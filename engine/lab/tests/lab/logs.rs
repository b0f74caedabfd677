use ticlock_lab::{Log, LogError, Story};

use crate::common::*;

const VERSION_1: &str = include_str!("../fixtures/event-log-1.json");

#[test]
fn a_log_comes_back_from_its_file() {
    let log = lesson("desync", "seconds=2 loss_percent=10");
    assert!(Log::from_json(&log.to_json()).unwrap() == log);
}

#[test]
fn a_version_1_log_still_tells_its_story() {
    let log = Log::from_json(VERSION_1.as_bytes()).unwrap();
    assert_eq!(
        saying(&log, "loses"),
        ["Indigo sends Green tic 3, but the network loses the packet, and neither is told."]
    );
}

#[test]
fn a_later_version_is_named() {
    let error = Log::from_json(br#"{"event_log":2,"log":[]}"#).unwrap_err();
    assert!(matches!(error, LogError::OtherVersion(2)));
}

#[test]
fn no_wrong_number_in_a_log_causes_a_panic() {
    let starts = VERSION_1.match_indices([':', '[', ',']).map(|(at, _)| at + 1);
    let mut refused = 0;
    for start in starts.step_by(3) {
        let digits = VERSION_1[start..].bytes().take_while(u8::is_ascii_digit).count();
        for wrong in ["0", "9", "4294967295", "18446744073709551615"].iter().filter(|_| digits > 0)
        {
            let file = [&VERSION_1[..start], wrong, &VERSION_1[start + digits..]].concat();
            match Log::from_json(file.as_bytes()) {
                Ok(log) => _ = (Story::of(&log).diagram(0..500_000), log.figures(), log.pcap()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 50);
}

#[test]
fn a_servers_tics_keep_their_name_in_the_file() {
    let file = play("sync=server seconds=1").to_json();
    assert!(String::from_utf8_lossy(&file).contains(r#"{"served":"#));
}
