//! Measures again every table and plot in `docs/choosing-netcode.md`, and rewrites them in place.

mod pit;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use ticlock_bot::Bot;
use ticlock_demos::{Recorder, Recording};
use ticlock_lab::log::{Content as Payload, What};
use ticlock_lab::{Column, Comparison, Lesson, Log, Scenario, Sweep};
use ticlock_sim::{Content, Game, GameVersion, Mode, Patches, Seat, Settings, TicCommands};
use ticlock_wad_tools::{MapName, WadStack, builtin};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Rows = Vec<Vec<String>>;

const MODELS: [&str; 4] = ["lockstep", "rollback", "snapshots", "server"];
const SECONDS: u32 = 10;
const DOWN: &str = "bytes_received_per_second";

fn main() -> Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default())?;
    let base = Scenario::default().with("seconds", SECONDS)?.with("round_trip_ms", 100)?;
    let base = base.with("loss_percent", 2)?.with("bots", "live")?;

    let sweep = |text| -> Result<_> {
        Ok(Comparison::run(&base, &Sweep::parse(text)?, &MODELS, &content)?)
    };
    let (players, delay) = (sweep("players=2,4,8")?, sweep("delay=20,100,300")?);
    let monsters = against_monsters(&base)?;
    for (name, comparison) in [("players", &players), ("monsters", &monsters), ("delay", &delay)] {
        fs::write(docs.join(format!("diagrams/netcode-{name}.svg")), comparison.plot())?;
    }

    let path = docs.join("choosing-netcode.md");
    let mut page = fs::read_to_string(&path)?;
    for (name, rows) in [
        ("summary", summary(&base, &content)?),
        ("players", by_model(&players, "Players", DOWN)),
        ("monsters", by_model(&monsters, "Monsters", DOWN)),
        ("delay", by_model(&delay, "Round trip, ms", "input_delay_ms")),
        ("techniques", techniques(&content)?),
        ("hits", hits(&content)?),
    ] {
        page = with_table(&page, name, &rows)?;
    }
    Ok(fs::write(path, page)?)
}

/// Replaces what follows `<!-- name -->`, up to the next blank line.
fn with_table(page: &str, name: &str, rows: &Rows) -> Result<String> {
    let marker = format!("<!-- {name} -->\n");
    let (before, rest) = page.split_once(&marker).ok_or(format!("the page lacks {marker}"))?;
    let (_, after) = rest.split_once("\n\n").ok_or(format!("no blank line follows {marker}"))?;
    let mut lines = Vec::from_iter(rows.iter().map(|row| format!("| {} |\n", row.join(" | "))));
    lines.insert(1, format!("| --- |{}\n", " ---: |".repeat(rows[0].len() - 1)));
    Ok(format!("{before}{marker}{}\n{after}", lines.concat()))
}

fn row(label: impl ToString, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [label.to_string()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

fn column(key: &str) -> Column {
    Column::named(key).expect("the lab has this column")
}

/// A column's mean over the players.
fn mean(log: &Log, key: &str) -> String {
    let players = log.figures().into_iter().take(log.server().unwrap_or(usize::MAX));
    column(key).format(column(key).mean(&Vec::from_iter(players)))
}

fn by_model(comparison: &Comparison, heading: &str, key: &str) -> Rows {
    let steps = comparison.outcomes.chunks(MODELS.len()).map(|step| {
        row(step[0].value, step.iter().map(|it| column(key).format(it.mean(&column(key)))))
    });
    [row(heading, MODELS)].into_iter().chain(steps).collect()
}

fn against_monsters(base: &Scenario) -> Result<Comparison> {
    let (base, sweep) = (base.clone().with("mode", "coop")?, Sweep::parse("players=4")?);
    let run = |monsters: i16| -> Result<_> {
        let mut step = Comparison::run(&base, &sweep, &MODELS, &pit::with_monsters(monsters)?)?;
        step.outcomes.iter_mut().for_each(|outcome| outcome.value = monsters.into());
        Ok(step)
    };
    let mut all = run(0)?;
    for monsters in [50, 100] {
        all.outcomes.extend(run(monsters)?.outcomes);
    }
    all.key = "monsters".to_owned();
    Ok(all)
}

fn summary(base: &Scenario, content: &Arc<Content>) -> Result<Rows> {
    let play = |model| -> Result<Log> { Ok(base.clone().with("sync", model)?.run(content)?) };
    let logs = MODELS.into_iter().map(play).collect::<Result<Vec<_>>>()?;
    let (recording, state) = recorded_match(content)?;
    let per_second = |count: usize| count / SECONDS as usize;
    let each = |label, read: &dyn Fn(&Log) -> String| row(label, logs.iter().map(read));
    let served = |label, for_peers: usize, read: &dyn Fn(&Log) -> usize| {
        row(label, logs.iter().map(|log| log.server().map_or(for_peers, |_| read(log))))
    };
    let whole_tics = |log: &Log| {
        let own = log.entries.iter().filter(|entry| entry.lane == 0);
        own.filter(|entry| matches!(entry.what, What::Ran(_) | What::Predicted(_))).count()
    };
    let first_snapshot = |log: &Log| {
        let first = log.packets.iter().find(|it| matches!(it.content, Payload::Snapshot { .. }));
        first.map_or(0, |packet| packet.bytes.len())
    };
    Ok(vec![
        row("", MODELS),
        each("Input delay, ms", &|log| mean(log, "input_delay_ms")),
        each("The others are drawn late by, ms", &|log| mean(log, "view_delay_ms")),
        each("Bytes a second, sent", &|log| mean(log, "bytes_per_second")),
        each("Bytes a second, received", &|log| mean(log, DOWN)),
        each("CPU: tics of the whole game a second", &|log| {
            per_second(whole_tics(log)).to_string()
        }),
        served("CPU: tics of one player a second", 0, &|log| {
            per_second(log.clients[0].predicted_steps as usize)
        }),
        served("Recording, bytes a second", per_second(recording), &|log| {
            per_second(log.clients[0].bytes_down as usize)
        }),
        served("Joining late, bytes", state, &first_snapshot),
        each("Hidden rivals that a cheater can draw, %", &|log| {
            log.server().map_or("all".to_owned(), |_| mean(log, "hidden_known_percent"))
        }),
    ])
}

/// The sizes of a match file of the same bots' game, and of its last state.
fn recorded_match(content: &Arc<Content>) -> Result<(usize, usize)> {
    let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(4);
    (settings.mode, settings.no_monsters) = (Mode::AltDeath, true);
    let mut game = Game::new(content.clone(), settings)?;
    let mut recorder = Recorder::new(Recording::new(settings, Seat::FIRST));
    let mut bots = Vec::from_iter(settings.players().map(|seat| (seat, Bot::new(seat, 1))));
    for _ in 0..SECONDS * ticlock_sim::TICS_PER_SECOND {
        let mut commands = TicCommands::default();
        bots.iter_mut().for_each(|(seat, bot)| commands[*seat] = Some(bot.command(&game)));
        game.tick(&commands)?;
        recorder.record(&commands, &game)?;
    }
    Ok((recorder.recording().to_match_file().len(), game.state().to_bytes().len()))
}

fn techniques(content: &Arc<Content>) -> Result<Rows> {
    let mut rows = vec![row("Lesson", ["Switch", "Figure", "Off", "On"])];
    for (lesson, switch, keys) in [
        ("deltas", "deltas", &[DOWN][..]),
        ("prediction", "prediction", &["input_delay_ms", "corrections", "mean_correction"]),
        ("interpolation", "interpolation", &["jerk", "view_delay_ms"]),
        ("dead-reckoning", "dead_reckoning", &["updates_per_second", "position_error"]),
        ("budget", "budget", &[DOWN, "position_error"]),
        ("sent-once", "send_once", &["updates_per_second", DOWN]),
        ("sent-once", "local_effects", &["updates_per_second", DOWN]),
    ] {
        let scenario = Lesson::named(lesson)?.scenario();
        let (on, off) = (scenario.run(content)?, scenario.with(switch, "off")?.run(content)?);
        rows.extend(keys.iter().map(|key| {
            let cells = [
                format!("`{switch}`"),
                column(key).heading.to_owned(),
                mean(&off, key),
                mean(&on, key),
            ];
            row(format!("`{lesson}`"), cells)
        }));
    }
    Ok(rows)
}

fn hits(content: &Arc<Content>) -> Result<Rows> {
    let mut rows = vec![row(
        "Round trip, ms",
        ["Hits without, %", "Hits with, %", "Of those, behind cover, %"],
    )];
    for delay in [20, 100, 300] {
        let scenario = Lesson::named("lag-compensation")?.scenario().with("seconds", 60)?;
        let totals = |switch| -> Result<[f64; 3]> {
            let scenario =
                scenario.clone().with("round_trip_ms", delay)?.with("lag_compensation", switch)?;
            let counts = scenario
                .run(content)?
                .clients
                .into_iter()
                .map(|it| [it.shots, it.hits, it.hits_behind_cover]);
            Ok(counts
                .fold([0.0; 3], |sum, counts| [0, 1, 2].map(|at| sum[at] + f64::from(counts[at]))))
        };
        let ([shots_off, hits_off, _], [shots, hits, covered]) = (totals("off")?, totals("on")?);
        let shares = [hits_off / shots_off, hits / shots, covered / hits];
        rows.push(row(delay, shares.map(|share| format!("{:.0}", 100.0 * share))));
    }
    Ok(rows)
}
