use ticlock_fixed::Angle;
use ticlock_sim::tables::Weapon;
use ticlock_sim::*;
use ticlock_ui::{Action, Controls, Input, Preferences, Request};
use ticlock_wad_tools::{MapName, WadStack, builtin};

fn holding(inputs: &[Input]) -> Controls {
    let mut controls = Controls::new(&Preferences::default());
    inputs.iter().for_each(|&input| assert_eq!(controls.press(input), None));
    controls
}

fn thrust(mut controls: Controls) -> (i8, i8) {
    let command = controls.command(None);
    (command.forward, command.side)
}

fn type_text(controls: &mut Controls, text: &str) -> Vec<Request> {
    text.chars().filter_map(|letter| controls.type_char(letter)).collect()
}

fn content(patch: &str) -> std::sync::Arc<Content> {
    let mut patches = Patches::default();
    patches.apply("test.deh", patch.as_bytes()).unwrap();
    Content::new(WadStack::new(builtin::iwad(), []), patches).unwrap()
}

#[test]
fn every_input_is_found_by_its_name() {
    assert!(Input::ALL.iter().all(|&input| Input::from_name(input.name()) == Some(input)));
    assert_eq!(Input::from_name("LeftShift"), Some(Input::LeftShift));
    assert_eq!(Input::from_name(""), None);
}

#[test]
fn keys_give_dooms_speeds() {
    use Input::*;
    assert_eq!(thrust(holding(&[W, D])), (50, 40));
    assert_eq!(thrust(holding(&[Down, A, LeftShift])), (-25, -24));
    assert_eq!(thrust(holding(&[W, S])), (0, 0));
    assert_eq!(thrust(holding(&[D, LeftAlt, Right])), (0, 50));
    let mut turbo = holding(&[W, A]);
    turbo.set_turbo(400);
    assert_eq!(thrust(turbo), (127, -102));
}

#[test]
fn a_turn_by_key_is_slow_for_five_tics() {
    let mut controls = holding(&[Input::Left]);
    assert_eq!(
        [(); 7].map(|()| controls.command(None).turn),
        [320, 320, 320, 320, 320, 1280, 1280]
    );
}

#[test]
fn a_tap_between_tics_lasts_one_tic_even_beside_a_pause() {
    let mut controls = holding(&[Input::MouseLeft, Input::Pause]);
    controls.release(Input::MouseLeft);
    controls.press(Input::Pause);
    let buttons = [(); 3].map(|()| controls.command(None).buttons);
    assert_eq!(buttons, [Buttons::PAUSE, Buttons::FIRE, Buttons::NONE]);
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut controls = holding(&[Input::W, Input::Space]);
    controls.move_mouse(9.0, 0.0);
    controls.clear();
    assert_eq!(controls.command(None), TicCommand::default());
}

#[test]
fn coarse_turning_carries_the_remainder() {
    let mut controls = holding(&[]);
    controls.set_coarse_turning(true);
    let turns = [(); 160].map(|()| {
        controls.move_mouse(-1.0, 0.0);
        controls.command(None).turn
    });
    assert!(turns.iter().all(|turn| turn % 256 == 0));
    assert_eq!(turns.iter().sum::<i16>(), 160 * 16);
}

#[test]
fn the_pending_turn_is_what_the_next_command_carries() {
    let mut controls = holding(&[Input::Right]);
    controls.move_mouse(10.0, 5.0);
    controls.move_mouse(f32::NAN, 0.0);
    assert_eq!(controls.pending_turn(1.0), Angle::from_signed(-480 << 16));
    assert_eq!(controls.command(None), TicCommand { turn: -480, ..TicCommand::default() });
    assert_eq!(controls.pending_turn(0.0), Angle::ZERO);
}

#[test]
fn a_held_key_asks_only_once() {
    let mut controls = holding(&[]);
    assert_eq!([Input::Tab; 2].map(|key| controls.press(key)), [Some(Request::Automap), None]);
    assert!(controls.is_held(Action::Automap));
}

#[test]
fn the_wheel_steps_through_weapons_even_before_the_game_answers() {
    let content = content("Cheat 0\n");
    let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1));
    let mut player = Game::new(content.clone(), settings).unwrap().state().players[0];
    player.weapons = [true; Weapon::COUNT];
    let mut controls = holding(&[]);
    controls.set_content(&content);
    let chosen = [Input::WheelUp, Input::WheelUp, Input::WheelUp, Input::WheelDown].map(|notch| {
        controls.press(notch);
        controls.command(Some(&player)).buttons.chosen_weapon().unwrap()
    });
    use Weapon::*;
    assert_eq!(chosen, [Shotgun, Chaingun, RocketLauncher, Chaingun]);
}

#[test]
fn typed_cheats_leave_one_a_tic_under_their_patched_names() {
    let mut controls = holding(&[]);
    controls.set_content(&content("Cheat 0\nGod mode = live\n"));
    assert_eq!(type_text(&mut controls, "iddqd LIVE ididclev23 iddt"), [Request::RevealMap]);
    let cheats = [(); 3].map(|()| controls.command(None).cheat);
    assert_eq!(cheats, [Some(Cheat::God), Some(Cheat::Warp(23)), None]);
}
