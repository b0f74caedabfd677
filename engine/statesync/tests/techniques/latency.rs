use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::{Game, Seat, TicCommand};
use ticlock_statesync::Techniques;

use crate::check;
use crate::yard::*;

/// Aims straight at the rival on its screen, and taps the trigger, which keeps a pistol accurate.
fn marksman(screen: &Game, tic: u32) -> TicCommand {
    let state = screen.state();
    let Some((own, target)) = state.body(Seat::FIRST).zip(state.body(rival())) else {
        return idle(screen, tic);
    };
    let turn = (own.position.angle_to(target.position) - own.angle).to_signed() >> 16;
    let shoots = tic.is_multiple_of(23) && screen.can_see(own, target);
    let turn = if tic == state.tic { turn as i16 } else { 0 };
    TicCommand { turn, ..if shoots { fire(screen, tic) } else { idle(screen, tic) } }
}

fn immortal(mut game: Game) -> Game {
    let mut target = game.state().players[rival()];
    let mut body = *game.state().body(rival()).unwrap();
    (target.health, body.health) = (10_000, 10_000);
    game.edit().set_player(rival(), target);
    game.edit().put(target.body.unwrap(), body);
    game
}

#[test]
fn prediction_takes_the_input_delay_to_nothing_and_is_exact_when_nobody_pushes() {
    let [off, on] = [false, true].map(|prediction| {
        measure(&yard([]), plain(|it| it.prediction = prediction), link(200, 0.0), [idle, pace])
    });
    check!(off.input_delay_ms.mean() > 200.0 && on.input_delay_ms.max == 0.0; off, on);

    let mut session =
        start(&yard([]), plain(|it| it.prediction = true), link(200, 0.0), [idle, pace]);
    session.run_until(std::time::Duration::from_secs(5)).unwrap();
    let runner = session.take_tallies()[1];
    check!(runner.predicted_steps > 1000 && runner.corrections.count == 0; runner);
}

#[test]
fn a_push_is_corrected_and_smoothing_spreads_the_correction_out() {
    let [abrupt, smooth] = [false, true].map(|smoothing| {
        let using = plain(|it| (it.prediction, it.smoothing) = (true, smoothing));
        let mut session = start(&immortal(yard([])), using, link(200, 0.0), [fire, idle]);
        let mut longest_step = Fixed::ZERO;
        for tic in 1..100 {
            let before = session.screen(1).state().body(rival()).unwrap().position;
            session.run_until(std::time::Duration::from_secs(tic) / 35).unwrap();
            let after = session.screen(1).state().body(rival()).unwrap().position;
            longest_step = longest_step.max((after - before).length());
        }
        (session.take_tallies()[1].corrections, longest_step.to_f64())
    });
    check!(abrupt.0 == smooth.0 && (1.0..32.0).contains(&abrupt.0.max); abrupt, smooth);
    check!(smooth.1 < 0.6 * abrupt.1; abrupt, smooth);
}

#[test]
fn interpolation_is_smooth_under_loss_and_pays_in_view_delay() {
    let [off, on] = [None, Some(5)].map(|delay| {
        measure(&yard([]), plain(|it| it.interpolation = delay), link(100, 0.15), [idle, pace])
    });
    check!(on.jerk.mean() * 5.0 < off.jerk.mean(); off, on);
    check!(on.view_delay_ms.mean() > off.view_delay_ms.mean() + 80.0; off, on);
}

#[test]
fn extrapolation_carries_on_for_its_bound_and_then_stops() {
    let run = |_: &Game, _| TicCommand { forward: 25, ..TicCommand::default() };
    let [none, some] = [0, 4].map(|bound| {
        let using = plain(|it| (it.interpolation, it.extrapolation) = (Some(3), bound));
        let mut session = start(&yard([]), using, link(0, 0.0), [idle, run]);
        run_for(&mut session, 2000);
        session.network.set_cut(2, 0, true);
        [500, 500].map(|ms| {
            run_for(&mut session, ms);
            session.screen(0).state().body(rival()).unwrap().position.y.to_f64()
        })
    });
    // A walk is 8.3 units a tic.
    check!(none[0] == none[1] && some[0] == some[1]; none, some);
    check!((some[0] - none[0] - 4.0 * 8.3).abs() < 1.0; none, some);
}

fn shooting(game: &Game, compensates: bool, round_trip_ms: u64) -> ticlock_statesync::Tally {
    let using = changed(Techniques::USUAL, |it| {
        (it.lag_compensation, it.relevance) = (compensates, false);
    });
    let mut session = start(game, using, link(round_trip_ms, 0.0), [marksman, pace]);
    run_for(&mut session, 30_000)
}

#[test]
fn lag_compensation_keeps_the_hit_rate_at_any_delay() {
    let mut game = immortal(yard([]));
    let target = game.state().players[rival()].body.unwrap();
    game.edit().move_thing(target, Vec2::from_ints(400, -500), Fixed::ZERO);
    let rates = [(false, 300), (true, 20), (true, 300)].map(|(compensates, delay)| {
        let tally = shooting(&game, compensates, delay);
        check!(tally.shots > 30; tally);
        100 * tally.hits / tally.shots
    });
    check!(rates[0] < 40 && rates[1] > 90 && rates[2] > 90; rates);
}

#[test]
fn only_compensated_shots_land_behind_cover() {
    let [off, on] =
        [false, true].map(|compensates| shooting(&immortal(yard([])), compensates, 300));
    check!(off.hits_behind_cover == 0 && on.hits_behind_cover > 0; off, on);
}
