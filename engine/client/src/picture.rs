//! Saving what has been drawn.

use anyhow::Result;
use ticlock_render::Canvas;

/// The canvas as a paletted PNG file.
pub fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width() as u32, canvas.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette().as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.indexed())?;
    writer.finish()?;
    Ok(file)
}
