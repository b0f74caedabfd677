//! The sound effects, as recipes for the synthesiser.

mod synth;

use synth::Layer;
use synth::Wave::{self, Hiss, Rumble, Saw, Sine};

use crate::WadWriter;

const AH: Wave = Wave::Voice([720.0, 1150.0]);
const UH: Wave = Wave::Voice([560.0, 1000.0]);
const OO: Wave = Wave::Voice([360.0, 800.0]);

/// There is no music, but Doom stops if a song is missing. This is a MUS header, then a released
/// note, a rest and the end of the score.
const SILENT_SONG: &[u8] = b"MUS\x1a\x04\0\x10\0\x01\0\0\0\0\0\0\0\x80\x3c\x7f\x60";

/// A sound's name, its peak level and its layers.
type Recipe = (&'static str, f32, Vec<Layer>);

pub fn write(wad: &mut WadWriter) {
    for (name, peak, layers) in [guns(), heavy_weapons(), bodies(), machines(), chimes()].concat() {
        wad.add(format!("DS{name}").as_str(), synth::render(&layers, peak).to_lump());
    }
    for song in ["D_DM2TTL", "D_DM2INT", "D_RUNNIN", "D_STALKS"] {
        wad.add(song, SILENT_SONG);
    }
}

/// A crack, a thump and an echo. Larger ones are longer and deeper.
fn bang(size: f32) -> Vec<Layer> {
    vec![
        Hiss.sweep(2800.0, 1200.0, 0.07 * size).gain(2.0),
        Sine.sweep(210.0, 45.0, 0.13 * size).gain(1.6),
        Rumble.sweep(2400.0, 260.0 / size, 0.36 * size).gain(2.2),
    ]
}

/// Metal striking metal.
fn clack(hertz: f32, start: f32) -> Vec<Layer> {
    let layers = [
        Hiss.note(hertz, 0.06).gain(1.5),
        Sine.note(hertz * 0.61, 0.05).gain(0.4),
        Rumble.note(400.0, 0.08),
    ];
    layers.map(|layer| layer.after(start)).into()
}

fn guns() -> Vec<Recipe> {
    let pump = |start| [clack(1500.0, start), clack(2200.0, start + 0.16)].concat();
    vec![
        ("PISTOL", 0.85, bang(1.0)),
        ("CHGUN", 0.85, bang(0.8)),
        ("SHOTGN", 1.0, [bang(1.8), pump(0.48)].concat()),
        ("SGCOCK", 0.7, pump(0.0)),
        (
            "DSHTGN",
            1.0,
            [bang(2.6), vec![Rumble.sweep(1500.0, 200.0, 0.4).gain(3.0).after(0.03)]].concat(),
        ),
        (
            "DBOPN",
            0.6,
            [clack(1900.0, 0.0), vec![Hiss.sweep(900.0, 1600.0, 0.15).shaped(0.4, 0.0).gain(0.4)]]
                .concat(),
        ),
        ("DBLOAD", 0.6, [clack(800.0, 0.0), clack(950.0, 0.08)].concat()),
        ("DBCLS", 0.75, [clack(1300.0, 0.0), clack(2400.0, 0.035)].concat()),
    ]
}

fn heavy_weapons() -> Vec<Recipe> {
    let engine = |from: f32, to: f32, seconds| {
        let layers = [
            Saw.sweep(from, to, seconds).gain(1.6),
            Hiss.sweep(9.0 * from, 9.0 * to, seconds).gain(0.6),
        ];
        Vec::from(layers.map(|layer| layer.flutter(to / 4.0).shaped(0.04, 0.8)))
    };
    let charge = Saw.sweep(70.0, 620.0, 0.95).shaped(0.8, 0.1).flutter(24.0);
    vec![
        (
            "RLAUNC",
            0.9,
            vec![
                Sine.sweep(150.0, 40.0, 0.25).gain(2.0),
                Hiss.sweep(500.0, 1700.0, 0.8).shaped(0.08, 0.0).gain(1.5),
                Rumble.note(350.0, 0.7),
            ],
        ),
        (
            "BAREXP",
            1.0,
            [bang(3.0), vec![Rumble.sweep(260.0, 60.0, 1.3).gain(2.5).flutter(13.0)]].concat(),
        ),
        (
            "PLASMA",
            0.7,
            vec![
                Saw.sweep(1500.0, 170.0, 0.2),
                Sine.sweep(2300.0, 400.0, 0.14).gain(0.6),
                Hiss.note(2600.0, 0.08),
            ],
        ),
        (
            "FIRXPL",
            0.6,
            vec![Hiss.sweep(2400.0, 500.0, 0.32).flutter(60.0), Sine.sweep(320.0, 70.0, 0.16)],
        ),
        (
            "BFG",
            1.0,
            vec![
                charge,
                Sine.sweep(140.0, 1250.0, 0.95).shaped(0.8, 0.1).gain(0.5),
                Rumble.sweep(2200.0, 150.0, 0.7).gain(2.5).after(0.85),
                Saw.sweep(420.0, 45.0, 0.6).after(0.85),
            ],
        ),
        ("RXPLOD", 1.0, [bang(3.8), vec![Saw.sweep(700.0, 40.0, 1.2).flutter(19.0)]].concat()),
        ("SAWUP", 0.7, [clack(1200.0, 0.0), engine(40.0, 120.0, 0.7)].concat()),
        ("SAWIDL", 0.45, engine(62.0, 60.0, 0.3)),
        ("SAWFUL", 0.75, engine(165.0, 180.0, 0.5)),
        (
            "SAWHIT",
            0.85,
            [
                engine(150.0, 125.0, 0.5),
                vec![Hiss.note(2500.0, 0.5).flutter(45.0).shaped(0.02, 0.6)],
            ]
            .concat(),
        ),
    ]
}

fn bodies() -> Vec<Recipe> {
    let grunt =
        vec![OO.sweep(135.0, 85.0, 0.2).shaped(0.08, 0.2), Sine.sweep(110.0, 50.0, 0.1).gain(0.6)];
    let splats = (0..5_u8).map(|splat| {
        let order = f32::from(splat);
        Hiss.sweep(1300.0 - 150.0 * order, 250.0, 0.16)
            .gain(1.6 - 0.25 * order)
            .after(0.085 * order)
    });
    vec![
        (
            "PUNCH",
            0.85,
            vec![
                Sine.sweep(170.0, 50.0, 0.16).gain(2.0),
                Rumble.sweep(1800.0, 300.0, 0.12).gain(1.5),
            ],
        ),
        ("OOF", 0.6, grunt.clone()),
        ("NOWAY", 0.5, grunt),
        ("PLPAIN", 0.75, vec![UH.sweep(190.0, 115.0, 0.3).shaped(0.08, 0.3).gain(1.5)]),
        (
            "PLDETH",
            0.9,
            vec![AH.sweep(240.0, 85.0, 0.95).shaped(0.05, 0.35).gain(1.8).flutter(31.0)],
        ),
        (
            "PDIEHI",
            0.9,
            vec![AH.sweep(420.0, 150.0, 1.1).shaped(0.04, 0.45).gain(2.0).flutter(38.0)],
        ),
        ("SLOP", 0.9, splats.chain([Rumble.sweep(700.0, 120.0, 0.5).gain(1.5)]).collect()),
    ]
}

fn machines() -> Vec<Recipe> {
    let motor = |from: f32, to: f32, seconds| {
        let layers = [
            Saw.sweep(from, to, seconds).gain(0.5),
            Hiss.sweep(8.0 * from, 8.0 * to, seconds).gain(0.5),
        ];
        [clack(700.0, 0.0), layers.map(|layer| layer.shaped(0.15, 0.55)).into()].concat()
    };
    vec![
        ("DOROPN", 0.65, motor(70.0, 130.0, 1.1)),
        ("DORCLS", 0.65, motor(130.0, 65.0, 1.1)),
        ("BDOPN", 0.65, motor(100.0, 240.0, 0.4)),
        ("BDCLS", 0.65, motor(240.0, 90.0, 0.4)),
        ("PSTART", 0.6, motor(55.0, 90.0, 0.7)),
        ("PSTOP", 0.7, [clack(600.0, 0.0), vec![Sine.sweep(110.0, 45.0, 0.3).gain(1.5)]].concat()),
        ("STNMOV", 0.45, vec![Rumble.note(220.0, 0.28).shaped(0.1, 0.6).flutter(28.0)]),
        ("SWTCHN", 0.6, [clack(1700.0, 0.0), clack(1000.0, 0.07)].concat()),
        ("SWTCHX", 0.7, [clack(1000.0, 0.0), clack(600.0, 0.1)].concat()),
    ]
}

fn chimes() -> Vec<Recipe> {
    let arpeggio = |notes: &[f32], gap: f32, ring| -> Vec<Layer> {
        (0_u8..)
            .zip(notes)
            .map(|(at, &hertz)| Sine.note(hertz, ring).gain(0.6).after(gap * f32::from(at)))
            .collect()
    };
    let shimmer = vec![
        Sine.sweep(180.0, 1900.0, 0.7).flutter(27.0).shaped(0.15, 0.1),
        Hiss.sweep(2900.0, 400.0, 0.8),
        Sine.sweep(130.0, 50.0, 0.3),
    ];
    vec![
        ("ITEMUP", 0.45, arpeggio(&[784.0, 1175.0], 0.045, 0.12)),
        (
            "WPNUP",
            0.7,
            [clack(1400.0, 0.0), clack(2100.0, 0.1), arpeggio(&[392.0, 587.0], 0.1, 0.25)].concat(),
        ),
        ("GETPOW", 0.7, arpeggio(&[392.0, 494.0, 587.0, 784.0, 988.0], 0.07, 0.45)),
        ("ITMBK", 0.4, vec![Sine.sweep(400.0, 1300.0, 0.3).flutter(35.0).shaped(0.4, 0.0)]),
        ("TELEPT", 0.8, shimmer),
        ("RADIO", 0.45, arpeggio(&[1319.0, 988.0], 0.08, 0.1)),
        ("TINK", 0.45, arpeggio(&[1760.0], 0.0, 0.08)),
    ]
}
