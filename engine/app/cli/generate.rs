//! `ticlock generate`

use clap::{Args, ValueEnum};

#[derive(Debug, Args)]
pub struct GenerateArgs {
    /// The manual page, or a shell to complete commands in
    pub what: Generated,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
    Powershell,
    Elvish,
}
