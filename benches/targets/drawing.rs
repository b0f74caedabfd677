//! Drawing a demo's frames and showing none, beside other engines doing the same.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::commands::freedoom_demo;
use crate::runner::{CHOCOLATE, CRISPY, DSDA, Runner};
use crate::table::{Target, print_row};

/// As in `demo bench`: the view fills the screen above the status bar, and nothing melts.
const VIEW: &str = "screenblocks 10\n";
const DSDA_VIEW: &str = "screenblocks 10\nrender_wipescreen 0\nuncapped_framerate 0\n";

/// What dsda-doom calls to convert, upload, scale and show a frame that it has drawn.
const PRESENTING: [&str; 5] = [
    "SDL_LowerBlit",
    "SDL_UpdateTexture",
    "SDL_RenderClear",
    "SDL_RenderCopy",
    "SDL_RenderPresent",
];

pub fn measure(runner: &Runner) -> Result<()> {
    fs::write(runner.path("demo2.lmp"), freedoom_demo(runner)?)?;
    fs::write(runner.path("view.cfg"), VIEW)?;
    fs::write(runner.path("dsda-view.cfg"), DSDA_VIEW)?;
    let ticlock = |size| format!("ticlock demo bench demo2.lmp --iwad freedoom2.wad --size {size}");
    let work = "-nosound -iwad freedoom2.wad -timedemo demo2.lmp";

    for (peer, size, times) in [(CHOCOLATE, "320x200", 1.75), (CRISPY, "640x400", 2.0)] {
        let [ours, theirs] = runner
            .race([ticlock(size), format!("{peer} -nogui -noblit -config view.cfg {work}")])?;
        let work = format!("`demo bench`, {size}, CPU time");
        let peers = [(peer, theirs.cpu_seconds)];
        print_row(&work, " s", ours.cpu_seconds, &peers, Target::Beats(times));
    }

    build_no_blit(runner)?;
    let dsda = format!("LD_PRELOAD=./no_blit.so {DSDA}");
    let flags = "-config dsda-view.cfg -complevel 2 -vidmode sw -geometry 1920x1080w";
    let [ours, theirs] = runner.race([ticlock("1920x1080"), format!("{dsda} {flags} {work}")])?;
    for (work, ours, theirs) in [
        ("`demo bench`, 1920x1080, CPU time", ours.cpu_seconds, theirs.cpu_seconds),
        ("The same, wall time", ours.wall_seconds, theirs.wall_seconds),
    ] {
        print_row(work, " s", ours, &[(DSDA, theirs)], Target::Beats(2.0));
    }
    Ok(())
}

/// dsda-doom has no `-noblit`, so this builds a library in which presenting a frame does nothing.
fn build_no_blit(runner: &Runner) -> Result<()> {
    let (source, library) = (runner.path("no_blit.c"), runner.path("no_blit.so"));
    let functions = PRESENTING.map(|name| format!("int {name}(void) {{ return 0; }}\n"));
    fs::write(&source, functions.concat())?;
    let built =
        Command::new("cc").args(["-shared", "-fPIC", "-o"]).args([&library, &source]).status();
    ensure!(built.context("cannot run cc; install it")?.success(), "cannot build no_blit.so");
    Ok(())
}
