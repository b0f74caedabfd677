//! Who plays is settled by the first tic.

use std::time::Duration;

use ticlock_net::sim::{Conditions, Match};
use ticlock_net::{JoinOptions, RollbackRules, Rules, SyncMode};
use ticlock_netplay::{BotPilot, MatchSetup, NetGame};
use ticlock_sim::{Content, GameVersion, Patches, Settings};
use ticlock_wad_tools::{MapName, WadStack, builtin};

#[test]
fn a_player_who_was_only_guessed_to_be_there_is_in_nobodys_game() {
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(3);
    let new_game = |node| {
        let pilot = Box::new(BotPilot::new(node as u64));
        NetGame::new(content.clone(), &MatchSetup::new(settings), pilot).unwrap()
    };
    let mut rules = Rules::default();
    (rules.sync, rules.tic_limit) = (SyncMode::Rollback(RollbackRules::default()), Some(50));
    let mut game = Match::gather(1, Conditions::default(), rules, 3, new_game).unwrap();
    game.nodes[2].crashed = true;

    // A spectator guesses nothing.
    let mut watching = JoinOptions::new(Match::<NetGame>::address(0));
    watching.spectate = true;
    game.join(game.profile(), watching, new_game(3));

    assert!(game.run_to_end(Duration::from_secs(60)));
    for node in [0, 1, 3].map(|node| &game.nodes[node]) {
        assert_eq!((node.peer.stats().tics, node.peer.stats().desyncs), (50, 0));
        assert_eq!(node.game.confirmed().state().settings.players().count(), 2);
    }
}
