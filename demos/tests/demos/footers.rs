//! What follows the end marker.

use ticlock_demos::{DemoError, Recording};
use ticlock_sim::{Dialect, GameVersion};
use ticlock_wad_tools::{IwadKind, WadWriter};

use crate::test_game::{lmp, played, recorded};

fn after(trailer: &[u8]) -> Result<Recording, DemoError> {
    Recording::parse(&[&lmp(&[[0; 4]; 2]), trailer].concat())
}

fn footer(command_line: &str) -> Vec<u8> {
    WadWriter::pwad().add("PORTNAME", "dsda-doom 0.29\x1b").add("CMDLINE", command_line).finish()
}

fn told(command_line: &str) -> Recording {
    after(&footer(command_line)).unwrap()
}

fn files(recording: &Recording) -> Vec<String> {
    recording.files.iter().map(|file| format!("{} {}", file.role, file.name)).collect()
}

#[test]
fn a_command_line_gives_the_files_and_the_rules() {
    let recording = told(
        r#"-IWAD "DOOM2.WAD" -file "my map.wad" "-b.wad" -deh "x.deh" -complevel 4 -solo-net"#,
    );
    assert_eq!(
        files(&recording),
        ["iwad DOOM2.WAD", "pwad my map.wad", "pwad -b.wad", "patch x.deh"]
    );
    assert_eq!(recording.version(), Some(GameVersion::Final));
    assert_eq!(recording.recorded_by.as_deref(), Some("dsda-doom 0.29"));
    assert!(recording.settings.netgame && recording.warnings.is_empty());
    assert_eq!(recording.script.len(), 2);
}

#[test]
fn a_footer_cannot_point_outside_the_search_path() {
    let recording = told(r#"-file "../../up.wad" "C:\games\down.wad""#);
    assert_eq!(files(&recording), ["pwad up.wad", "pwad down.wad"]);
}

#[test]
fn an_unsupported_option_is_named() {
    for option in ["-record", "-set overrun_reject_emulate=0"] {
        assert!(told(option).warnings[0].contains(option), "{option}");
    }
}

#[test]
fn overruns_that_are_emulated_here_get_no_warning() {
    let line = "-set overrun_donut_emulate=1 -set overrun_reject_emulate = 1 -spechits_overflow \
        -missedbackside_overflow -complevel 2";
    assert_eq!(told(line).warnings, [""; 0]);
}

#[test]
fn an_option_that_changes_play_is_refused_by_name() {
    let refusal = |option| after(&footer(option)).unwrap_err().to_string();
    for option in
        ["-coop_spawns", "-chain_episodes", "-spechit 5", "-set overrun_intercept_emulate=0"]
    {
        assert!(refusal(option).contains(option), "{option}");
    }
    assert!(refusal("-complevel 0").contains("Doom 1.2"));
}

#[test]
fn the_port_that_recorded_it_decides_the_dialect() {
    let by = |port| after(&WadWriter::pwad().add("PORTNAME", port).finish()).unwrap().dialect;
    assert_eq!(
        ["dsda-doom 0.29.4", "PrBoom-Plus 2.5.1.5", "Woof 15.2.0", "Crispy Doom 7.0.0"].map(by),
        [Dialect::Dsda, Dialect::Dsda, Dialect::Woof, Dialect::Chocolate]
    );
    let plain = after(&[]).unwrap();
    for stored in [plain.to_match_file(), plain.to_lmp().unwrap()] {
        assert_eq!(Recording::parse(&stored).unwrap().dialect, Dialect::Chocolate);
    }
}

#[test]
fn what_crispy_doom_sideloads_is_left_out() {
    let recording = told(r#"-iwad "doom2.wad" -file "a.wad" "NERVE.WAD" "masterlevels.wad""#);
    assert_eq!(files(&recording), ["iwad doom2.wad", "pwad a.wad"]);
    assert!(recording.warnings[0].contains("NERVE.WAD"));
    assert_eq!(files(&told("-file nerve.wad")), ["pwad nerve.wad"]);
}

#[test]
fn an_old_demo_gets_the_rules_of_1_9_and_one_older_than_1_666_says_so() {
    for (version, warnings) in [(104, 1), (105, 1), (106, 0), (108, 0)] {
        let mut bytes = lmp(&[[0; 4]]);
        bytes[0] = version;
        let recording = Recording::parse(&bytes).unwrap();
        let settings = recording.settings_for(IwadKind::Retail, None);
        assert_eq!((settings.version, recording.warnings.len()), (GameVersion::Doom19, warnings));
    }
}

#[test]
fn a_footer_is_found_after_other_bytes() {
    let recording = after(&[b"\n\n".to_vec(), footer("-complevel 3")].concat()).unwrap();
    assert_eq!(recording.version(), Some(GameVersion::Ultimate));
}

#[test]
fn other_trailers_are_ignored() {
    for trailer in [&b"*CNDM#\x01\x02\x03"[..], b"Woof 5.0\n-iwad doom2.wad"] {
        assert_eq!(after(trailer).unwrap(), after(&[]).unwrap());
    }
}

#[test]
fn a_damaged_footer_is_a_warning() {
    let recording = after(&footer("-iwad a.wad")[..30]).unwrap();
    assert!(recording.warnings[0].contains("footer is damaged"));
}

#[test]
fn a_changed_command_is_placed_within_a_second() {
    let mut bytes = recorded(120, 1).to_lmp().unwrap();
    assert_eq!(played(&Recording::parse(&bytes).unwrap()).divergence(), None);
    bytes[13 + 4 * 50 + 2] = 1;
    let stretch = played(&Recording::parse(&bytes).unwrap()).divergence().unwrap();
    assert_eq!((stretch.first_tic, stretch.last_tic), (35, 69));
}

#[test]
fn a_changed_header_is_obeyed_and_so_is_caught() {
    for (offset, value) in [(3, 2), (7, 1)] {
        let mut bytes = recorded(40, 1).to_lmp().unwrap();
        bytes[offset] = value;
        assert!(played(&Recording::parse(&bytes).unwrap()).divergence().is_some());
    }
}

#[test]
fn tics_cut_from_the_end_are_caught() {
    let mut bytes = recorded(80, 1).to_lmp().unwrap();
    bytes.drain(13 + 4 * 75..13 + 4 * 80);
    let stretch = played(&Recording::parse(&bytes).unwrap()).divergence().unwrap();
    assert_eq!((stretch.first_tic, stretch.last_tic), (70, 79));
}
