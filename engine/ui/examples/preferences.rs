//! Prints the preferences that a file stands for, or the defaults if no file is named.

use ticlock_ui::Preferences;

fn main() -> std::process::ExitCode {
    let read = || -> Result<Preferences, Box<dyn std::error::Error>> {
        let file = std::env::args_os().nth(1).map(std::fs::read).transpose()?;
        Ok(Preferences::from_toml(&file.unwrap_or_default())?)
    };
    match read() {
        Ok(preferences) => print!("{}", preferences.to_toml()),
        Err(error) => {
            eprintln!("{error}");
            return 2.into();
        }
    }
    0.into()
}
