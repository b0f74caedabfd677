//! `demo shot`

use anyhow::{Result, ensure};
use ticlock_render::{Canvas, View};
use ticlock_sim::Seat;
use ticlock_ui::{LevelScreen, Overlay};

use super::open::Loaded;
use crate::cli::ShotArgs;
use crate::output::{Verdict, write_file};

pub fn run(args: &ShotArgs) -> Result<Verdict> {
    let mut demo = Loaded::open(&args.demo)?;
    demo.check_tic(args.at)?;
    let chosen = args.player.and_then(|number| Seat::new(usize::from(number) - 1));
    let seat = chosen.unwrap_or(demo.playback.recording().viewpoint);
    let mut screen = LevelScreen::new(&demo.files.content)?;
    for _ in 0..=args.at {
        demo.playback.step()?;
        screen.tick(demo.playback.game(), seat, demo.playback.game().events());
    }
    let game = demo.playback.game();
    ensure!(
        game.state().players[seat].present,
        "player {seat} is not in the game at tic {}",
        args.at
    );

    let mut canvas = Canvas::classic();
    screen.draw(
        &mut canvas,
        game,
        View::of(seat),
        Overlay { messages: false, ..Overlay::default() },
    );
    write_file(&args.output, &crate::picture::png(&canvas)?)?;
    Ok(demo.verdict())
}
