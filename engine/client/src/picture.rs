//! Saving what has been drawn.

use anyhow::Result;
use ticlock_render::Canvas;

/// The canvas as a PNG file, which is paletted if one palette has all its colours.
pub fn png(canvas: &Canvas) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width() as u32, canvas.height() as u32);
    let pixels = if canvas.has_one_palette() {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(canvas.palette().as_flattened());
        canvas.indexed()
    } else {
        encoder.set_color(png::ColorType::Rgb);
        // Brightness is for this screen, and is left out of paletted files too.
        let (mut plain, mut rgb) = (canvas.clone(), Vec::new());
        plain.set_brightness(0);
        plain.write_rgb(&mut rgb);
        rgb.into_iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
