use ticlock_lab::{Scenario, Sweep};

fn mistake(file: &str) -> String {
    Scenario::from_toml(file.as_bytes()).and_then(|it| it.check()).unwrap_err().to_string()
}

#[test]
fn a_mistake_is_given_its_line_and_its_fix() {
    #[rustfmt::skip]
    let cases = [
        ("seed = 1\nloss = 5", "line 2: there is no setting \"loss\"; did you mean loss_percent?"),
        ("\n\nplayers = 9", "line 3: players cannot be \"9\"; use a whole number from 2 to 8"),
        ("loss_percent = nan", "line 1: loss_percent cannot be \"NaN\"; use a plain number from 0 to 100"),
        ("sync = \"rolback\"", "line 1: sync cannot be \"rolback\"; did you mean rollback?"),
        ("transport = \"x\"", "line 1: transport cannot be \"x\"; choose from udp, tcp"),
        ("seed = [1]", "line 1: \"seed\" takes one number or one quoted word"),
        ("", "line 1: the file sets nothing; start it with, say, players = 4"),
        ("scenario = 2", "line 1: this release reads only scenario = 1; update it"),
        ("[[events]]\nat_ms = 1", "line 1: there is no group \"events\"; did you mean event?"),
        ("sync = \"classic\"\nextratics = 7", "line 2: 7 extratics do not fit in 12 backup tics; use at most 6"),
        ("players = 2\n[[peer]]\nplayer = 3", "line 3: there is no player 3; choose 1 to 2, or raise players to 3"),
        ("[[peer]]\nplayer = 1\ndrift = 3", "line 3: there is no setting \"drift\"; did you mean drift_percent?"),
        ("[[peer]]\nplayer = 1\nseed = 3", "line 3: seed does not belong in this group; move it above the first [[group]]"),
        ("\n[[event]]\nat_ms = 5\ndo = \"crash\"", "line 2: player is missing; add, say, player = 2"),
        ("[[event]]\ndo = \"crash\"\nat = 5", "line 3: there is no setting \"at\"; did you mean at_ms?"),
        ("[[link]]\nfrom = 1\nto = 1", "line 1: from and to are the same player; change one"),
        ("[[event]]\nat_ms = 70_000\ndo = \"quit\"\nplayer = 1", "line 2: at_ms is 70000, but the match ends at 60000; lower at_ms or raise seconds"),
        ("game = \"pinball\"\nsync = \"server\"", "line 1: a server plays only Doom; set game to doom, or sync to lockstep"),
        ("seed = 1\nbug = \"float\"", "line 2: only pinball has bugs to switch on; set game to pinball"),
        ("[[peer]]\nplayer = 1\ncheat = \"renege\"", "line 1: look-ahead and renege need game = \"hands\" and sync = \"commit-reveal\"; set both"),
        ("knobs = \"tikdup\"", "line 1: knobs has a mistake: there is no knob \"tikdup\"; did you mean ticdup?"),
    ];
    for (file, expected) in cases {
        assert_eq!(mistake(file), expected);
    }
    let unquoted = mistake("seed = 1\nsync = classic");
    assert!(unquoted.starts_with("line 2: cannot read \"sync = classic\""), "{unquoted}");
    assert!(unquoted.ends_with("key = \"word\""));
}

#[test]
fn a_version_1_file_reads_the_same_however_an_editor_saved_it() {
    let file = include_str!("../fixtures/scenario-1.toml");
    let read = |bytes: &[u8]| format!("{:?}", Scenario::from_toml(bytes).unwrap());
    let utf16: Vec<_> =
        format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [file.replace('\n', "\r\n").into(), format!("\u{feff}{file}").into(), utf16] {
        assert_eq!(read(&saved), read(file.as_bytes()));
    }
    let scenario = Scenario::from_toml(file.as_bytes()).unwrap();
    assert_eq!(scenario.names(), ["Green", "Zoë", "Brown"]);
    assert_eq!(
        scenario.to_string(),
        "3 players, classic (ticdup 1, extratics 1), 80 ms round trip, 2.5 % loss, 6 s, seed 7"
    );
}

#[test]
fn a_setting_that_the_model_ignores_is_pointed_out() {
    let warnings = Scenario::default().with("ticdup", 2).unwrap().unused_settings();
    assert_eq!(warnings, ["--ticdup: ticdup does nothing with lockstep; set sync to classic"]);
}

#[test]
fn a_bad_sweep_is_refused_with_an_example() {
    for sweep in ["dealy", "ticdup", "loss=", "loss=1,x", "loss=inf"] {
        assert!(Sweep::parse(sweep).unwrap_err().to_string().contains("as in"), "{sweep}");
    }
}
