//! Categories and the archive's figures, on a corridor whose contents each test chooses.

use ticlock_demos::judge::{Analysis, Category, Claims, Rule, Signature};
use ticlock_demos::levelstat::LevelStat;
use ticlock_demos::{EditKind, Recording, tracked_table};
use ticlock_sim::{
    Buttons, Cheat, Content, Game, Patches, Phase, Settings, Skill, TicCommand, TicCommands,
};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadStack};

use crate::test_game::{bare_iwad, lmp, recorded, settings};

/// A thing's number, and where it stands. Player 1 starts at (64, 64), and the exit is at x = 1024.
type Placed = (i16, (i16, i16));

/// It does not move or fight, and dies of one hit.
const TARGET: Placed = (3004, (256, 64));
/// The same, out of the line of fire.
const BYSTANDER: Placed = (3004, (512, 400));
const SHOTGUN: Placed = (2001, (64, 64));
const SECRET: u16 = 9;
const NUKAGE: u16 = 5;
const DUMMIES: &str = "Patch File for DeHackEd v3.0\n\nThing 2\nHit points = 1\n\
    First moving frame = 149\n\nFrame 174\nDuration = -1\n";

const WALK: TicCommand = command(25, 0, 0, Buttons::NONE);
const RUN: TicCommand = command(50, 0, 0, Buttons::NONE);
const FIRE: TicCommand = command(0, 0, 0, Buttons::FIRE);
const WAIT: TicCommand = command(0, 0, 0, Buttons::NONE);

const fn command(forward: i8, side: i8, turn: i16, buttons: Buttons) -> TicCommand {
    TicCommand { forward, side, turn, buttons, cheat: None }
}

struct Attempt {
    game: Game,
    analysis: Analysis,
    levelstat: LevelStat,
}

impl Attempt {
    fn on_uv(things: &[Placed]) -> Self {
        Self::new(uv(), things, [0, 0])
    }

    /// `specials` are those of a strip across the way, and of an alcove off it.
    fn new(settings: Settings, things: &[Placed], specials: [u16; 2]) -> Self {
        const WALK_TO_EXIT: u16 = 52;
        let mut wad = bare_iwad(&[("NOTHING", 64), ("WALL", 128)], &["FLOOR", "CEILING"]);
        let mut map = MapBuilder::new();
        map.add(Area::rect((0, 0), (640, 512)));
        let strip = map.add(Area::rect((640, 0), (1024, 512)).special(specials[0]).light(200));
        map.add(Area::rect((0, 512), (128, 640)).special(specials[1]).light(100));
        let porch = map.add(Area::rect((1024, 0), (1152, 512)).light(255));
        map.between(strip, porch).special(WALK_TO_EXIT);
        for &(kind, at) in [(1, (64, 64)), (2, (64, 200))].iter().chain(things) {
            map.thing(kind, at, 0);
        }
        map.write(MapName::Numbered(1), &mut wad).unwrap();
        let mut patches = Patches::default();
        patches.apply("dummies.deh", DUMMIES.as_bytes()).unwrap();
        let content = Content::new(WadStack::new(wad.into_wad("a.wad").unwrap(), []), patches);
        let game = Game::new(content.unwrap(), settings).unwrap();
        Self { analysis: Analysis::new(&game), levelstat: LevelStat::default(), game }
    }

    fn then(mut self, command: TicCommand, tics: u32) -> Self {
        let present = self.game.state().settings.present;
        let mut commands: TicCommands = present.map(|is_there| is_there.then_some(WAIT));
        commands[0] = Some(command);
        for _ in 0..tics {
            self.game.tick(&commands).unwrap();
            self.analysis.watch(&commands, &self.game);
            self.levelstat.watch(&self.game);
        }
        self
    }

    fn until(mut self, command: TicCommand, is_done: impl Fn(&Game) -> bool) -> Self {
        while !is_done(&self.game) {
            assert!(self.game.state().tic < 5000, "it never happens");
            self = self.then(command, 1);
        }
        self
    }

    fn exit(self, command: TicCommand) -> Self {
        self.until(command, |game| game.state().phase != Phase::Level)
    }

    fn lost(&self, category: Category) -> (u32, &str) {
        let mut standing = self.analysis.standing();
        let breach = standing.find(|(each, _)| *each == category).unwrap().1.unwrap();
        (breach.tic, &breach.cause)
    }

    fn category(&self) -> Option<Category> {
        self.analysis.category()
    }
}

fn uv() -> Settings {
    uv_with(|_| {})
}

fn uv_with(change: fn(&mut Settings)) -> Settings {
    let mut settings = settings(1);
    settings.skill = Skill::Hard;
    change(&mut settings);
    settings
}

#[test]
fn walking_past_a_monster_is_a_stroller_and_running_past_it_pacifist() {
    let stroll = Attempt::on_uv(&[BYSTANDER]).exit(WALK);
    assert_eq!(stroll.category(), Some(Category::Stroller));
    let exit_tic = stroll.analysis.levels()[0].result.time - 1;
    assert_eq!(stroll.lost(Category::UvMax), (exit_tic, "1 monster left alive"));
    for hurry in [command(26, 0, 0, Buttons::NONE), command(0, -1, 0, Buttons::NONE)] {
        let run = Attempt::on_uv(&[BYSTANDER]).then(WALK, 7).then(hurry, 1).exit(WALK);
        assert_eq!((run.category(), run.lost(Category::Stroller).0), (Some(Category::Pacifist), 7));
    }
}

#[test]
fn hurting_a_monster_leaves_uv_speed_even_by_way_of_barrels() {
    let shot = Attempt::on_uv(&[TARGET, BYSTANDER]).then(FIRE, 40).exit(RUN);
    assert_eq!(shot.category(), Some(Category::UvSpeed));
    assert_eq!(shot.lost(Category::Pacifist), (18, "a player hurt a zombieman"));

    let barrels = [(2035, (400, 64)), (2035, (400, 120)), (3004, (400, 220)), BYSTANDER];
    let blast = Attempt::on_uv(&barrels).then(FIRE, 150).exit(RUN);
    assert_eq!(blast.lost(Category::Pacifist).1, "a player hurt a zombieman with a barrel");
    let harmless = Attempt::on_uv(&[barrels[0], BYSTANDER]).then(FIRE, 150).exit(RUN);
    assert_eq!(harmless.category(), Some(Category::Pacifist));
}

#[test]
fn a_level_with_no_monsters_has_no_pacifist() {
    let run = Attempt::on_uv(&[]).exit(WALK);
    assert_eq!(Vec::from_iter(run.analysis.standing()), [(Category::UvSpeed, None)]);
}

#[test]
fn every_monster_and_secret_is_a_max_and_without_the_secrets_a_tyson() {
    let clear = |things, specials| Attempt::new(uv(), things, specials).then(FIRE, 60).exit(RUN);
    let max = clear(&[TARGET], [SECRET, 0]);
    assert!(max.category() == Some(Category::UvMax) && max.analysis.meets(Category::UvTyson));
    let tyson = clear(&[TARGET], [0, SECRET]);
    assert_eq!(tyson.category(), Some(Category::UvTyson));
    assert_eq!(tyson.lost(Category::UvMax).1, "1 secret not found");

    let armed = Attempt::new(uv(), &[TARGET, SHOTGUN], [0, SECRET]).then(WALK, 1).then(WAIT, 60);
    let armed = armed.then(FIRE, 60).exit(RUN);
    assert_eq!(armed.category(), Some(Category::UvSpeed));
    assert_eq!(armed.lost(Category::UvTyson), (61, "the shotgun was fired"));
}

#[test]
fn the_headers_rules_decide_which_categories_a_run_can_be_in() {
    use Category::*;
    let cases: [(fn(&mut Settings), _); 7] = [
        (|it| it.fast_monsters = true, [Some(UvFast), None]),
        (|it| it.respawn_monsters = true, [Some(UvRespawn), None]),
        (|it| it.skill = Skill::Nightmare, [Some(Nm100s), Some(NmSpeed)]),
        (|it| it.no_monsters = true, [Some(NoMo100s), Some(NoMo)]),
        (|it| (it.fast_monsters, it.respawn_monsters) = (true, true), [None; 2]),
        (|it| it.skill = Skill::Medium, [None; 2]),
        (|it| it.netgame = true, [None; 2]),
    ];
    for (change, expected) in cases {
        let play = |specials| Attempt::new(uv_with(change), &[TARGET], specials).then(FIRE, 60);
        assert_eq!([[SECRET, 0], [0, SECRET]].map(|it| play(it).exit(RUN).category()), expected);
    }
}

#[test]
fn a_floor_leaves_almost_reality_and_a_monster_does_not() {
    assert!(Attempt::on_uv(&[BYSTANDER]).exit(RUN).analysis.meets(Category::Reality));
    let burnt = Attempt::new(uv(), &[BYSTANDER], [NUKAGE, 0]).exit(WALK);
    assert_eq!(burnt.lost(Category::Reality), (96, "player 1 was hurt by the floor"));
    assert!(burnt.analysis.meets(Category::AlmostReality));
    let hurt = |game: &Game| game.state().players[0].health < 100;
    let clawed = Attempt::on_uv(&[(3001, (64, 130))]).until(WAIT, hurt);
    let tic = clawed.game.state().tic - 1;
    assert_eq!(clawed.lost(Category::AlmostReality), (tic, "player 1 was hurt by an imp"));
}

#[test]
fn turbo_a_cheat_or_a_second_life_leaves_no_category() {
    let god = TicCommand { cheat: Some(Cheat::God), ..WAIT };
    for foul in [command(51, 0, 0, Buttons::NONE), command(0, -51, 0, Buttons::NONE), god] {
        let run = Attempt::on_uv(&[]).then(RUN, 3).then(foul, 1).exit(RUN);
        assert_eq!((run.category(), run.lost(Category::UvSpeed).0), (None, 3));
    }
    let is_dead = |game: &Game| game.state().players[0].health == 0;
    let dead = Attempt::on_uv(&[(3001, (64, 130))]).until(WAIT, is_dead);
    assert!(dead.category().is_some());
    let again = dead.then(command(0, 0, 0, Buttons::USE), 2);
    assert_eq!(again.lost(Category::UvSpeed).1, "player 1 came back to life");
}

#[test]
fn sr50_is_flagged_only_on_a_turn_and_costs_no_category() {
    let [sr50, sr40_turn, both] =
        [(50, 0), (40, 256), (50, 256)].map(|(side, turn)| command(50, side, turn, Buttons::NONE));
    let fair = Attempt::on_uv(&[]).then(sr50, 2).then(sr40_turn, 1);
    assert_eq!(fair.analysis.breach(Rule::NoSr50OnTurns), None);
    let run = fair.then(both, 1).exit(RUN);
    assert_eq!(run.analysis.breach(Rule::NoSr50OnTurns).unwrap().tic, 3);
    assert_eq!(run.category(), Some(Category::UvSpeed));

    let demo = lmp(&[[50, 50, 0, 0], [50, 40, 1, 0], [206, 206, 255, 0], [0, 205, 0, 0]]);
    let demo = Recording::parse(&demo).unwrap();
    assert_eq!((demo.first_sr50_on_turn(), demo.first_turbo()), (Some(2), Some(3)));
}

#[test]
fn a_kill_is_taken_back_when_the_monster_is_raised() {
    let has_corpse = |game: &Game| game.state().level.things().any(|(_, it)| it.health <= 0);
    let god = TicCommand { cheat: Some(Cheat::God), ..WAIT };
    let run = Attempt::on_uv(&[TARGET, (64, (380, 64))]).then(god, 1).until(FIRE, has_corpse);
    let run = run.until(WAIT, |game| !has_corpse(game)).exit(command(50, -40, 0, Buttons::NONE));
    let level = run.analysis.levels()[0];
    let kills = [level.result, level.counted_once].map(|it| it.scores[0].unwrap().kills);
    assert_eq!((kills, level.missed_monsters), ([1, 0], 2));
}

#[test]
fn in_co_op_a_kill_that_no_player_made_goes_to_a_player() {
    let things = [(3001, (40, 490)), (3004, (64, 245))];
    let imp_has_killed = |game: &Game| game.state().level.things().any(|(_, it)| it.health <= 0);
    let run = Attempt::new(uv().with_players(2), &things, [0, 0]);
    let run = run.until(WAIT, imp_has_killed).exit(RUN);
    assert_eq!(
        run.analysis.levels()[0].result.scores.iter().flatten().map(|it| it.kills).max(),
        Some(0)
    );
    assert!(run.levelstat.format().contains("K: 1/2 (1+0)"), "{}", run.levelstat.format());
}

#[test]
fn a_co_op_levelstat_pads_the_players_shares_as_one() {
    let bonuses = [(2014, (300, 64)); 10];
    let run = Attempt::new(uv().with_players(2), &bonuses, [0, 0]).exit(RUN);
    let run = run.then(FIRE, 1).then(WAIT, 1).then(FIRE, 1).then(WAIT, 1);
    let run = run.until(WAIT, |game| game.state().phase == Phase::Level);
    let report = run.then(command(0, -24, 0, Buttons::NONE), 12).exit(RUN).levelstat.format();
    assert!(report.contains("I: 10/10 (10+0)") && report.contains("I:  0/10  (0+0)"), "{report}");
}

#[test]
fn an_exit_on_the_very_last_tic_counts() {
    let mut run = Attempt::on_uv(&[]).until(RUN, |game| game.state().is_exiting());
    run.analysis.finish(&run.game);
    assert_eq!(run.analysis.time(), Attempt::on_uv(&[]).exit(RUN).analysis.time());
    assert!(run.analysis.time().is_some());
}

#[test]
fn the_analysis_file_has_dsda_dooms_layout() {
    let run = Attempt::new(uv(), &[BYSTANDER, SHOTGUN], [NUKAGE, SECRET]).exit(WALK);
    assert_eq!(
        run.analysis.to_dsda_file(Signature::Absent),
        "skill 4\nnomonsters 0\nrespawn 0\nfast 0\npacifist 1\nstroller 1\nreality 0\n\
         almost_reality 1\nreborn 0\n100k 0\n100s 0\nmissed_monsters 1\nmissed_secrets 1\n\
         weapon_collector 1\ntyson_weapons 1\nturbo 0\nsolo_net 0\ncoop_spawns 0\n\
         category Stroller\nsignature 0\n"
    );
}

#[test]
fn dsda_dooms_signature_shows_a_changed_command() {
    let mut demo = include_bytes!("../fixtures/dsda-signed.lmp").to_vec();
    assert_eq!(Recording::parse(&demo).unwrap().signature, Signature::Valid);
    demo[21] ^= 1;
    assert_eq!(Recording::parse(&demo).unwrap().signature, Signature::Broken);
}

#[test]
fn a_demo_from_a_table_says_where_that_was_edited() {
    for original in [recorded(150, 1).to_lmp().unwrap(), lmp(&[[25, 0, 0, 0]; 150])] {
        let text = tracked_table::from_lmp(&original).unwrap();
        let saved = text.replace(',', ";").replace('\n', ";;\r\n");
        assert_eq!(tracked_table::to_lmp(saved.as_bytes()).unwrap(), original);
        for (from, to, tic) in [
            ("\n77,25,", "\n77,24,", 77),
            ("\n130,", "\n,1,,,\n130,", 130),
            ("\n149,", "\n# 149,", 149),
            ("\nending,x80", "\n,1,,,\nending,x80", 150),
            ("skill,2", "skill,3", 0),
        ] {
            let edited = tracked_table::to_lmp(text.replace(from, to).as_bytes()).unwrap();
            let edits = Recording::parse(&edited).unwrap().edits;
            assert_eq!(
                Vec::from_iter(edits.iter().map(|it| (it.tic, it.kind))),
                [(tic, EditKind::Table)]
            );
        }
    }
    let untracked = include_str!("../fixtures/table-1.csv");
    let edits = |text: &str| {
        Recording::parse(&tracked_table::to_lmp(text.as_bytes()).unwrap()).unwrap().edits
    };
    assert_eq!((edits(untracked).len(), edits(&untracked.replace("pause", "use"))[0].tic), (0, 0));
}

#[test]
fn a_text_is_read_for_its_files_time_and_category() {
    let cases = [
        (
            "Iwad:  DOOM2.WAD\r\nPwad:  yard.wad\r\nCategory:  UV Max\r\nTime:  0:07.66\r\n",
            "pwad yard.wad, iwad DOOM2.WAD | 0:07.66 | UV Max",
        ),
        (
            "Game:\tDoom 2\nPWAD : Yard.wad+Yard.deh\nCategory: UV-Speed (TAS)\nTime: 19:04\n\
             Total - 21:15 - 19:04 (-2:11)",
            "pwad Yard.wad, patch Yard.deh, iwad doom2.wad | 19:04 | UV Speed",
        ),
        ("Map 01: 0:07\nMap 02: 1:02:04\n-----\nTotal\t\t1:02:11", " | 1:02:11 | "),
        (
            "All levels in 43:39.\nType: doom2 -file c:\\wads\\yard.wad music -playdemo y-4339",
            "pwad yard.wad, pwad music.wad | 43:39 | ",
        ),
        ("WAD: yard\nTime: 7,66 (was 8.03)", "pwad yard.wad | 0:07.66 | "),
        ("Wad: Plutonia\nPwad: none\nCategory: skill 2 max", "iwad plutonia.wad |  | "),
        ("WAD: The Yard (../yard.wad), https://example.org/old.wad", "pwad yard.wad |  | "),
        ("Time: 0:07\nTime: 0:09\nBuild time: 3:00\nWAD: The Yard", " |  | "),
        ("Time: 2:07 (par: 1:30)\nTime: 99999999999:00\nTotal 1:99", " |  | "),
    ];
    for (text, expected) in cases {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes().to_vec(), utf16] {
            let Claims { files, time, category, .. } = Claims::parse(&bytes);
            let files = Vec::from_iter(files.iter().map(|it| format!("{} {}", it.role, it.name)));
            let (time, category) =
                (time.map(|it| it.to_string()), category.map(|it| it.to_string()));
            let read = [files.join(", "), time.unwrap_or_default(), category.unwrap_or_default()];
            assert_eq!(read.join(" | "), expected);
        }
    }
}
