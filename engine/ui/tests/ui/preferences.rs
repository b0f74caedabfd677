use ticlock_ui::{Action, Input, Preferences};

const VERSION_1: &str = include_str!("../fixtures/preferences-1.toml");

fn read(text: &str) -> Preferences {
    Preferences::from_toml(text.as_bytes()).unwrap()
}

#[test]
fn version_1_is_read_however_an_editor_saves_it() {
    let preferences = read(VERSION_1);
    assert_eq!((preferences.name.as_str(), preferences.music_volume), ("Zoë", 20));
    assert_eq!(preferences.mouse.sensitivity, 1.5);
    assert_eq!(preferences.bindings.inputs(Action::Forward), [Input::Z, Input::Up]);
    assert_eq!(read(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))), preferences);
    let utf16 = format!("\u{feff}{VERSION_1}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Preferences::from_toml(&utf16), Ok(preferences));
}

#[test]
fn a_new_file_reads_back_the_same() {
    let mut preferences = read(VERSION_1);
    preferences.name = "\"a\" \\ 'b' #c".into();
    assert_eq!(read(&preferences.update_toml(b"").unwrap()), preferences);
}

#[test]
fn saving_changes_only_what_changed() {
    let mut preferences = read(VERSION_1);
    assert_eq!(preferences.update_toml(VERSION_1.as_bytes()).unwrap(), VERSION_1);
    preferences.music_volume = 35;
    let saved = preferences.update_toml(VERSION_1.as_bytes()).unwrap();
    assert_eq!(saved, VERSION_1.replace("music = 20", "music = 35"));
}

#[test]
fn changes_are_laid_over_edits_made_meanwhile() {
    let on_disk = read("volume = { sound = 1, music = 2 }");
    let changed = read("volume.music = 3\nmouse.sensitivity = 0.3\nkeys.use = 'q'");
    assert_eq!(
        on_disk.with_changes(&Preferences::default(), &changed),
        read("volume = { sound = 1, music = 3 }\nmouse.sensitivity = 0.3\nkeys.use = 'q'")
    );
}

#[test]
fn text_in_another_encoding_is_refused_at_its_line() {
    for file in [&b"# a\n# caf\xe9"[..], b"# a\n#\0", b"\xff\xfe#\0\n\0#\0\x00\xd8"] {
        let error = Preferences::from_toml(file).unwrap_err().to_string();
        assert_eq!(error, "line 2: this is not UTF-8 text; save the file as UTF-8");
    }
}

#[test]
fn saving_adds_what_the_file_lacks_whatever_its_layout() {
    let mut wanted = read(VERSION_1);
    (wanted.sound_volume, wanted.video.classic) = (1, true);
    for file in ["# mine", "volume.music = 3\r\n", "volume = { music = 3 }", "[keys]\nuse = 'q'"] {
        assert_eq!(read(&wanted.update_toml(file.as_bytes()).unwrap()), wanted, "{file}");
    }
}

#[test]
fn a_mistake_names_its_line_and_its_fix_and_is_never_saved_over() {
    for (text, line, fix) in [
        ("[volume]\n\nmusic = 101", 3, "from 0 to 100"),
        ("[video]\nfulscreen = true", 2, "did you mean `fullscreen`?"),
        ("[video]\nclassic = 'yes'", 2, "true or false"),
        ("\nname = 'x'", 2, "under [player]"),
        ("\n[vidoe]", 2, "write [video]"),
        ("[keys]\nrun = [\n'w',\n'shift']", 4, "did you mean \"left-shift\"?"),
        ("[keys]\nuse = 'escape'", 2, "choose another key"),
        ("[mouse]\nsensitivity = nan", 2, "from 0.05 to 20"),
        ("[mouse]\nsensitivity = 1,5", 2, "a point in decimals"),
        ("[player]\nname = “x”", 2, "straight quotes"),
        ("[player]\nname = \"\\u001b\"", 2, "printable"),
        ("[volume]\nmusic = 1\nmusic = 2", 3, "only one"),
        ("[video]\ncrosshair = true", 2, "\"off\", \"dot\" or \"cross\""),
        ("[video]\nfield_of_view = 150", 2, "from 60 to 120"),
        ("[video]\nframe_cap = 0", 2, "from 30 to 1000"),
        ("version = 3", 1, "newer"),
    ] {
        let error = Preferences::from_toml(text.as_bytes()).unwrap_err();
        assert!(error.line == line && error.problem.contains(fix), "{text}: {error}");
        assert_eq!(Preferences::default().update_toml(text.as_bytes()), Err(error));
    }
}

#[test]
fn a_key_that_an_older_file_uses_does_not_also_chat_or_vote() {
    let preferences = Preferences::from_toml(b"[keys]\nforward = \"y\"").unwrap();
    assert_eq!(Vec::from_iter(preferences.bindings.actions(Input::Y)), [Action::Forward]);
    assert_eq!(preferences.bindings.inputs(Action::VoteYes), [Input::F1]);
}

#[test]
fn a_key_that_an_older_file_uses_does_not_also_restart_or_rewind() {
    let bindings =
        read("[keys]\nforward = 'z'\nmap_follow = 'home'\nmap_zoom_out = 'minus'").bindings;
    assert_eq!(Vec::from_iter(bindings.actions(Input::Z)), [Action::Forward]);
    assert_eq!(Vec::from_iter(bindings.actions(Input::Home)), [Action::MapFollow]);
    assert_eq!(bindings.inputs(Action::Slower), [Input::Minus, Input::PadMinus]);
}
