//! Writes the built-in IWAD to a file, for editors and other engines.

use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a new file to write, such as builtin.wad")?;
    let started = Instant::now();
    let bytes = ticlock_wad_tools::builtin::iwad_bytes();
    println!("generated {} bytes in {:.0?}", bytes.len(), started.elapsed());
    Ok(File::create_new(path)?.write_all(&bytes)?)
}
