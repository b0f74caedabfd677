//! The work that other engines can do too.

use std::fs;

use anyhow::Result;
use ticlock_demos::Recording;
use ticlock_wad_tools::{Name, Wad, WadStack};

use crate::runner::{CHOCOLATE, DSDA, Runner};
use crate::table::{Target, print_row};

/// Each speedrun's name, demo, WAD and patch.
const SPEEDRUNS: [(&str, &str, &str, Option<&str>); 3] = [
    ("Hell Revealed", "hell-revealed.lmp", "hr.wad", None),
    ("D2TWID", "d2twid.lmp", "d2twid.wad", None),
    ("Cyberdreams", "cyberdreams.lmp", "cyber110.wad", Some("cyber110.deh")),
];

/// The same for the large maps of Boom and its heirs, which are played on Freedoom.
const BOOM_DEMOS: [(&str, &str, &str, Option<&str>); 3] = [
    ("`horde`", "horde.lmp", "horde.wad", None),
    ("`huge`", "huge.lmp", "huge.wad", None),
    ("Herschel", "herschel-demo3.lmp", "herschel.wad", Some("herschel.deh")),
];

pub fn playback(runner: &Runner) -> Result<()> {
    for (name, demo, wad, patch) in SPEEDRUNS {
        let deh = |flag| patch.map_or(String::new(), |patch| format!("{flag} {patch}"));
        let theirs = format!("-nosound -nodraw -iwad miniwad.wad {}", deh("-deh"));
        let [ours, chocolate, dsda] = runner.race([
            format!("ticlock demo verify {demo} --iwad miniwad.wad --file {wad} {}", deh("--deh")),
            format!("{CHOCOLATE} {theirs} -nogui -noblit -mb 64 -merge {wad} -timedemo {demo}"),
            format!("{DSDA} {theirs} -complevel 2 -file {wad} -fastdemo {demo}"),
        ])?;
        let peers = [(CHOCOLATE, chocolate.cpu_seconds), (DSDA, dsda.cpu_seconds)];
        let work = format!("`demo verify`, {name}, CPU time");
        print_row(&work, " s", ours.cpu_seconds, &peers, Target::Beats(2.5));
        if name == SPEEDRUNS[0].0 {
            let peers = [(CHOCOLATE, chocolate.peak_megabytes), (DSDA, dsda.peak_megabytes)];
            let work = "The same, peak memory";
            print_row(work, " MB", ours.peak_megabytes, &peers, Target::AtMost(30.0));
        }
    }
    Ok(())
}

pub fn boom_playback(runner: &Runner) -> Result<()> {
    for (name, demo, wad, patch) in BOOM_DEMOS {
        let files = |dash| {
            let deh = patch.map_or(String::new(), |patch| format!("{dash}deh {patch}"));
            format!("{dash}iwad freedoom2.wad {dash}file {wad} {deh}")
        };
        let [ours, dsda] = runner.race([
            format!("ticlock demo verify {demo} {}", files("--")),
            format!("{DSDA} -nosound -nodraw {} -fastdemo {demo}", files("-")),
        ])?;
        let (work, peers) =
            (format!("`demo verify`, {name}, CPU time"), [(DSDA, dsda.cpu_seconds)]);
        print_row(&work, " s", ours.cpu_seconds, &peers, Target::Beats(2.5));
    }
    Ok(())
}

/// Times a whole run that shows a level in a window and quits, which is more than the launch.
pub fn launch(runner: &Runner) -> Result<()> {
    let mut demo = Recording::parse(&freedoom_demo(runner)?)?;
    demo.truncate(1);
    fs::write(runner.path("moment.lmp"), demo.to_lmp()?)?;
    let [ours, dsda] = runner.race([
        format!("ticlock play --iwad freedoom2.wad --map {} --tics 1", demo.settings.map),
        format!("{DSDA} -complevel 2 -vidmode sw -iwad freedoom2.wad -timedemo moment.lmp"),
    ])?;
    let (work, peers) = ("Launch, first frame and exit", [(DSDA, dsda.wall_seconds * 1e3)]);
    print_row(work, " ms", ours.wall_seconds * 1e3, &peers, Target::AtMost(150.0));
    Ok(())
}

pub fn freedoom_demo(runner: &Runner) -> Result<Vec<u8>> {
    Ok(WadStack::new(Wad::open(runner.path("freedoom2.wad"))?, []).read(Name::new("DEMO2"))?)
}
