//! Animated GIFs, which hold Doom's 256 colours as they are.

use std::io::{BufWriter, Write};

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};
use ticlock_sim::TICS_PER_SECOND;
use ticlock_ui::Overlay;

use super::{Clip, FrameRate, canvas};

impl Clip {
    /// Writes it as a GIF, with one picture for `every` so many tics.
    pub fn write_gif(&mut self, file: impl Write, size: (u16, u16), every: u16) -> Result<()> {
        let ((width, height), tics) = (size, self.tics.clone());
        let mut encoder = Encoder::new(BufWriter::new(file), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        // A tic is no whole number of hundredths, so the delays differ and their sum keeps time.
        let hundredths =
            |tic: u32| u64::from(tic.min(tics.end) - tics.start) * 100 / u64::from(TICS_PER_SECOND);
        let mut shown = (Vec::new(), Vec::new());
        self.film(
            canvas(size)?,
            FrameRate::EveryTics(every),
            Overlay::default(),
            |canvas, tic| {
                let (palette, pixels) =
                    (canvas.palette().as_flattened().to_vec(), canvas.indexed());
                let before = if palette == shown.0 { &shown.1[..] } else { &[] };
                let (top, rows) = changed_rows(before, &pixels, width.into());
                encoder.write_frame(&Frame {
                    delay: (hundredths(tic + u32::from(every)) - hundredths(tic)) as u16,
                    top: top as u16,
                    width,
                    height: (rows.len() / usize::from(width)) as u16,
                    palette: Some(palette.clone()),
                    buffer: rows.into(),
                    ..Frame::default()
                })?;
                shown = (palette, pixels);
                Ok(())
            },
        )?;
        Ok(encoder.into_inner()?.flush()?)
    }
}

/// The first row that has changed, and the pixels from there to the last. There is always one row.
fn changed_rows<'a>(before: &[u8], pixels: &'a [u8], width: usize) -> (usize, &'a [u8]) {
    let row = |number: usize| number * width..(number + 1) * width;
    let mut changed =
        (0..pixels.len() / width).filter(|&y| before.get(row(y)) != pixels.get(row(y)));
    let top = changed.next().unwrap_or(0);
    (top, &pixels[row(top).start..row(changed.next_back().unwrap_or(top)).end])
}
