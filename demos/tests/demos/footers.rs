//! What follows the end marker.

use ticlock_demos::{DemoError, Recording};
use ticlock_sim::GameVersion;
use ticlock_wad_tools::WadWriter;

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
    for option in ["-record", "-spechit 5", "-set overrun_reject_emulate=0"] {
        assert!(told(option).warnings[0].contains(option), "{option}");
    }
    assert!(told("-set overrun_donut_emulate=1").warnings.is_empty());
    for (option, name) in [("-coop_spawns", "-coop_spawns"), ("-complevel 0", "Doom 1.2")] {
        assert!(after(&footer(option)).unwrap_err().to_string().contains(name));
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
