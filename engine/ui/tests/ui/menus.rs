use std::time::Duration;

use ticlock_render::{Canvas, Pixels};
use ticlock_sim::{Mode, Seat, Skill};
use ticlock_ui::Input::{self, Backspace, Down, End, Enter, Escape, Left, MouseLeft, Right, Up};
use ticlock_ui::*;
use ticlock_wad_tools::MapName;

use crate::test_game::{builtin_iwad, content};

fn open(maps: &[&str]) -> Menu {
    let mut menu =
        Menu::new(&content(builtin_iwad(), maps, |_| {}), &Preferences::default()).unwrap();
    menu.open();
    menu
}

/// Presses keys, and gives what has been asked for besides sounds.
fn press(menu: &mut Menu, keys: &[Input]) -> Vec<MenuAction> {
    keys.iter().for_each(|&key| menu.press(key));
    let actions = std::iter::from_fn(|| menu.next_action());
    actions.filter(|action| !matches!(action, MenuAction::Sound(_))).collect()
}

fn type_text(menu: &mut Menu, text: &str) {
    text.chars().for_each(|letter| menu.type_char(letter));
}

/// Chooses one item after another by their first letters.
fn choose(menu: &mut Menu, initials: &str) {
    for initial in initials.chars() {
        menu.type_char(initial);
        menu.press(Enter);
    }
}

fn lobby(players: usize) -> Lobby {
    let player = |colour| {
        let mut player = LobbyPlayer::default();
        (player.name, player.colour) = ("木".repeat(99), colour);
        player
    };
    let mut lobby = Lobby::default();
    lobby.players = Seat::all().take(players).map(player).collect();
    (lobby.seats, lobby.you, lobby.hosting) = (3, Some(0), true);
    lobby
}

fn room(people: usize, you_lead: bool) -> room::Room {
    let person = room::Person { name: "木".repeat(99), is_you: true, ..Default::default() };
    room::Room {
        people: vec![person; people],
        standings: vec![Default::default(); people],
        maps: (1..people as u8).map(MapName::Numbered).collect(),
        log: vec!["long ".repeat(99); people],
        you_lead,
        ..Default::default()
    }
}

#[test]
fn a_new_game_asks_for_an_episode_only_if_there_are_several() {
    let mut menu = open(&[]);
    let (map, skill) = (MapName::Numbered(1), Skill::Medium);
    assert_eq!(press(&mut menu, &[Enter, Enter]), [MenuAction::NewGame { map, skill }]);
    assert!(!menu.is_open());

    let mut menu = open(&["E1M1", "E1M2", "E3M2"]);
    let (map, skill) = ("E3M2".parse().unwrap(), Skill::Hard);
    assert_eq!(
        press(&mut menu, &[Enter, Down, Enter, Down, Enter]),
        [MenuAction::NewGame { map, skill }]
    );
}

#[test]
fn a_save_is_named_and_only_a_full_slot_loads() {
    let mut menu = open(&[]);
    menu.set_situation(Situation::Saveable(MapName::Numbered(2)));
    choose(&mut menu, "s3");
    press(&mut menu, &[Backspace, Left]);
    type_text(&mut menu, "é\u{1b}/");
    assert_eq!(press(&mut menu, &[Enter]), [MenuAction::Save { slot: 2, name: "MAPé/0".into() }]);

    menu.set_saves(vec![None, None, Some("mine".into())]);
    menu.open();
    choose(&mut menu, "l");
    assert_eq!(press(&mut menu, &[Enter]), [MenuAction::Load { slot: 2 }]);
}

#[test]
fn quitting_needs_a_yes() {
    let mut menu = open(&[]);
    press(&mut menu, &[Up, Enter]);
    type_text(&mut menu, "n");
    assert_eq!(press(&mut menu, &[Enter]), []);
    type_text(&mut menu, "y");
    assert_eq!(press(&mut menu, &[]), [MenuAction::Quit]);
}

#[test]
fn binding_a_key_takes_it_from_its_old_action_but_not_from_the_map() {
    let mut menu = open(&[]);
    choose(&mut menu, "ok");
    assert_eq!(press(&mut menu, &[Enter, Escape, Enter, Left]), [MenuAction::PreferencesChanged]);
    let bindings = &menu.preferences().bindings;
    assert_eq!(Vec::from_iter(bindings.actions(Left)), [Action::Forward, Action::MapWest]);
    press(&mut menu, &[Backspace]);
    assert_eq!(menu.preferences().bindings.inputs(Action::Forward), []);
}

#[test]
fn the_mouse_picks_items_and_drags_sliders_on_a_wide_canvas() {
    let (mut menu, canvas) = (open(&[]), Canvas::new(1280, 720, Pixels::Square).unwrap());
    menu.point(&canvas, 0.5, 0.5);
    press(&mut menu, &[MouseLeft]);
    menu.point(&canvas, 0.6, 0.34);
    menu.press(MouseLeft);
    menu.point(&canvas, 1.0, 0.9);
    menu.release(MouseLeft);
    menu.point(&canvas, 0.55, 0.34);
    assert_eq!(menu.preferences().sound_volume, 100);
}

#[test]
fn a_hosted_match_leaves_its_host_a_seat_and_co_op_has_no_limits() {
    let mut menu = open(&[]);
    choose(&mut menu, "mh");
    press(&mut menu, &[Down, Down, Left]);
    menu.type_char('b');
    press(&mut menu, &[Left, Up, Left]);
    let [MenuAction::HostMatch(choices)] = &press(&mut menu, &[Input::Home, Enter])[..] else {
        panic!()
    };
    assert_eq!((choices.mode, choices.monsters, choices.frag_limit), (Mode::Coop, true, None));
    assert_eq!((choices.seats, choices.bots), (3, 2));
}

#[test]
fn a_locked_match_asks_for_its_password_and_a_failure_returns_to_the_list() {
    let mut menu = open(&[]);
    choose(&mut menu, "mj");
    let address = String::from("[::1]:5029");
    let mut found = MatchListing::default();
    (found.address, found.locked) = (address.clone(), true);
    menu.set_matches(vec![found]);
    assert_eq!(
        press(&mut menu, &[End, Enter]),
        [MenuAction::BrowseMatches, MenuAction::StopBrowsing]
    );
    type_text(&mut menu, "Open sesame");
    let [MenuAction::JoinMatch(choices)] = &press(&mut menu, &[Enter])[..] else { panic!() };
    assert_eq!((&choices.address, choices.password.as_deref()), (&address, Some("Open sesame")));
    menu.show_failure("Wrong password.");
    assert_eq!(press(&mut menu, &[Enter]), [MenuAction::BrowseMatches]);
}

#[test]
fn the_lobby_keeps_its_cursor_as_players_come_and_offers_only_free_colours() {
    let mut menu = open(&[]);
    menu.show_lobby(lobby(1));
    assert_eq!(press(&mut menu, &[Down, Enter, Down]), [MenuAction::AddBot]);
    menu.show_lobby(lobby(3));
    let asked = [MenuAction::SetReady(true), MenuAction::SetColour(Seat::new(3).unwrap())];
    assert_eq!(press(&mut menu, &[Enter, Down, Right, Escape]), asked);
    assert_eq!(menu.preferences().colour, Seat::new(3));
    assert_eq!(press(&mut menu, &[Enter]), [MenuAction::Leave]);
}

#[test]
fn no_run_of_keys_breaks_the_menu_or_makes_preferences_that_cannot_be_read() {
    let (mut menu, mut canvas) =
        (open(&["E1M1", "E2M1"]), Canvas::new(97, 131, Pixels::Square).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let common = [Up, Down, Down, Left, Right, Enter, Enter, Escape, MouseLeft, Backspace];
    for step in 0..20_000 {
        match random.u32(..400) {
            0 => menu.show_lobby(lobby(random.usize(..=8))),
            1 => menu.show_failure("long ".repeat(999)),
            2 => menu.ask_password(""),
            3 => menu.show_progress("", Some((u64::MAX, 0))),
            4 => menu.set_matches(vec![MatchListing::default(); random.usize(..40)]),
            5 => menu.set_situation(Situation::Saveable(MapName::Numbered(1))),
            6 | 7 => menu.set_match(Some(room(random.usize(..70), random.bool()))),
            8 => menu.forget_match(),
            9..20 => menu.draw(&mut canvas, Duration::from_millis(step)),
            20..60 => menu.type_char(random.char('\0'..'\u{180}')),
            60..100 => menu.point(&canvas, random.f32(), random.f32()),
            100..140 => menu.press(*random.choice(Input::ALL).unwrap()),
            _ => menu.press(random.choice(common).unwrap()),
        }
        menu.open();
    }
    let preferences = menu.preferences();
    assert_ne!(*preferences, Preferences::default());
    assert_eq!(Preferences::from_toml(preferences.to_toml().as_bytes()).as_ref(), Ok(preferences));
}

#[test]
fn chat_sends_what_was_typed_without_the_key_that_opened_it() {
    let mut chat = Chat::new(&content(builtin_iwad(), &[], |_| {})).unwrap();
    chat.open();
    chat.type_char('t');
    chat.press(Input::G);
    " gg".chars().chain(std::iter::repeat_n('!', 500)).for_each(|letter| chat.type_char(letter));
    assert_eq!(chat.press(Enter), Some(format!("gg{}", "!".repeat(Chat::LONGEST_LINE - 3))));
    chat.open();
    assert_eq!((chat.press(Enter), chat.is_typing()), (None, false));
}
