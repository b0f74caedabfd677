//! Recordings of real games that were slept through, split and joined late.

use std::time::Duration;

use ticlock_demos::{Playback, Recorder, Recording};
use ticlock_net::sim::{Conditions, Match};
use ticlock_net::{ClassicRules, Ending, JoinOptions, RollbackRules, Rules, SyncMode};
use ticlock_netplay::{BotPilot, MatchSetup, NetGame};
use ticlock_sim::{Content, GameVersion, Mode, Patches, Settings};
use ticlock_wad_tools::{MapName, WadStack, builtin};

#[test]
fn every_members_recording_verifies_from_the_first_tic_to_the_last() {
    const TICS: u32 = 32 * 35;
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(3);
    settings.mode = Mode::AltDeath;
    let new_game = |node| {
        let pilot = Box::new(BotPilot::new(node as u64));
        let mut game = NetGame::new(content.clone(), &MatchSetup::new(settings), pilot).unwrap();
        game.record_with(Recorder::new);
        game
    };
    let seconds = Duration::from_secs;
    let modes =
        [SyncMode::Rollback(RollbackRules::default()), SyncMode::Classic(ClassicRules::default())];
    for sync in modes.into_iter().chain([SyncMode::Lockstep]) {
        let mut rules = Rules::default();
        (rules.sync, rules.tic_limit, rules.late_join) = (sync, Some(TICS), true);
        rules.body_hold = seconds(5);
        let link = Conditions::round_trip(Duration::from_millis(20));
        let mut game = Match::gather(1, link, rules, 3, new_game).unwrap();
        game.run_for(seconds(2));
        game.nodes[1].busy_until = seconds(4);
        game.run_for(seconds(4));
        // Long enough to lose its body, and to play on alone.
        game.network.partition(&[0], &[1, 2]);
        game.run_for(seconds(14));
        game.network.heal();
        game.run_for(seconds(3));
        for spectate in [false, true] {
            let mut options = JoinOptions::new(Match::<NetGame>::address(0));
            options.spectate = spectate;
            game.join(game.profile(), options, new_game(3));
        }
        assert!(game.run_to_end(seconds(60)));

        let last = game.nodes[1].game.confirmed().state().clone();
        for node in &mut game.nodes {
            assert_eq!(
                (node.ending(), node.game.is_recording_whole()),
                (Some(&Ending::Finished), true)
            );
            let file = node.game.stop_recording().unwrap().recording().to_match_file();
            let recording = Recording::parse(&file).unwrap();
            assert_eq!(recording.checkpoints.last().unwrap().tic, TICS - 1);
            let mut playback = Playback::new(recording, content.clone(), None).unwrap();
            playback.run_to_end().unwrap();
            assert_eq!(playback.divergence(), None, "{sync:?}");
            assert!(*playback.game().state() == last, "{sync:?}");
        }
    }
}
