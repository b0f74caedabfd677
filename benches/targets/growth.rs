//! How time and memory grow with the number of things, and with the length of a demo.

use std::fs;

use anyhow::Result;
use ticlock_demos::Recording;
use ticlock_sim::{Buttons, GameVersion, Seat, Settings, TicCommand, TicCommands};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadWriter};

use crate::runner::Runner;
use crate::table::{Target, print_row};

const MAP: MapName = MapName::Numbered(1);
const DEMON: i16 = 3002;
const MONSTERS: i16 = 200;
const TICS: u32 = 7_000;

pub fn measure(runner: &Runner) -> Result<()> {
    let verify = |monsters: i16, tics: u32| -> Result<String> {
        let (wad, demo) = (format!("{monsters}.wad"), format!("{tics}.lmp"));
        fs::write(runner.path(&wad), siege(monsters)?)?;
        fs::write(runner.path(&demo), one_shot_then_wait(tics)?)?;
        Ok(format!("ticlock demo verify {demo} --iwad miniwad.wad --file {wad}"))
    };
    let [base, crowded, long] = runner.race([
        verify(MONSTERS, TICS)?,
        verify(10 * MONSTERS, TICS)?,
        verify(MONSTERS, 10 * TICS)?,
    ])?;
    for (what, cost) in [("monsters", crowded), ("tics", long)] {
        let time = ("CPU time", cost.cpu_seconds / base.cpu_seconds);
        let memory = ("peak memory", cost.peak_megabytes / base.peak_megabytes);
        for (measure, growth) in [time, memory] {
            let work = format!("Ten times the {what}, growth in {measure}");
            print_row(&work, "×", growth, &[], Target::AtMost(10.0));
        }
    }
    Ok(())
}

/// A player on a ledge, out of reach of demons that never stop trying. The demons stand in pens,
/// so that ten times as many are ten times the work and not also a thicker crowd.
fn siege(monsters: i16) -> Result<Vec<u8>> {
    const IN_A_PEN: i16 = 10;
    const PENS_ACROSS: i16 = 20;
    const PITCH: i16 = 512;
    let (mut map, pens) = (MapBuilder::new(), monsters / IN_A_PEN);
    let north_east = (PITCH * PENS_ACROSS, PITCH * (pens / PENS_ACROSS));
    map.add(Area::rect((-PITCH, -PITCH), north_east).heights(32, 256));
    map.thing(1, (-PITCH / 2, -PITCH / 2), 180);
    for pen in 0..pens {
        let (x, y) = (pen % PENS_ACROSS * PITCH, pen / PENS_ACROSS * PITCH);
        map.add(Area::rect((x, y), (x + 448, y + 448)).heights(0, 256));
        for place in 0..IN_A_PEN {
            map.thing(DEMON, (x + 64 + place % 4 * 96, y + 64 + place / 4 * 96), 0);
        }
    }
    let mut wad = WadWriter::pwad();
    map.write(MAP, &mut wad)?;
    Ok(wad.finish())
}

/// The noise wakes every monster.
fn one_shot_then_wait(tics: u32) -> Result<Vec<u8>> {
    let mut demo = Recording::new(Settings::new(GameVersion::Doom19, MAP), Seat::FIRST);
    for tic in 0..tics {
        let buttons = if tic < 20 { Buttons::FIRE } else { Buttons::NONE };
        let mut commands = TicCommands::default();
        commands[Seat::FIRST] = Some(TicCommand { buttons, ..TicCommand::default() });
        demo.script.push(&commands);
    }
    Ok(demo.to_lmp()?)
}
