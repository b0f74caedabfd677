//! The manual page and shell completions.

use crate::support::*;

#[test]
fn the_manual_page_covers_nested_commands_and_their_flags() {
    let page = Home::new().run("generate man").output();
    for part in
        [".TH ticlock 1", ".SH \"TICLOCK HOST\"", ".SH \"TICLOCK DEMO VERIFY\"", r"\-\-statdump"]
    {
        assert!(page.contains(part), "{part} is missing");
    }
}

#[test]
fn completions_for_every_shell_know_the_flags_of_nested_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            Home::new().run(&format!("generate {shell}")).output().contains("statdump"),
            "{shell}"
        );
    }
}
