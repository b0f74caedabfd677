//! Plays a song from a WAD through the sound card: `jukebox freedoom2.wad D_RUNNIN 30`.

use std::time::Duration;

use ticlock_audio::Speaker;
use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::{Name, Wad, WadStack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [iwad, song, seconds] = &arguments[..] else {
        return Err("usage: jukebox IWAD SONG SECONDS".into());
    };
    let wads = WadStack::new(Wad::open(iwad)?, []);
    let speaker = Speaker::open(Content::new(wads, Patches::default())?);
    speaker.mixer().play_music(Name::new(song));
    std::thread::sleep(Duration::from_secs(seconds.parse()?));
    Ok(())
}
