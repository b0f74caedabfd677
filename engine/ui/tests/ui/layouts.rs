use ticlock_ui::{Action, Input, KeyboardLayout, Preferences};

const BY_HAND: &str = include_str!("../fixtures/preferences-1.toml");
const BY_MENUS: &str = include_str!("../fixtures/preferences-1-azerty.toml");

/// The layout that types `typed` where a US keyboard types `us`, and is otherwise the same.
fn layout(us: &str, typed: &str) -> KeyboardLayout {
    let pairs = us.chars().zip(typed.chars()).chain(('!'..='~').map(|it| (it, it)));
    KeyboardLayout::from_fn(|key| {
        let is_key = |&(us, _): &(char, char)| KeyboardLayout::default().key_for(us) == Some(key);
        pairs.clone().find(is_key).map(|(_, typed)| typed)
    })
}

fn azerty() -> KeyboardLayout {
    layout("`1234567890-qw[]a;'\\zm,./", "²&é\"'(-è_çà)az^$qmù*w,;:!")
}

fn upgraded(text: &str, layout: &KeyboardLayout) -> (String, Preferences) {
    let text = Preferences::upgrade_toml(text.as_bytes(), layout).unwrap();
    assert_eq!(Preferences::upgrade_toml(text.as_bytes(), &azerty()).unwrap(), text);
    let preferences = Preferences::from_toml(text.as_bytes()).unwrap();
    (text, preferences)
}

#[test]
fn keys_are_named_by_what_they_type() {
    use Input::*;
    let names = [W, Digit2, M, Period, Apostrophe, Space].map(|key| azerty().name(key));
    assert_eq!(names, ["z", "2", "comma", ":", "u-grave", "space"]);
    assert_eq!(layout("qwa/", "йцф.").name(W), "w");
    assert_eq!(azerty().us_equivalent(W), Z);
}

#[test]
fn keys_chosen_in_version_1_keep_their_places_on_azerty() {
    let (text, by_hand) = upgraded(BY_HAND, &azerty());
    let expected = BY_HAND.replace("version = 1", "version = 2").replace("\"Z\"", "\"w\"");
    assert_eq!(text, expected.replace("\"q\"", "[\"a\"]"));
    assert_eq!(Vec::from_iter(by_hand.bindings.actions(Input::W)), [Action::Forward]);

    let (text, by_menus) = upgraded(BY_MENUS, &azerty());
    assert!(text.contains("forward = [\"w\", \"up\"]   # the key above S"), "{text}");
    assert_eq!(by_menus.bindings.inputs(Action::StepLeft), [Input::A, Input::Comma]);
    assert_eq!(by_menus.bindings.inputs(Action::Use)[0], Input::Semicolon);
    assert_eq!(Vec::from_iter(by_menus.bindings.actions(Input::Digit6)), [Action::Weapon6]);
}

#[test]
fn a_default_gives_way_to_a_chosen_key_in_its_place() {
    let (_, preferences) = upgraded("[keys]\r\nuse = 'z'\r\n", &azerty());
    assert_eq!(Vec::from_iter(preferences.bindings.actions(Input::W)), [Action::Use]);
    assert_eq!(Vec::from_iter(preferences.bindings.actions(Input::Z)), [Action::Forward]);
}

#[test]
fn only_the_version_changes_for_defaults_or_a_us_keyboard() {
    let defaults = Preferences::default().to_toml();
    assert_eq!(upgraded(&defaults.replace("version = 2", "version = 1"), &azerty()).0, defaults);
    for file in [BY_HAND, BY_MENUS] {
        let (text, _) = upgraded(file, &KeyboardLayout::default());
        assert_eq!(text, file.replace("version = 1", "version = 2"));
    }
}
