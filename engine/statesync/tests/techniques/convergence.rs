use ticlock_net::sim::Conditions;
use ticlock_sim::{Game, TicCommand, TicCommands};
use ticlock_statesync::Techniques;

use crate::yard::*;

const BARREL: i16 = 2035;

/// Runs in circles and shoots for three seconds, then lets go.
fn brawl(game: &Game, tic: u32) -> TicCommand {
    if tic < 105 {
        TicCommand { forward: 50, turn: 900, ..fire(game, tic) }
    } else {
        idle(game, tic)
    }
}

/// All that is drawn, but for the frames of animations, which never rest.
fn outline(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let state = game.state();
    let things = state.level.things().map(|(id, it)| (id, it.kind, it.position, it.z, it.angle));
    let mut things = Vec::from_iter(things);
    things.sort_by_key(|thing| thing.0);
    let sectors = state.level.sectors().iter().map(|it| (it.floor, it.ceiling, it.light));
    let players = state.present_players().map(|(_, it)| (it.health, it.life, it.body, it.score));
    (things, Vec::from_iter(sectors), Vec::from_iter(players))
}

#[test]
fn every_screen_equals_the_server_once_a_wild_network_goes_quiet() {
    let near = (0..12).map(|index| ([BONUS, BARREL][index % 2], (40 * index as i16 - 20, -70)));
    let game = yard(near.chain(row(CANDLE, 10)));
    let mut wild = link(150, 0.3);
    (wild.duplication, wild.corruption, wild.reordering) = (0.1, 0.1, 0.2);
    (wild.held_for, wild.burst) = (wild.delay * 2, 3.0);
    let all = changed(Techniques::USUAL, |it| it.relevance = false);
    let mixtures = [
        Techniques::PLAIN,
        plain(|it| it.deltas = true),
        plain(|it| it.budget = Some(6000)),
        all,
        changed(all, |it| (it.budget, it.dead_reckoning) = (Some(2000), Some(32))),
    ];
    for using in mixtures {
        let mut session = start(&game, using, wild, [brawl, brawl]);
        run_for(&mut session, 4000);
        assert!(outline(session.truth()) != outline(&game));
        session.network.conditions = Conditions::default();
        run_for(&mut session, 6000);
        for client in 0..2 {
            assert_eq!(outline(session.screen(client)), outline(session.truth()), "{using:?}");
        }
    }
}

#[test]
fn a_client_that_was_cut_off_loses_its_seat_and_comes_back() {
    let using = changed(Techniques::USUAL, |it| it.relevance = false);
    let mut session = start(&yard([]), using, link(60, 0.0), [brawl, brawl]);
    run_for(&mut session, 1000);
    session.network.partition(&[1], &[2]);
    run_for(&mut session, 6000);
    assert!(!session.screen(0).state().players[rival()].present);
    session.network.heal();
    run_for(&mut session, 8000);
    assert!(session.truth().state().players[rival()].present);
    assert_eq!(outline(session.screen(1)), outline(session.truth()));
}

#[test]
fn with_no_loss_and_no_rewinding_the_server_plays_the_game_that_lockstep_would() {
    let mut game = yard(row(BARREL, 5));
    let mut session = start(&game, Techniques::PLAIN, link(100, 0.0), [brawl, pace]);
    run_for(&mut session, 5000);
    for tic in 0..session.truth().state().tic {
        let mut commands = TicCommands::default();
        (commands[0], commands[1]) = (Some(brawl(&game, tic)), Some(pace(&game, tic)));
        game.tick(&commands).unwrap();
    }
    assert!(game.state().tic > 150 && game.state() == session.truth().state());
}
