//! Shell completions and the manual page, made from the command line's own definition.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::{Cli, GenerateArgs, Generated};
use crate::output::{Verdict, result_bytes};

const EXIT_STATUS: &str = "\
.SH \"EXIT STATUS\"
0 for success; 1 for a failed check, such as a desync; 2 for bad usage, bad input or no connection.
";

pub fn run(args: &GenerateArgs) -> Result<Verdict> {
    let text = match args.what {
        Generated::Man => manual_page()?,
        Generated::Bash => completions(Shell::Bash),
        Generated::Zsh => completions(Shell::Zsh),
        Generated::Fish => completions(Shell::Fish),
        Generated::Powershell => completions(Shell::PowerShell),
        Generated::Elvish => completions(Shell::Elvish),
    };
    result_bytes(&text)?;
    Ok(Verdict::Passed)
}

/// Made in memory, because the library panics on a closed pipe.
fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
    script
}

/// One page for all the commands, so that there is one file to install.
fn manual_page() -> io::Result<Vec<u8>> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    describe_commands_under(&program, &mut page)?;
    page.extend(EXIT_STATUS.bytes());
    Ok(page)
}

fn describe_commands_under(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        if command.has_subcommands() {
            describe_commands_under(command, page)?;
            continue;
        }
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(())
}
