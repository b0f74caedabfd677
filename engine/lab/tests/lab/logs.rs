use ticlock_lab::log::What;
use ticlock_lab::{Log, LogError, Story};

use crate::common::*;

const VERSION_1: &str = include_str!("../fixtures/event-log-1.json");

#[test]
fn a_log_comes_back_from_its_file() {
    for name in ["desync", "wrong-prediction", "relay", "look-ahead", "floats"] {
        let log = lesson(name, "seconds=4 loss_percent=10");
        assert!(Log::from_json(&log.to_json()).unwrap() == log, "{name}");
    }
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

/// Puts wrong numbers in every `step`th place of a file, and returns how many were refused.
fn refusals(file: &str, step: usize) -> usize {
    let starts = file.match_indices([':', '[', ',']).map(|(at, _)| at + 1);
    let mut refused = 0;
    for start in starts.step_by(step) {
        let digits = file[start..].bytes().take_while(u8::is_ascii_digit).count();
        for wrong in ["0", "9", "4294967295", "18446744073709551615"].iter().filter(|_| digits > 0)
        {
            match Log::from_json(
                [&file[..start], wrong, &file[start + digits..]].concat().as_bytes(),
            ) {
                Ok(log) => _ = (tell_all(&log), Story::of(&log).diagram(0..500_000), log.pcap()),
                Err(_) => refused += 1,
            }
        }
    }
    refused
}

#[test]
fn no_wrong_number_in_a_log_causes_a_panic() {
    assert!(refusals(VERSION_1, 3) > 50);
}

#[test]
fn no_wrong_number_in_any_kind_of_entry_causes_a_panic() {
    let names = "wrong-majority wrong-prediction relay away look-ahead see-all floats \
        lag-compensation dead-reckoning budget";
    for name in names.split(' ') {
        let mut log = lesson(name, "");
        let mut kinds = std::collections::HashSet::new();
        log.packets.clear();
        log.entries.retain(|it| {
            let is_packet = matches!(it.what, What::Sent(_) | What::Received(_));
            !is_packet && kinds.insert((std::mem::discriminant(&it.what), it.evidence.is_some()))
        });
        log.entries.iter_mut().for_each(|entry| entry.counters = None);
        assert!(refusals(&String::from_utf8(log.to_json()).unwrap(), 1) > 10, "{name}");
    }
}

#[test]
fn a_servers_tics_keep_their_name_in_the_file() {
    let file = play("sync=server seconds=1").to_json();
    assert!(String::from_utf8_lossy(&file).contains(r#"{"served":"#));
}
