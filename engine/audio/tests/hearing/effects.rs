use ticlock_audio::{Listener, Mixer, Volume};
use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::tables::{KindId, Sound, ThingKind};
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, MapBuilder, SectorId};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::measure::*;
use crate::test_wads::{self, RATE, square_wave};

/// The test tone's peak, which the two ears share.
const TONE: i32 = 64 * 256;
const CENTRED: [i32; 2] = [TONE / 2; 2];

/// A player at the origin who faces north, where a clip of bullets lies.
struct Scene {
    game: Game,
    mixer: Mixer,
}

impl Scene {
    fn new() -> Self {
        Self::with(MapName::Numbered(1), RATE, Patches::default())
    }

    fn with(name: MapName, rate: u32, patches: Patches) -> Self {
        let (mut wad, mut map) = (WadWriter::pwad(), MapBuilder::new());
        map.add(Area::rect((-512, -512), (512, 512)));
        map.thing(1, (0, 0), 90);
        map.thing(2007, (0, 100), 0);
        map.write(name, &mut wad).unwrap();
        wad.add("DSPISTOL", square_wave(11_025, 64)).add("DSSHOTGN", square_wave(22_050, 32));
        wad.add("DSTELEPT", square_wave(11_025, 8)).add("DSPOSACT", square_wave(11_025, 2));
        wad.add("DSOOF", "not a sound").add("DSBFG", square_wave(11_025, 127));
        let content = test_wads::content(wad, patches);
        let game = Game::new(content.clone(), Settings::new(GameVersion::Doom19, name)).unwrap();
        Self { game, mixer: test_wads::loud_mixer(content, rate) }
    }

    fn hear(&mut self, kinds: impl IntoIterator<Item = EventKind>) {
        let events: Vec<_> = kinds.into_iter().map(|kind| Event { tic: 0, kind }).collect();
        self.mixer.hear(self.game.state(), Listener::of(self.game.state(), Seat::FIRST), &events);
    }

    fn play(&mut self, sound: Sound, source: SoundSource) {
        self.hear([EventKind::Sound(sound, source)]);
    }

    fn peaks(&mut self) -> [i32; 2] {
        peaks(&render(&mut self.mixer, 20))
    }

    fn run(&mut self, tics: u32) {
        let mut commands = TicCommands::default();
        commands[0] = Some(TicCommand { forward: 50, ..TicCommand::default() });
        for _ in 0..tics {
            self.game.tick(&commands).unwrap();
            self.hear([]);
        }
    }

    fn thing(&self, kind: ThingKind) -> SoundSource {
        let mut things = self.game.state().level.things();
        let (id, thing) = things.find(|(_, thing)| thing.kind == kind).unwrap();
        SoundSource::Thing(id, thing.position)
    }
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(Fixed::from_int(x), Fixed::from_int(y))
}

fn at(x: i32, y: i32) -> SoundSource {
    SoundSource::Sector(SectorId::new(0), point(x, y))
}

/// Sources that are all at the listener, yet distinct.
fn near(number: usize) -> SoundSource {
    SoundSource::Sector(SectorId::new(number as _), Vec2::ZERO)
}

fn peaks_from(map: u8, source: SoundSource) -> [i32; 2] {
    let mut scene = Scene::with(MapName::Numbered(map), RATE, Patches::default());
    scene.play(Sound::Pistol, source);
    scene.peaks()
}

#[test]
fn a_sound_to_one_side_is_seven_times_louder_in_that_ear() {
    assert_eq!(peaks_from(1, at(-100, 0)), [TONE * 7 / 8, TONE / 8]);
    assert_eq!(peaks_from(1, at(100, 0)), [TONE / 8, TONE * 7 / 8]);
    assert_eq!(peaks_from(1, at(0, 100)), CENTRED);
    assert_eq!(peaks_from(1, at(0, -100)), CENTRED);
}

#[test]
fn sounds_fade_evenly_from_200_units_to_1200() {
    assert_eq!(peaks_from(1, at(0, 200)), CENTRED);
    assert_eq!(peaks_from(1, at(0, 700)), [TONE / 4; 2]);
    assert_eq!(peaks_from(1, at(0, 1200)), [0; 2]);
    assert_eq!(peaks_from(1, at(-32_768, 32_767)), [0; 2]);
}

#[test]
fn on_the_eighth_map_sounds_carry_any_distance() {
    assert_eq!(peaks_from(8, at(0, 9000)), [TONE / 8; 2]);
}

#[test]
fn a_sound_keeps_its_pitch_and_length_at_any_rate() {
    for rate in [8000, 11_025, 44_100, 48_000, 96_000] {
        for sound in [Sound::Pistol, Sound::Shotgn] {
            let mut scene = Scene::with(MapName::Numbered(1), rate, Patches::default());
            scene.play(sound, SoundSource::Everywhere);
            let frames = render(&mut scene.mixer, 1100);
            assert_in_tune(hertz(&frames[..rate as usize * 9 / 10], rate), 441.0);
            assert_eq!(spans_millis(&frames, rate), [(0, 1000)], "at {rate} Hz");
        }
    }
}

#[test]
fn tics_add_up_to_whole_seconds_and_a_sound_starts_with_its_tic() {
    let mut scene = Scene::with(MapName::Numbered(1), 48_000, Patches::default());
    let mut frames = Vec::new();
    for tic in 0..35 {
        if tic == 10 {
            scene.play(Sound::Pistol, SoundSource::Everywhere);
        }
        scene.mixer.render_tic(&mut frames);
    }
    assert_eq!(frames.len(), 48_000);
    assert_eq!(frames.iter().position(|frame| *frame != [0; 2]), Some(48_000 * 10 / 35));
}

#[test]
fn a_sound_moves_to_the_other_ear_when_the_listener_turns_round() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, at(-100, 0));
    scene.mixer.hear(scene.game.state(), Listener::free(Vec2::ZERO, Angle::SOUTH), &[]);
    assert_eq!(scene.peaks(), [TONE / 8, TONE * 7 / 8]);
}

#[test]
fn a_sound_follows_its_thing() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, scene.thing(ThingKind::Player));
    scene.run(30);
    assert_eq!(scene.peaks(), CENTRED);
    scene.mixer.hear(scene.game.state(), Listener::free(Vec2::ZERO, Angle::EAST), &[]);
    let [left, right] = scene.peaks();
    assert!(left > 6 * right && left + right < TONE, "{left} and {right}");
}

#[test]
fn a_sound_stops_when_its_thing_is_removed() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, scene.thing(ThingKind::Clip));
    scene.run(1);
    assert!(scene.peaks()[LEFT] > 0);
    scene.run(20);
    assert_eq!(scene.peaks(), [0; 2]);
}

#[test]
fn a_source_makes_one_sound_at_a_time() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, near(0));
    scene.play(Sound::Telept, near(0));
    assert_eq!(scene.peaks(), [8 * 128; 2]);
}

#[test]
fn when_channels_run_out_the_least_important_sound_gives_way() {
    let heard = |sounds: [Sound; 3]| {
        let mut scene = Scene::new();
        scene.mixer.set_channels(2);
        scene.hear((0..3).map(|index| EventKind::Sound(sounds[index], near(index))));
        scene.peaks()[LEFT] / 128
    };
    assert_eq!(heard([Sound::Pistol, Sound::Posact, Sound::Telept]), 64 + 8);
    assert_eq!(heard([Sound::Pistol, Sound::Telept, Sound::Posact]), 64 + 8);
    assert_eq!(heard([Sound::Bfg, Sound::Pistol, Sound::Telept]), 64 + 8, "the older of equals");
}

#[test]
fn a_players_private_sound_is_heard_by_that_seat_alone() {
    assert_eq!(peaks_from(1, SoundSource::Player(Seat::FIRST)), CENTRED);
    assert_eq!(peaks_from(1, SoundSource::Player(Seat::new(1).unwrap())), [0; 2]);
}

#[test]
fn a_pause_holds_the_games_sounds_and_not_the_menus() {
    let mut scene = Scene::new();
    scene.mixer.set_channels(1);
    scene.play(Sound::Telept, near(0));
    scene.mixer.set_paused(true);
    scene.mixer.play_menu_sound(Sound::Pistol);
    assert_eq!(peaks(&render(&mut scene.mixer, 1100)), CENTRED);
    scene.mixer.set_paused(false);
    assert_eq!(spans_millis(&render(&mut scene.mixer, 1100), RATE), [(0, 1000)]);
}

#[test]
fn a_new_level_starts_in_silence() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, near(0));
    scene.hear([EventKind::LevelStarted(MapName::Numbered(2))]);
    assert_eq!(scene.peaks(), [0; 2]);
}

#[test]
fn the_volume_scales_sounds_that_are_already_playing() {
    let mut scene = Scene::new();
    scene.play(Sound::Pistol, near(0));
    scene.mixer.set_effects_volume(Volume::new(5));
    assert_eq!(scene.peaks(), [TONE / 6; 2]);
}

#[test]
fn too_much_sound_clips_and_does_not_wrap() {
    let mut scene = Scene::new();
    scene.mixer.set_channels(u8::MAX);
    scene.hear((0..300).map(|index| EventKind::Sound(Sound::Bfg, near(index))));
    assert_eq!(render(&mut scene.mixer, 1)[0], [i16::MAX; 2]);
}

#[test]
fn a_damaged_or_missing_sound_is_silent() {
    let mut scene = Scene::new();
    scene.play(Sound::Oof, near(0));
    scene.play(Sound::Silence, near(1));
    assert_eq!(scene.peaks(), [0; 2]);
}

#[test]
fn a_patch_can_rename_a_sound() {
    let mut patches = Patches::default();
    patches.apply("rename.deh", b"Text 6 6\npistoltelept\n").unwrap();
    let mut scene = Scene::with(MapName::Numbered(1), RATE, patches);
    scene.play(Sound::Pistol, near(0));
    assert_eq!(scene.peaks(), [8 * 128; 2]);
}

#[test]
fn every_kind_of_added_sound_is_ready_to_be_heard() {
    const DOGS_BARK: u32 = 109;
    let names = "[SOUNDS]\ndgsit = pistol\nfre199 = pistol\n9000 = pistol\n";
    for (number, peaks) in [(DOGS_BARK, CENTRED), (699, CENTRED), (9000, CENTRED), (9001, [0; 2])] {
        let mut patches = Patches::default().for_version(GameVersion::Mbf21);
        let patch = format!("Thing 12\nAlert sound = {number}\n\n{names}");
        patches.apply("added.bex", patch.as_bytes()).unwrap();
        let sound = patches.tables()[KindId::from(ThingKind::Imp)].see_sound;
        let mut scene = Scene::with(MapName::Numbered(1), RATE, patches);
        scene.hear([EventKind::AddedSound(sound, SoundSource::Everywhere)]);
        assert_eq!(scene.peaks(), peaks, "sound {number}");
    }
}
