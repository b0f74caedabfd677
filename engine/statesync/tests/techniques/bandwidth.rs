use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::tables::{ThingKind, Weapon};
use ticlock_sim::{Game, Seat};
use ticlock_statesync::{Deed, Payload, Techniques};

use crate::check;
use crate::yard::*;

fn shown(game: &Game, kind: ThingKind) -> usize {
    game.state().level.things().filter(|(_, thing)| thing.kind == kind).count()
}

#[test]
fn full_snapshots_grow_with_the_things_and_with_the_rate() {
    let bytes = |things, rate| {
        let using = plain(|it| it.snapshot_rate = rate);
        measure(&yard(row(CANDLE, things)), using, link(60, 0.0), [idle, pace]).bytes_down as f64
    };
    let (none, some, many, seldom) = (bytes(0, 20), bytes(40, 20), bytes(80, 20), bytes(40, 5));
    check!(some > 3.0 * none && ((many - some) / (some - none) - 1.0).abs() < 0.1; none, some, many);
    check!((some / seldom - 4.0).abs() < 0.1; some, seldom);
}

#[test]
fn deltas_cost_nothing_for_what_stands_still() {
    let bytes = |things, deltas| {
        let using = plain(|it| it.deltas = deltas);
        measure(&yard(row(CANDLE, things)), using, link(60, 0.0), [idle, pace]).bytes_down
    };
    let (full, crowded, empty) = (bytes(80, false), bytes(80, true), bytes(0, true));
    check!(crowded * 20 < full && crowded.abs_diff(empty) * 10 < empty; full, crowded, empty);
}

#[test]
fn the_first_delta_after_a_loss_mends_it_and_no_snapshot_is_sent_twice() {
    let using = plain(|it| (it.deltas, it.snapshot_rate) = (true, 35));
    let mut session = start(&yard([]), using, link(60, 0.0), [idle, pace]);
    run_for(&mut session, 1000);
    session.take_notes();
    session.network.lose_next(2, 0, 10);
    let tally = run_for(&mut session, 1000);
    check!(tally.view_delay_ms.max > 280.0 && tally.position_error.max == 0.0; tally);
    check!(run_for(&mut session, 100).view_delay_ms.max < 90.0; tally);
    let sent = session.take_notes().into_iter().filter_map(|note| match note.deed {
        Deed::Sent { to: 0, payload: Payload::Snapshot { tic, .. }, .. } => Some(tic),
        _ => None,
    });
    let tics: Vec<_> = sent.collect();
    check!(tics.len() > 35 && tics.is_sorted_by(|one, next| one + 1 == *next); tics);
}

#[test]
fn dead_reckoning_trades_updates_for_an_error_within_its_threshold() {
    let [off, tight, loose] = [None, Some(4), Some(32)].map(|threshold| {
        let using =
            plain(|it| (it.deltas, it.snapshot_rate, it.dead_reckoning) = (true, 35, threshold));
        measure(&yard([]), using, link(0, 0.0), [idle, pace])
    });
    check!(off.updates > 2 * tight.updates && tight.updates > loose.updates; off, tight, loose);
    let errors = [off, tight, loose].map(|tally| tally.position_error.max);
    check!(errors[0] == 0.0 && errors[1] <= 4.0 && errors[2] > 4.0 && errors[2] <= 32.0; errors);
}

#[test]
fn relevance_hides_a_rival_who_is_behind_a_wall() {
    let [off, on] = [false, true].map(|relevance| {
        measure(&yard([]), plain(|it| it.relevance = relevance), link(20, 0.0), [idle, pace])
    });
    check!(off.hidden_rivals_known.mean() == 1.0 && on.hidden_rivals_known.mean() < 0.2; off, on);
    check!(on.bytes_down < off.bytes_down; off, on);
}

#[test]
fn a_budget_holds_and_keeps_near_things_fresher_and_starves_nothing() {
    const BUDGET: u64 = 1600;
    // A bonus changes its frame every six tics, so each always has news.
    let game = yard((0..60).map(|index| (BONUS, (60 + 60 * index, -60))));
    let using = plain(|it| it.deltas = true);
    let free = measure(&game, using, link(60, 0.0), [idle, idle]);
    check!(free.bytes_down > 10 * BUDGET * 3 / 2; free);

    let using = changed(using, |it| it.budget = Some(BUDGET as u32));
    let mut session = start(&game, using, link(60, 0.0), [idle, idle]);
    let mut bytes = run_for(&mut session, 3000).bytes_down;
    let frames = |game: &Game| {
        let bonuses = game.state().level.things().filter(|(_, it)| it.player.is_none());
        Vec::from_iter(bonuses.map(|(_, thing)| thing.frame))
    };
    let mut changes = [0; 60];
    for _ in 0..200 {
        let before = frames(session.screen(0));
        bytes += run_for(&mut session, 50).bytes_down;
        let after = frames(session.screen(0));
        (0..60).for_each(|index| changes[index] += u32::from(before[index] != after[index]));
    }
    check!(bytes <= 13 * BUDGET; bytes);
    check!(changes[0] > 45 && changes[0] > 2 * changes[59]; changes);
    check!(changes.iter().all(|&count| count >= 2); changes);
}

#[test]
fn a_missile_that_is_sent_once_flies_the_same_path_for_a_few_bytes() {
    let mut game = yard([]);
    let mut rocket = game.blank_thing(ThingKind::Rocket);
    (rocket.position, rocket.z) = (Vec2::from_ints(100, -500), Fixed::from_int(32));
    (rocket.momentum, rocket.ceiling_z) = (Vec2::from_ints(20, 0), Fixed::from_int(128));
    let id = game.edit().add(rocket);
    let [off, on] = [false, true].map(|once| {
        let using = plain(|it| (it.deltas, it.send_once) = (true, once));
        let mut session = start(&game, using, link(20, 0.0), [idle, idle]);
        (run_for(&mut session, 4000), session.screen(0).state().level[id].position)
    });
    check!(off.0.updates > 70 && on.0.updates <= 6 && on.0.bytes_down < off.0.bytes_down; off, on);
    check!(on.1 == off.1 && on.1.x > Fixed::from_int(2500); off.1, on.1);
}

#[test]
fn smoke_that_is_never_sent_costs_nothing_and_the_shooter_still_sees_it() {
    let mut game = yard([]);
    let shooter = game.state().players[Seat::FIRST];
    assert_eq!(shooter.weapon, Weapon::Pistol);
    game.edit().move_thing(shooter.body.unwrap(), Vec2::from_ints(0, 400), Fixed::ZERO);
    let [off, on] = [false, true].map(|local| {
        let using = plain(|it| (it.deltas, it.prediction, it.local_effects) = (true, true, local));
        let mut session = start(&game, using, link(60, 0.0), [fire, idle]);
        run_for(&mut session, 1000);
        let step =
            |_| (run_for(&mut session, 100).updates, shown(session.screen(0), ThingKind::Puff));
        (0..40).map(step).fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
    });
    check!(off.0 > 50 && on.0 == 0 && off.1 > 20 && on.1 > 20; off, on);
}

#[test]
fn the_smallest_budget_slows_the_snapshots_and_is_not_exceeded() {
    let using = changed(Techniques::USUAL, |it| it.budget = Some(500));
    let mut session = start(&yard(row(CANDLE, 10)), using, link(60, 0.0), [pace, pace]);
    let tally = run_for(&mut session, 10_000);
    check!((2500..=5000).contains(&tally.bytes_down); tally);
}
